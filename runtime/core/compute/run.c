/* What a region's launcher calls. */
#include "runtime/core/compute/run.h"

#include "runtime/core/data/addresses.h"
#include "runtime/core/profile/profile.h"
#include "runtime/core/profile/stopwatch.h"
#include "runtime/core/queues/transfer.h"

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

void accc_launch(AcccRun *run, int kernel, AcccInt gangs, int workers, int vector_length, void *const *parameters) {
    Run *self = (Run *)run;
    if (gangs <= 0)
        return;
    DeviceLaunch launch = {self->loaded ? self->loaded->program : NULL,
                           kernel,
                           &self->image->kernels[kernel],
                           gangs,
                           workers,
                           vector_length,
                           parameters};
    if (self->is_local) {
        report_local_run(&launch, run->compute_units > 1);
        if (run->compute_units > 1)
            self->context->driver->launch(NULL, NULL, &launch);
        else
            launch.kernel->host_entry(parameters, 0, gangs);
        return;
    }
    if (!launch.kernel->is_helper)
        self->last_kernel = report_launch(self->context, self->async, self->image, &launch);
    Stopwatch watch = stopwatch_start(self->operation, self->last_kernel);
    if (self->operation)
        operation_launch(self->operation, &launch);
    else
        self->context->driver->launch(NULL, NULL, &launch);
    stopwatch_stop(self->operation, watch);
}

AcccInt accc_resident_gangs(AcccRun *run, int kernel, int threads, AcccInt otherwise) {
    const Run *self = (Run *)run;
    if (!self->operation || !self->context->driver->gangs_per_unit)
        return otherwise;
    DeviceLaunch launch = {self->loaded->program, kernel, &self->image->kernels[kernel], 1, 1, threads, NULL};
    int gangs = self->context->driver->gangs_per_unit(self->context->device, &launch);
    return gangs > 0 ? gangs * run->compute_units : otherwise;
}

AcccPointer accc_scratch(AcccRun *run, AcccInt size) {
    if (size < 0)
        fail("the private data of this region is too large");
    return run_allocate((Run *)run, size, "private data and reductions");
}

AcccPointer accc_atomic_lock(AcccRun *run) {
    static alignas(SCRATCH_ALIGNMENT) AcccInt host_lock;
    Run *self = (Run *)run;
    Context *context = self->context;
    if (!self->operation)
        return (AcccPointer){&host_lock, &host_lock};
    if (!context->atomic_lock) {
        context->atomic_lock = context_allocate(context, sizeof(AcccInt), "atomic updates");
        context->driver->clear(context->device, operation_submit(self->operation), context->atomic_lock->address,
                               sizeof(AcccInt));
        queue_finish(context, self->operation->queue); /* Other queues use it too. */
    }
    return pointer_to_block(context->atomic_lock);
}

AcccPointer accc_arrival_count(AcccRun *run) {
    Run *self = (Run *)run;
    Context *context = self->context;
    if (!self->operation) {
        AcccPointer count = run_allocate(self, sizeof(uint32_t), "reductions");
        *(uint32_t *)count.address = 0;
        return count;
    }
    Queue *queue = self->operation->queue;
    if (!queue->arrival_count) {
        queue->arrival_count = context_allocate(context, sizeof(uint32_t), "reductions");
        context->driver->clear(context->device, operation_submit(self->operation), queue->arrival_count->address,
                               sizeof(uint32_t));
    }
    return pointer_to_block(queue->arrival_count);
}

AcccPointer accc_messages(AcccRun *run) {
    Run *self = (Run *)run;
    if (self->messages.address)
        return self->messages;
    if (self->operation) {
        self->messages = pointer_to_block(messages_open(self->operation, self->image));
    } else {
        self->messages = run_allocate(self, message_buffer_size(), "printf");
        *(AcccMessageBuffer *)self->messages.address = empty_message_buffer();
    }
    return self->messages;
}

int accc_is_untransferred(AcccRun *run, int argument) {
    return argument < 64 && (((const Run *)run)->untransferred >> argument & 1);
}

void accc_fetch(AcccRun *run, void *host, AcccPointer device, AcccInt size) {
    Run *self = (Run *)run;
    if (!self->operation) {
        memcpy(host, device.address, size);
        return;
    }
    Queue *queue = operation_queue(self->operation);
    if (pool_find(&self->context->staging, device.address)) {
        queue_finish(self->context, queue);
        memcpy(host, device.address, size);
    } else {
        download(self->operation, host, device.address, size);
        queue_finish(self->context, queue);
    }
}
