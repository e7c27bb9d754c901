/* The private variables that the running gang has announced. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_CHECKS_PRIVATES_H
#define ACCC_RUNTIME_DEVICES_CHECKED_CHECKS_PRIVATES_H

#include "runtime/devices/checked/reports/reports.h"

typedef struct Private {
    Shadow shadow; /* It has only stamps. */
    const AcccSite *source;
    Site *site;
    uint64_t birth;
    Site *last_site; /* Of the last access, or NULL. */
    Site *reduction; /* One that has left only this gang's share in it; or NULL. */
    /* The last gang loop that has set this gang's share of the elements, and when it began to. */
    int shared_nest;
    uint64_t shared_since;

    /* These last for the launch. */
    Shadow shares;     /* It starts at 0, and has only origins: the stores of all the gangs to their shares. */
    bool is_no_result; /* It has a race, or some gang has read it last. */
} Private;

/* NULL if the address is in none. */
Private *private_at(uintptr_t address);

/* With `may_be_set_unseen`, a function without checks may have stored to it. */
void private_check(Private *variable, Access *access, bool may_be_set_unseen, AcccInt gangs);

/* A result that the gang has left in its own copy of a number becomes a lost copy. */
void privates_end_gang(Site *region);
void privates_end_launch(void);

#endif
