/* The private variables that the running gang has announced. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_PRIVATES_H
#define ACCC_RUNTIME_DEVICES_CHECKED_PRIVATES_H

#include "runtime/devices/checked/reports.h"

typedef struct Private {
    Shadow shadow; /* It has only stamps. */
    const AcccSite *source;
    Site *site;
    uint64_t birth;
    bool has_race;
    Site *share_maker; /* The reduction that has left only this gang's share in it; or NULL. */
    Site *last_site;   /* Of the last access, or NULL. */
} Private;

/* NULL if the address is in none. */
Private *private_at(uintptr_t address);

/* With `may_be_set_unseen`, a function without checks may have stored to it. */
void private_check(Private *variable, Access *access, bool may_be_set_unseen, AcccInt gangs);

/* Forgets them all. A result that the gang has left in its own copy of a number becomes a lost copy. */
void privates_end_gang(Site *region, unsigned launch);

#endif
