/* The work that one directive or API call puts on one queue of a locked context. */
#ifndef ACCC_RUNTIME_CORE_QUEUES_OPERATION_H
#define ACCC_RUNTIME_CORE_QUEUES_OPERATION_H

#include "runtime/core/context.h"
#include "runtime/core/profile/profile.h"

typedef struct Operation {
    Context *context;
    Queue *queue;
    int async; /* ACCC_ASYNC_SYNC or the program's number for the queue. */
    bool is_synchronous, follows_other_queues;
    bool has_results;  /* It brings data or messages back to the host. */
    Activity transfer; /* That of the user's data which it is copying now, if any. */
} Operation;

/* Sets the current place. */
void enter_directive(const AcccDirective *directive);
void enter_routine(const char *name);

/* ACCC_ASYNC_SYNC or a queue number. Fails if the program's value is no valid async argument. */
int resolve_async(int async);
int default_async(void);
void set_default_async(int async);

/* Locks the context, and at the end unlocks it. A synchronous operation has finished when it ends, unless the host
 * cannot tell (deferral.h). */
Operation operation_begin(Context *context, int async);
void operation_end(Operation *operation);

/* The same for a context that is locked and stays so. */
Operation operation_begin_locked(Context *context, int async);
void operation_end_locked(Operation *operation);

/* The queue, for work or for an action on it. A synchronous operation first waits for all asynchronous work here, so
 * that a program which forgets a wait does not lose data. One that needs nothing of the device waits for nothing.
 * An asynchronous one first waits for synchronous work whose wait was put off. */
Queue *operation_queue(Operation *operation);
/* The driver's handle, to queue work on. */
void *operation_submit(Operation *operation);
void operation_launch(Operation *operation, const DeviceLaunch *launch);

/* Frees the block once the work queued so far has finished. */
void operation_release(Operation *operation, Block *block);

#endif
