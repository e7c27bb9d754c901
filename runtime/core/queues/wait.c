#include "runtime/core/queues/wait.h"

#include "runtime/core/queues/operation.h"
#include "runtime/core/selection.h"
#include "runtime/core/watcher.h"

#include <sched.h>

static Context *device_of_current_type(int number) {
    return number == ACCC_CURRENT_DEVICE ? current_context() : numbered_context(current_target(), number);
}

/* Returns false, and locks nothing, if the device can have no unfinished work. */
static bool lock_queues(Context *context) {
    return context->driver->queues && context_lock_if_open(context);
}

static void wait_for_queue(Context *context, Queue *queue, int async) {
    if (async == ACCC_ASYNC_SYNC)
        queue_wait_unlocked(context, queue);
    else
        queue_join(context, queue_for(context, async), queue);
}

/* `awaited` is a resolved async argument, or ALL_QUEUES. */
static void wait_and_report(Context *context, int awaited, int async) {
    double start = profile_clock();
    WATCH(context, wait, awaited, async);
    if (lock_queues(context)) {
        for (int i = 0; awaited == ALL_QUEUES && i < QUEUE_COUNT; i++)
            wait_for_queue(context, &context->queues[i], async);
        if (awaited != ALL_QUEUES)
            wait_for_queue(context, queue_for(context, awaited), async);
        context_unlock(context);
    }
    report_wait(context, async, awaited, start);
}

/* A queue cannot wait for another device, so the thread does. */
static void wait_for_queues(Context *context, int count, const int *waits, int async) {
    async = resolve_async(async);
    if (context != current_context())
        async = ACCC_ASYNC_SYNC;
    for (int i = 0; i < count; i++)
        resolve_async(waits[i]);
    if (count == ACCC_WAIT_ALL)
        wait_and_report(context, ALL_QUEUES, async);
    for (int i = 0; i < count; i++)
        wait_and_report(context, resolve_async(waits[i]), async);
}

void apply_wait_clause(const AcccDirective *directive) {
    if (directive->wait_count != 0)
        wait_for_queues(device_of_current_type(directive->wait_device), directive->wait_count, directive->waits,
                        directive->async);
}

void accc_wait(const AcccDirective *directive) {
    enter_directive(directive);
    apply_wait_clause(directive);
}

static Context *current_device_in(const char *routine) {
    enter_routine(routine);
    return current_context();
}

static Context *numbered_device_in(const char *routine, int number) {
    enter_routine(routine);
    return numbered_context(current_target(), number);
}

void acc_wait(int wait) {
    wait_for_queues(current_device_in(__func__), 1, &wait, acc_async_sync);
}

void acc_wait_device(int wait, int number) {
    wait_for_queues(numbered_device_in(__func__, number), 1, &wait, acc_async_sync);
}

void acc_wait_async(int wait, int async) {
    wait_for_queues(current_device_in(__func__), 1, &wait, async);
}

void acc_wait_device_async(int wait, int async, int number) {
    wait_for_queues(numbered_device_in(__func__, number), 1, &wait, async);
}

void acc_wait_all(void) {
    wait_for_queues(current_device_in(__func__), ACCC_WAIT_ALL, NULL, acc_async_sync);
}

void acc_wait_all_device(int number) {
    wait_for_queues(numbered_device_in(__func__, number), ACCC_WAIT_ALL, NULL, acc_async_sync);
}

void acc_wait_all_async(int async) {
    wait_for_queues(current_device_in(__func__), ACCC_WAIT_ALL, NULL, async);
}

void acc_wait_all_device_async(int async, int number) {
    wait_for_queues(numbered_device_in(__func__, number), ACCC_WAIT_ALL, NULL, async);
}

void acc_async_wait(int wait) {
    acc_wait(wait);
}

void acc_async_wait_all(void) {
    acc_wait_all();
}

static bool test_queue(Context *context, int wait) {
    wait = resolve_async(wait);
    WATCH(context, wait, wait, ACCC_ASYNC_SYNC);
    if (!lock_queues(context))
        return true;
    bool has_finished = queue_test(context, queue_for(context, wait));
    context_unlock(context);
    return has_finished;
}

static bool test_all_queues(Context *context) {
    WATCH(context, wait, ALL_QUEUES, ACCC_ASYNC_SYNC);
    if (!lock_queues(context))
        return true;
    bool have_finished = true;
    for (Queue *queue = context->queues; queue < context->queues + QUEUE_COUNT; queue++)
        if (!queue_test(context, queue))
            have_finished = false;
    context_unlock(context);
    return have_finished;
}

int acc_async_test(int wait) {
    return test_queue(current_device_in(__func__), wait);
}

int acc_async_test_device(int wait, int number) {
    return test_queue(numbered_device_in(__func__, number), wait);
}

int acc_async_test_all(void) {
    return test_all_queues(current_device_in(__func__));
}

int acc_async_test_all_device(int number) {
    return test_all_queues(numbered_device_in(__func__, number));
}

static int wait_for_any(Context *context, int count, const int *waits) {
    if (count < 0)
        fail("the count is %d, and must not be negative", count);
    for (;; sched_yield()) {
        bool has_candidate = false;
        for (int i = 0; i < count; i++) {
            if (waits[i] == acc_async_sync)
                continue;
            if (test_queue(context, waits[i]))
                return i;
            has_candidate = true;
        }
        if (!has_candidate)
            return -1;
    }
}

int acc_wait_any(int count, int waits[]) {
    return wait_for_any(current_device_in(__func__), count, waits);
}

int acc_wait_any_device(int count, int waits[], int number) {
    return wait_for_any(numbered_device_in(__func__, number), count, waits);
}

int acc_get_default_async(void) {
    return default_async();
}

void acc_set_default_async(int async) {
    enter_routine(__func__);
    set_default_async(async);
}

void accc_set_default_async(const AcccDirective *directive, int async) {
    enter_directive(directive);
    set_default_async(async);
}
