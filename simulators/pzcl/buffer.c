/* Buffers, which never move, and the commands that fill and copy them. */
#include "simulators/pzcl/queue.h"

#include <string.h>

enum { KNOWN_FLAGS = PZCL_MEM_READ_WRITE | PZCL_MEM_WRITE_ONLY | PZCL_MEM_READ_ONLY | PZCL_MEM_COPY_HOST_PTR };

static void finalize_buffer(void *object) {
    PzclBuffer *buffer = object;
    if (buffer->address)
        sim_memory_release(buffer->object.context->memory, buffer->address);
}

const ObjectKind buffer_kind = {sizeof(PzclBuffer), PZCL_INVALID_MEM_OBJECT, finalize_buffer};

static pzcl_int check_creation(pzcl_context context, pzcl_mem_flags flags, size_t size, const void *host) {
    if (!object_is(context, &context_kind))
        return PZCL_INVALID_CONTEXT;
    if (flags & ~(pzcl_mem_flags)KNOWN_FLAGS)
        return PZCL_INVALID_VALUE;
    if (size == 0 || size > sim_memory_capacity())
        return PZCL_INVALID_BUFFER_SIZE;
    return !host == !(flags & PZCL_MEM_COPY_HOST_PTR) ? PZCL_SUCCESS : PZCL_INVALID_HOST_PTR;
}

pzcl_mem pzclCreateBuffer(pzcl_context context, pzcl_mem_flags flags, size_t size, void *host, pzcl_int *status) {
    pzcl_int outcome = check_creation(context, flags, size, host);
    if (outcome != PZCL_SUCCESS)
        return object_hand_over(NULL, outcome, status);
    PzclBuffer *buffer = object_create(&buffer_kind, &context->object);
    if (!buffer)
        return object_hand_over(NULL, PZCL_OUT_OF_HOST_MEMORY, status);
    buffer->size = size;
    buffer->address = sim_memory_allocate(context->memory, size);
    if (buffer->address && host)
        memcpy(buffer->address, host, size);
    return object_hand_over(buffer, buffer->address ? PZCL_SUCCESS : PZCL_MEM_OBJECT_ALLOCATION_FAILURE, status);
}

pzcl_int pzclRetainMemObject(pzcl_mem buffer) {
    return object_retain(buffer, &buffer_kind);
}

pzcl_int pzclReleaseMemObject(pzcl_mem buffer) {
    return object_release(buffer, &buffer_kind);
}

static bool holds_bytes(const PzclBuffer *buffer, size_t offset, size_t size) {
    return size <= buffer->size && offset <= buffer->size - size;
}

pzcl_int buffer_mark_part(pzcl_mem buffer, size_t offset, size_t size, pzcl_bool is_in_use) {
    if (!object_is(buffer, &buffer_kind))
        return PZCL_INVALID_MEM_OBJECT;
    if (size == 0 || offset % SIM_ALIGNMENT || !holds_bytes(buffer, offset, size))
        return PZCL_INVALID_VALUE;
    sim_memory_mark_part(buffer->object.context->memory, buffer->address + offset, size, is_in_use);
    return PZCL_SUCCESS;
}

/* `other_side` is where the bytes come from or go. */
static pzcl_int begin_transfer(Command *command, pzcl_mem buffer, size_t offset, size_t size, const void *other_side) {
    pzcl_int status = command_begin(command, buffer, &buffer_kind);
    if (status != PZCL_SUCCESS)
        return status;
    return other_side && holds_bytes(buffer, offset, size) ? PZCL_SUCCESS : PZCL_INVALID_VALUE;
}

static pzcl_int end_transfer(const Command *command, AcccPzclCommand kind, size_t bytes) {
    PezyCost cost = kind == ACCC_PZCL_ON_DEVICE ? pezy_cost_on_device(bytes) : pezy_cost_of_transfer(bytes);
    return command_end(command, &(AcccPzclCost){.command = kind, .size = bytes}, &cost);
}

pzcl_int pzclEnqueueWriteBuffer(pzcl_command_queue queue, pzcl_mem buffer, pzcl_bool blocks, size_t offset, size_t size,
                                const void *host, pzcl_uint wait_count, const pzcl_event *waits, pzcl_event *event) {
    (void)blocks;
    Command command = {.queue = queue, .wait_count = wait_count, .waits = waits, .event = event};
    pzcl_int status = begin_transfer(&command, buffer, offset, size, host);
    if (status != PZCL_SUCCESS)
        return status;
    memcpy(buffer->address + offset, host, size);
    return end_transfer(&command, ACCC_PZCL_TO_DEVICE, size);
}

pzcl_int pzclEnqueueReadBuffer(pzcl_command_queue queue, pzcl_mem buffer, pzcl_bool blocks, size_t offset, size_t size,
                               void *host, pzcl_uint wait_count, const pzcl_event *waits, pzcl_event *event) {
    (void)blocks;
    Command command = {.queue = queue, .wait_count = wait_count, .waits = waits, .event = event};
    pzcl_int status = begin_transfer(&command, buffer, offset, size, host);
    if (status != PZCL_SUCCESS)
        return status;
    memcpy(host, buffer->address + offset, size);
    return end_transfer(&command, ACCC_PZCL_TO_HOST, size);
}

pzcl_int pzclEnqueueCopyBuffer(pzcl_command_queue queue, pzcl_mem from, pzcl_mem to, size_t from_offset,
                               size_t to_offset, size_t size, pzcl_uint wait_count, const pzcl_event *waits,
                               pzcl_event *event) {
    Command command = {.queue = queue, .wait_count = wait_count, .waits = waits, .event = event};
    pzcl_int status = begin_transfer(&command, to, to_offset, size, &from);
    if (status == PZCL_SUCCESS)
        status = begin_transfer(&command, from, from_offset, size, &to);
    if (status != PZCL_SUCCESS)
        return status;
    memmove(to->address + to_offset, from->address + from_offset, size);
    return end_transfer(&command, ACCC_PZCL_ON_DEVICE, 2 * size);
}

/* Copies what is already filled, so that each step doubles it. */
static void fill(char *bytes, size_t size, const void *pattern, size_t pattern_size) {
    memcpy(bytes, pattern, size ? pattern_size : 0);
    for (size_t filled = pattern_size; filled < size; filled *= 2)
        memcpy(bytes + filled, bytes, filled < size - filled ? filled : size - filled);
}

pzcl_int pzclEnqueueFillBuffer(pzcl_command_queue queue, pzcl_mem buffer, const void *pattern, size_t pattern_size,
                               size_t offset, size_t size, pzcl_uint wait_count, const pzcl_event *waits,
                               pzcl_event *event) {
    Command command = {.queue = queue, .wait_count = wait_count, .waits = waits, .event = event};
    pzcl_int status = begin_transfer(&command, buffer, offset, size, pattern);
    if (status != PZCL_SUCCESS)
        return status;
    if (pattern_size == 0 || offset % pattern_size || size % pattern_size)
        return PZCL_INVALID_VALUE;
    fill(buffer->address + offset, size, pattern, pattern_size);
    return end_transfer(&command, ACCC_PZCL_ON_DEVICE, size);
}
