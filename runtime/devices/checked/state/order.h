/* What the program's async and wait clauses say of the order of its work. The device itself does all work at once.
 *
 * Time counts steps and the iterations in them. A step is a launch or a transfer, and is unfinished from when it is
 * given to a queue until the host has waited for it. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_STATE_ORDER_H
#define ACCC_RUNTIME_DEVICES_CHECKED_STATE_ORDER_H

#include "runtime/devices/checked/state/shapes.h"
#include "runtime/devices/checked/state/sites.h"

typedef struct Step {
    uint64_t start, end;
    int queue; /* An index of order.c's. */
    int async;
    Site *site;
    uintptr_t host_start, host_end; /* Of a transfer. */
    bool writes_host;
    Shape *shape; /* Of those bytes. */
} Step;

extern uint64_t current_time;

/* For the steps that follow: a queue's number, or ACCC_ASYNC_SYNC. */
void order_use_queue(int async);
int order_current_async(void);

void order_begin_step(Site *site);
/* The step that has just begun is a transfer of these host bytes. */
void order_use_host(uintptr_t start, uintptr_t end, bool writes, const Shape *shape);

/* `waited` may be ALL_QUEUES. With `async` ACCC_ASYNC_SYNC it is the host that waits. */
void order_wait(int waited, int async);

/* Nothing before this time is unfinished. */
uint64_t order_horizon(void);

/* The step that holds the time, if nothing makes the current queue wait for it; else NULL. */
const Step *order_rival_at(uint64_t time);
/* The same for a transfer that an access to host memory would conflict with. The access is the host's own, or that of a
 * transfer on the current queue. */
const Step *order_rival_on_host(uintptr_t start, uintptr_t end, bool writes, bool is_by_host);

/* The host's memory there is gone. */
void order_forget_host(uintptr_t start, uintptr_t end);

#endif
