/* What a region's launcher calls. */
#include "runtime/core/run.h"

#include "runtime/core/addresses.h"
#include "runtime/core/profile.h"
#include "runtime/core/stopwatch.h"
#include "runtime/core/transfer.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { SCRATCH_ALIGNMENT = 64 };

typedef struct HostTemporary {
    struct HostTemporary *next;
    alignas(SCRATCH_ALIGNMENT) char bytes[];
} HostTemporary;

AcccPointer run_allocate(Run *run, size_t size, const char *purpose) {
    if (run->operation) {
        Block *block = context_allocate(run->context, size, purpose);
        block->next = run->temporaries;
        run->temporaries = block;
        return pointer_to_block(block);
    }
    HostTemporary *temporary = allocate_aligned(SCRATCH_ALIGNMENT, sizeof *temporary + size);
    temporary->next = run->host_temporaries;
    run->host_temporaries = temporary;
    return (AcccPointer){temporary->bytes, temporary->bytes};
}

void run_end(Run *run) {
    if (run->messages.address && run->operation)
        messages_collect(run->operation);
    else if (run->messages.address)
        messages_print_from_host(run->image, run->messages.address);
    while (run->temporaries) {
        Block *block = run->temporaries;
        run->temporaries = block->next;
        operation_release(run->operation, block);
    }
    while (run->host_temporaries) {
        HostTemporary *temporary = run->host_temporaries;
        run->host_temporaries = temporary->next;
        free(temporary);
    }
}

void accc_launch(AcccRun *shared, int kernel, AcccInt gangs, int workers, int vector_length, void *const *parameters) {
    Run *run = (Run *)shared;
    if (gangs <= 0)
        return;
    DeviceLaunch launch = {run->loaded ? run->loaded->program : NULL,
                           kernel,
                           &run->image->kernels[kernel],
                           gangs,
                           workers,
                           vector_length,
                           parameters};
    if (run->is_local) {
        report_local_run(&launch);
        launch.kernel->host_entry(parameters, 0, gangs);
        return;
    }
    if (!launch.kernel->is_helper)
        run->last_kernel = report_launch(run->context, &launch);
    void *queue = NULL;
    if (run->operation) {
        queue = operation_submit(run->operation);
        run->operation->queue->last_region = current_place();
    }
    Stopwatch watch = stopwatch_start(run->operation);
    run->context->driver->launch(run->operation ? run->context->device : NULL, queue, &launch);
    stopwatch_stop(run->operation, watch, run->last_kernel);
}

AcccPointer accc_scratch(AcccRun *shared, AcccInt size) {
    if (size < 0)
        fail("the private data of this region is too large");
    return run_allocate((Run *)shared, size, "private data and reductions");
}

AcccPointer accc_atomic_lock(AcccRun *shared) {
    static alignas(SCRATCH_ALIGNMENT) AcccInt host_lock;
    Run *run = (Run *)shared;
    Context *context = run->context;
    if (!run->operation)
        return (AcccPointer){&host_lock, &host_lock};
    if (!context->atomic_lock) {
        context->atomic_lock = context_allocate(context, sizeof(AcccInt), "atomic updates");
        context->driver->clear(context->device, operation_submit(run->operation), context->atomic_lock->address,
                               sizeof(AcccInt));
        queue_finish(context, run->operation->queue); /* Other queues use it too. */
    }
    return pointer_to_block(context->atomic_lock);
}

AcccPointer accc_messages(AcccRun *shared) {
    Run *run = (Run *)shared;
    if (run->messages.address)
        return run->messages;
    if (run->operation) {
        run->messages = pointer_to_block(messages_open(run->operation, run->image));
    } else {
        run->messages = run_allocate(run, message_buffer_size(), "printf");
        *(AcccMessageBuffer *)run->messages.address = empty_message_buffer();
    }
    return run->messages;
}

void accc_fetch(AcccRun *shared, void *host, AcccPointer device, AcccInt size) {
    Run *run = (Run *)shared;
    if (!run->operation) {
        memcpy(host, device.address, size);
        return;
    }
    Queue *queue = operation_queue(run->operation);
    if (pool_find(&run->context->staging, device.address)) {
        queue_finish(run->context, queue);
        memcpy(host, device.address, size);
    } else {
        download(run->operation, host, device.address, size);
        queue_finish(run->context, queue);
    }
}
