/* What programs, and OpenCL's bindings for C++, ask of the objects that they made. */
#include "simulators/pzcl/objects.h"

pzcl_int pzclGetContextInfo(pzcl_context context, pzcl_context_info name, size_t capacity, void *value, size_t *size) {
    Query query = {capacity, value, size};
    if (!object_is(context, &context_kind))
        return PZCL_INVALID_CONTEXT;
    if (name == PZCL_CONTEXT_NUM_DEVICES)
        return ANSWER(query, pzcl_uint, 1);
    return name == PZCL_CONTEXT_DEVICES ? ANSWER(query, pzcl_device_id, context->device) : PZCL_INVALID_VALUE;
}

pzcl_int pzclGetCommandQueueInfo(pzcl_command_queue queue, pzcl_command_queue_info name, size_t capacity, void *value,
                                 size_t *size) {
    Query query = {capacity, value, size};
    if (!object_is(queue, &queue_kind))
        return PZCL_INVALID_COMMAND_QUEUE;
    if (name == PZCL_QUEUE_CONTEXT)
        return ANSWER(query, pzcl_context, queue->object.context);
    return name == PZCL_QUEUE_DEVICE ? ANSWER(query, pzcl_device_id, queue->object.context->device)
                                     : PZCL_INVALID_VALUE;
}

pzcl_int pzclGetMemObjectInfo(pzcl_mem buffer, pzcl_mem_info name, size_t capacity, void *value, size_t *size) {
    Query query = {capacity, value, size};
    if (!object_is(buffer, &buffer_kind))
        return PZCL_INVALID_MEM_OBJECT;
    if (name == PZCL_MEM_CONTEXT)
        return ANSWER(query, pzcl_context, buffer->object.context);
    return name == PZCL_MEM_SIZE ? ANSWER(query, size_t, buffer->size) : PZCL_INVALID_VALUE;
}

pzcl_int pzclGetEventInfo(pzcl_event event, pzcl_event_info name, size_t capacity, void *value, size_t *size) {
    Query query = {capacity, value, size};
    if (pzclWaitForEvents(1, &event) != PZCL_SUCCESS)
        return PZCL_INVALID_EVENT;
    return name == PZCL_EVENT_COMMAND_EXECUTION_STATUS ? ANSWER(query, pzcl_int, PZCL_COMPLETE) : PZCL_INVALID_VALUE;
}

pzcl_int pzclGetProgramInfo(pzcl_program program, pzcl_program_info name, size_t capacity, void *value, size_t *size) {
    Query query = {capacity, value, size};
    if (!object_is(program, &program_kind))
        return PZCL_INVALID_PROGRAM;
    if (name == PZCL_PROGRAM_NUM_DEVICES)
        return ANSWER(query, pzcl_uint, 1);
    return name == PZCL_PROGRAM_DEVICES ? ANSWER(query, pzcl_device_id, program->object.context->device)
                                        : PZCL_INVALID_VALUE;
}

pzcl_int pzclGetProgramBuildInfo(pzcl_program program, pzcl_device_id device, pzcl_program_build_info name,
                                 size_t capacity, void *value, size_t *size) {
    Query query = {capacity, value, size};
    if (!object_is(program, &program_kind))
        return PZCL_INVALID_PROGRAM;
    if (device != program->object.context->device)
        return PZCL_INVALID_DEVICE;
    if (name == PZCL_PROGRAM_BUILD_STATUS)
        return ANSWER(query, pzcl_int, PZCL_BUILD_SUCCESS);
    return name == PZCL_PROGRAM_BUILD_LOG ? query_answer_text(query, "") : PZCL_INVALID_VALUE;
}
