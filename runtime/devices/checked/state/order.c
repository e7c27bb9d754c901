/* The host and each queue have a vector clock: for every queue, the time up to which its steps come before theirs. */
#include "runtime/devices/checked/state/order.h"

#include "runtime/core/profile/profile.h"
#include "runtime/core/support/failure.h"
#include "runtime/devices/checked/state/watch.h"

#include <stdlib.h>
#include <string.h>

enum { HOST = 0 };

typedef struct Clock {
    int async;
    int count; /* Of the times. Those of later queues are 0. */
    uint64_t *times;
} Clock;

uint64_t current_time;

static Clock *clocks;
static int clock_count, current;
static Step *steps; /* The unfinished ones, oldest first. */
static size_t step_count, step_capacity, transfer_count;

static int clock_for(int async) {
    if (clock_count == 0 && async != ACCC_ASYNC_SYNC)
        clock_for(ACCC_ASYNC_SYNC);
    for (int i = 0; i < clock_count; i++)
        if (clocks[i].async == async)
            return i;
    clocks = reallocate(clocks, (size_t)clock_count + 1, sizeof *clocks);
    clocks[clock_count] = (Clock){.async = async};
    return clock_count++;
}

static void advance(Clock *clock, int queue, uint64_t time) {
    if (queue >= clock->count) {
        clock->times = reallocate(clock->times, (size_t)clock_count, sizeof *clock->times);
        memset(clock->times + clock->count, 0, (size_t)(clock_count - clock->count) * sizeof *clock->times);
        clock->count = clock_count;
    }
    if (time > clock->times[queue])
        clock->times[queue] = time;
}

static bool comes_before(const Step *step, int queue) {
    const Clock *clock = &clocks[queue];
    return step->queue == queue || (step->queue < clock->count && step->start <= clock->times[step->queue]);
}

void order_use_queue(int async) {
    current = clock_for(async);
}

int order_current_async(void) {
    return current == HOST ? ACCC_ASYNC_SYNC : clocks[current].async;
}

void order_begin_step(Site *site) {
    if (step_count && steps[step_count - 1].end == UINT64_MAX)
        steps[step_count - 1].end = current_time;
    current_time++;
    if (current == HOST)
        return;
    if (step_count == step_capacity)
        steps = reallocate(steps, step_capacity = 2 * step_capacity + 16, sizeof *steps);
    steps[step_count++] = (Step){current_time, UINT64_MAX, current, clocks[current].async, .site = site};
}

void order_use_host(uintptr_t start, uintptr_t end, bool writes, const Shape *shape) {
    if (current == HOST)
        return;
    Step *step = &steps[step_count - 1];
    step->host_start = start;
    step->host_end = end;
    step->writes_host = writes;
    step->shape = memcpy(reallocate(NULL, 1, sizeof *shape), shape, sizeof *shape);
    transfer_count++;
    watch_begin(start, end);
}

static void let_go_of_host(Step *step) {
    transfer_count -= step->host_start < step->host_end;
    watch_end(step->host_start, step->host_end);
    step->host_start = step->host_end = 0;
    free(step->shape);
    step->shape = NULL;
}

static void drop_finished_steps(void) {
    size_t kept = 0;
    for (Step *step = steps; step != steps + step_count; step++) {
        if (comes_before(step, HOST))
            let_go_of_host(step);
        else
            steps[kept++] = *step;
    }
    step_count = kept;
}

void order_wait(int waited, int async) {
    int waiter = clock_for(async);
    if (waited == ALL_QUEUES) {
        for (int queue = HOST + 1; queue < clock_count; queue++)
            advance(&clocks[waiter], queue, current_time);
    } else if (waited != ACCC_ASYNC_SYNC) {
        int queue = clock_for(waited);
        advance(&clocks[waiter], queue, current_time);
        for (int earlier = HOST + 1; earlier < clocks[queue].count; earlier++)
            advance(&clocks[waiter], earlier, clocks[queue].times[earlier]);
    }
    if (waiter == HOST)
        drop_finished_steps();
}

uint64_t order_horizon(void) {
    return step_count ? steps[0].start : UINT64_MAX;
}

const Step *order_rival_at(uint64_t time) {
    size_t low = 0, high = step_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (time < steps[middle].start)
            high = middle;
        else if (time > steps[middle].end)
            low = middle + 1;
        else
            return comes_before(&steps[middle], current) ? NULL : &steps[middle];
    }
    return NULL;
}

const Step *order_rival_on_host(uintptr_t start, uintptr_t end, bool writes, bool is_by_host) {
    for (const Step *step = steps + step_count; transfer_count && step-- != steps;)
        if (step->host_start < end && start < step->host_end && (writes || step->writes_host) &&
            (is_by_host || !comes_before(step, current)))
            return step;
    return NULL;
}

void order_forget_host(uintptr_t start, uintptr_t end) {
    for (Step *step = steps; transfer_count && step != steps + step_count; step++)
        if (step->host_start < end && start < step->host_end)
            let_go_of_host(step);
}
