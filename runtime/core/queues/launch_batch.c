#include "runtime/core/queues/launch_batch.h"

#include "runtime/core/context.h"
#include "runtime/core/support/clock.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* The first launches after a wait start at once. If they are long, the device has work while the others are held.
     */
    LEADING_LAUNCHES = 2,
    PARAMETER_BYTES = 64 << 10,
    PARAMETER_ALIGNMENT = 16,
    STALE_MICROSECONDS = 100
};

typedef struct HeldLaunches {
    DeviceLaunch launches[DEVICE_LONGEST_SEQUENCE];
    Place regions[DEVICE_LONGEST_SEQUENCE];
    double since;
    size_t used;
    alignas(PARAMETER_ALIGNMENT) char bytes[PARAMETER_BYTES];
} HeldLaunches;

/* Returns NULL if there is no room. */
static void *take_bytes(HeldLaunches *held, size_t size) {
    size = (size + PARAMETER_ALIGNMENT - 1) / PARAMETER_ALIGNMENT * PARAMETER_ALIGNMENT;
    if (size > PARAMETER_BYTES - held->used)
        return NULL;
    held->used += size;
    return held->bytes + held->used - size;
}

static void **copy_parameters(HeldLaunches *held, const DeviceLaunch *launch) {
    void **copies = take_bytes(held, launch->kernel->parameter_count * sizeof *copies);
    for (int i = 0; copies && i < launch->kernel->parameter_count; i++) {
        int size = launch->kernel->parameter_sizes[i];
        copies[i] = take_bytes(held, parameter_size(launch->kernel, i));
        if (!copies[i])
            return NULL;
        if (size == ACCC_POINTER_PARAMETER)
            memcpy(copies[i], launch->parameters[i], sizeof(AcccPointer));
        else
            memcpy(copies[i], launch->parameters[i], size);
    }
    return copies;
}

bool batch_hold(const Context *context, void *queue, LaunchBatch *batch, const DeviceLaunch *launch) {
    if (batch->launches_in_a_row < LEADING_LAUNCHES) {
        batch->launches_in_a_row++;
        return false;
    }
    if (!batch->held)
        batch->held = allocate_aligned(PARAMETER_ALIGNMENT, sizeof *batch->held);
    HeldLaunches *held = batch->held;
    if (batch->count == 0) {
        held->used = 0;
        held->since = wall_seconds();
    }
    held->launches[batch->count] = *launch;
    held->launches[batch->count].parameters = copy_parameters(held, launch);
    held->regions[batch->count] = current_place();
    if (!held->launches[batch->count].parameters)
        return false;
    if (++batch->count == DEVICE_LONGEST_SEQUENCE)
        batch_submit(context, queue, batch);
    return true;
}

void batch_submit(const Context *context, void *queue, LaunchBatch *batch) {
    int count = batch->count;
    batch->count = 0;
    if (count == 0)
        return;
    Place place = current_place();
    set_current_place(batch->held->regions[count - 1]);
    if (!context->driver->replay(context->device, queue, batch->held->launches, count)) {
        for (int i = 0; i < count; i++) {
            set_current_place(batch->held->regions[i]);
            context->driver->launch(context->device, queue, &batch->held->launches[i]);
        }
    }
    set_current_place(place);
}

bool batch_is_stale(const LaunchBatch *batch) {
    return batch->count && wall_seconds() - batch->held->since > STALE_MICROSECONDS * 1e-6;
}

void batch_free(LaunchBatch *batch) {
    free(batch->held);
    *batch = (LaunchBatch){0};
}
