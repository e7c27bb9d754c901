/* The places in the program that shadow state remembers, each by a small number. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_STATE_SITES_H
#define ACCC_RUNTIME_DEVICES_CHECKED_STATE_SITES_H

#include "runtime/core/support/failure.h"
#include "runtime/core/support/interval_map.h"
#include "runtime/include/accc_check_abi.h"

#include <stdbool.h>

enum { SITE_NUMBER_BITS = 20 };

/* Its texts are copies, since a library may be unloaded. */
typedef struct Site {
    Interval key;
    unsigned number;    /* 0 stands for no site. */
    char *place;        /* "file:line"; NULL until site_place has looked up `caller`. */
    const void *caller; /* Of host code. */
    unsigned reported;  /* A bit for each kind of mistake that needs no further look here. */

    /* Of device code; else NULL or 0. */
    char *text;
    int flags, nest;
    bool is_reduction;
    unsigned launch; /* The last that made the access. */
} Site;

/* NULL for 0. */
Site *site_numbered(unsigned number);

Site *site_of_host(const void *caller);
Site *site_at(Place place);
/* The directive that the thread is executing, or its call of an OpenACC routine. */
Site *site_of_directive(void);
Site *new_site_of_kernel(AcccSite *site);

static inline Site *site_of_kernel(AcccSite *site) {
    return site->state ? site->state : new_site_of_kernel(site);
}

const char *site_place(Site *site);

#endif
