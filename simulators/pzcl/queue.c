#include "simulators/pzcl/queue.h"

#include <stdatomic.h>
#include <time.h>

typedef struct PzclEvent {
    Object object; /* Its owner is its queue. */
    pzcl_ulong start_time, end_time;
} PzclEvent;

const ObjectKind queue_kind = {sizeof(PzclQueue), PZCL_INVALID_COMMAND_QUEUE, NULL};
static const ObjectKind event_kind = {sizeof(PzclEvent), PZCL_INVALID_EVENT, NULL};

pzcl_command_queue pzclCreateCommandQueue(pzcl_context context, pzcl_device_id device,
                                          pzcl_command_queue_properties properties, pzcl_int *status) {
    if (!object_is(context, &context_kind))
        return object_hand_over(NULL, PZCL_INVALID_CONTEXT, status);
    if (device != context->device)
        return object_hand_over(NULL, PZCL_INVALID_DEVICE, status);
    if (properties & ~(PZCL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | PZCL_QUEUE_PROFILING_ENABLE))
        return object_hand_over(NULL, PZCL_INVALID_VALUE, status);
    PzclQueue *queue = object_create(&queue_kind, &context->object);
    if (queue)
        queue->is_profiled = properties & PZCL_QUEUE_PROFILING_ENABLE;
    return object_hand_over(queue, queue ? PZCL_SUCCESS : PZCL_OUT_OF_HOST_MEMORY, status);
}

pzcl_int pzclRetainCommandQueue(pzcl_command_queue queue) {
    return object_retain(queue, &queue_kind);
}

pzcl_int pzclReleaseCommandQueue(pzcl_command_queue queue) {
    return object_release(queue, &queue_kind);
}

pzcl_int pzclFinish(pzcl_command_queue queue) {
    return object_is(queue, &queue_kind) ? PZCL_SUCCESS : PZCL_INVALID_COMMAND_QUEUE;
}

pzcl_int pzclFlush(pzcl_command_queue queue) {
    return pzclFinish(queue);
}

pzcl_int pzclWaitForEvents(pzcl_uint count, const pzcl_event *events) {
    if (count == 0 || !events)
        return PZCL_INVALID_VALUE;
    for (pzcl_uint i = 0; i < count; i++)
        if (!object_is(events[i], &event_kind))
            return PZCL_INVALID_EVENT;
    return PZCL_SUCCESS;
}

pzcl_int pzclGetEventProfilingInfo(pzcl_event event, pzcl_profiling_info name, size_t capacity, void *value,
                                   size_t *size) {
    if (!object_is(event, &event_kind))
        return PZCL_INVALID_EVENT;
    if (!((const PzclQueue *)event->object.owner)->is_profiled)
        return PZCL_PROFILING_INFO_NOT_AVAILABLE;
    if (name < PZCL_PROFILING_COMMAND_QUEUED || name > PZCL_PROFILING_COMMAND_END)
        return PZCL_INVALID_VALUE;
    const pzcl_ulong *time = name == PZCL_PROFILING_COMMAND_END ? &event->end_time : &event->start_time;
    return query_answer((Query){capacity, value, size}, time, sizeof *time);
}

pzcl_int pzclRetainEvent(pzcl_event event) {
    return object_retain(event, &event_kind);
}

pzcl_int pzclReleaseEvent(pzcl_event event) {
    return object_release(event, &event_kind);
}

static pzcl_ulong nanoseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (pzcl_ulong)now.tv_sec * 1000000000 + (pzcl_ulong)now.tv_nsec;
}

pzcl_int command_begin(Command *command, const void *operand, const ObjectKind *kind) {
    if (!object_is(command->queue, &queue_kind))
        return PZCL_INVALID_COMMAND_QUEUE;
    if (!object_is(operand, kind))
        return kind->invalid_status;
    if (((const Object *)operand)->context != command->queue->object.context)
        return PZCL_INVALID_CONTEXT;
    if (command->wait_count && pzclWaitForEvents(command->wait_count, command->waits) != PZCL_SUCCESS)
        return PZCL_INVALID_EVENT_WAIT_LIST;
    command->start_time = nanoseconds_now();
    return PZCL_SUCCESS;
}

bool command_is_measured(const Command *command) {
    return command->queue->is_profiled || costs_are_watched();
}

static pzcl_ulong nanoseconds_of(Cycles cycles) {
    return cycles * 1000 / PEZY_MEGAHERTZ;
}

static pzcl_int make_event(const Command *command, pzcl_ulong start_time, pzcl_ulong end_time) {
    if (!command->event)
        return PZCL_SUCCESS;
    PzclEvent *event = object_create(&event_kind, &command->queue->object);
    if (!event)
        return PZCL_OUT_OF_HOST_MEMORY;
    event->start_time = start_time;
    event->end_time = end_time;
    *command->event = event;
    return PZCL_SUCCESS;
}

pzcl_int command_end(const Command *command, AcccPzclCost *description, const PezyCost *cost) {
    PzclContext *context = description->context = command->queue->object.context;
    if (context->is_timed) {
        Cycles start = atomic_fetch_add(&context->clock, cost->cycles);
        costs_tell(description, cost);
        return make_event(command, nanoseconds_of(start), nanoseconds_of(start + cost->cycles));
    }
    pzcl_ulong end_time = nanoseconds_now();
    description->seconds = 1e-9 * (double)(end_time - command->start_time);
    costs_tell(description, NULL);
    return make_event(command, command->start_time, end_time);
}
