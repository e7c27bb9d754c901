/* ACCC_NOTIFY, ACCC_PROFILE and ACCC_TRACE: what the program launched, copied and waited for. */
#ifndef ACCC_RUNTIME_CORE_PROFILE_PROFILE_H
#define ACCC_RUNTIME_CORE_PROFILE_PROFILE_H

#include "runtime/core/profile/timeline.h"

/* A launch or a copy, to which time is added as it becomes known. It is all NULL if the profile is off. */
typedef struct Activity {
    Record *record;
    Span *span; /* NULL without a trace. */
} Activity;

/* Of the user's data. */
typedef struct Transfer {
    const char *name;
    Direction direction;
    TransferCause cause;
    uintptr_t host; /* 0 if it is not known. */
    size_t size, pieces;
} Transfer;

/* Reads the three variables. */
void profile_start(void);
/* For a launcher whose variables do not tell (ranks.h). */
void profile_set_rank(int rank);
/* Also if only a trace is wanted. */
bool profile_is_on(void);

/* These come before the work. `async` is ACCC_ASYNC_SYNC or the number of a queue. `image` may be NULL. */
Activity report_launch(const Context *context, int async, const AcccImage *image, const DeviceLaunch *launch);
Activity report_transfer(const Context *context, int async, const Transfer *transfer);
Activity report_upkeep(const Context *context, int async, const char *what);
/* By the calling thread, also without a profile. */
unsigned long reported_downloads(void);
/* A region that the calling thread runs itself is no launch on a device, and is not in the profile. */
void report_local_run(const DeviceLaunch *launch, bool is_threaded);

/* The wall clock, or 0 if the profile is off. */
double profile_clock(void);
/* These come after the wait, which began at that time. With an `async`, it is that queue which waits. */
void report_wait(const Context *context, int async, int awaited_queue, double start);
void report_implied_wait(const Context *context, double start);

/* `start` is on the wall clock. */
void profile_add_seconds(Activity activity, double start, double seconds);

/* The driver of a timed device calls this in each operation, and the host's clock is not read. The cost counts in the
 * total, and for the calling thread's activity. It does nothing unless the profile is on. */
void profile_add_cost(const ModelCost *cost);
void profile_set_activity(Activity activity);

/* The profile names the device of the last launch, or if there was none, the first that is noted here. */
void profile_note_device(const Context *context);
void profile_name_device(const Context *context); /* As a launch would. */
bool profile_lacks_device(void);

/* Only the first call writes. */
void profile_write(void);

void profile_before_fork(void);
void profile_after_fork(bool is_child);

#endif
