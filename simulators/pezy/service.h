/* A shared unit that serves one request at a time: a link, a DRAM channel or a special function unit. */
#ifndef ACCC_SIMULATORS_PEZY_SERVICE_H
#define ACCC_SIMULATORS_PEZY_SERVICE_H

#include "simulators/pezy/cost.h"

/* The model advances in steps, within which requests come in no particular order. */
enum { STEP_CYCLES = 32 };

typedef struct Service {
    Cycles free_at;
} Service;

static inline Cycles later_of(Cycles a, Cycles b) {
    return a > b ? a : b;
}

/* Returns when the request's turn comes. The backlog counts from the start of the step, or a late request that the
 * model happens to see first would hold up all the earlier ones. */
static inline Cycles service_request(Service *service, Cycles now, Cycles duration) {
    Cycles start = later_of(service->free_at, now - now % STEP_CYCLES);
    service->free_at = start + duration;
    return later_of(start, now);
}

#endif
