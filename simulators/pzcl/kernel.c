/* Kernels, their arguments and their launches. */
#include "simulators/pzcl/queue.h"

#include <stdlib.h>
#include <string.h>

typedef struct PzclKernel {
    Object object; /* Its owner is its program. */
    const AcccSimKernel *code;
    void **arguments; /* One per parameter, null until it is set. */
    size_t stack_size;
} PzclKernel;

static void finalize_kernel(void *object) {
    PzclKernel *kernel = object;
    for (int i = 0; kernel->arguments && i < kernel->code->parameter_count; i++)
        free(kernel->arguments[i]);
    free(kernel->arguments);
}

static const ObjectKind kernel_kind = {sizeof(PzclKernel), PZCL_INVALID_KERNEL, finalize_kernel};

pzcl_kernel pzclCreateKernel(pzcl_program program, const char *name, pzcl_int *status) {
    if (!object_is(program, &program_kind))
        return object_hand_over(NULL, PZCL_INVALID_PROGRAM, status);
    const AcccSimKernel *code = name ? sim_program_find_kernel(&program->binary.code, name) : NULL;
    if (!code)
        return object_hand_over(NULL, name ? PZCL_INVALID_KERNEL_NAME : PZCL_INVALID_VALUE, status);
    PzclKernel *kernel = object_create(&kernel_kind, &program->object);
    if (kernel) {
        kernel->code = code;
        kernel->stack_size = PEZY_DEFAULT_STACK;
        kernel->arguments = calloc((size_t)code->parameter_count + 1, sizeof *kernel->arguments);
    }
    return object_hand_over(kernel, kernel && kernel->arguments ? PZCL_SUCCESS : PZCL_OUT_OF_HOST_MEMORY, status);
}

pzcl_int pzclRetainKernel(pzcl_kernel kernel) {
    return object_retain(kernel, &kernel_kind);
}

pzcl_int pzclReleaseKernel(pzcl_kernel kernel) {
    return object_release(kernel, &kernel_kind);
}

static pzcl_int store_argument(PzclKernel *kernel, pzcl_uint index, size_t size, const void *value) {
    if (!kernel->arguments[index] && posix_memalign(&kernel->arguments[index], SIM_ALIGNMENT, size) != 0)
        return PZCL_OUT_OF_HOST_MEMORY;
    memcpy(kernel->arguments[index], value, size);
    return PZCL_SUCCESS;
}

/* What is not a buffer is taken for an address, and is checked when the kernel follows it. */
static pzcl_int store_pointer(PzclKernel *kernel, pzcl_uint index, const void *value) {
    void *pointer = NULL;
    if (value)
        memcpy(&pointer, value, sizeof pointer);
    if (pointer && object_is(pointer, &buffer_kind)) {
        const PzclBuffer *buffer = pointer;
        if (buffer->object.context != kernel->object.context)
            return PZCL_INVALID_MEM_OBJECT;
        pointer = buffer->address;
    }
    return store_argument(kernel, index, sizeof pointer, &pointer);
}

pzcl_int pzclSetKernelArg(pzcl_kernel kernel, pzcl_uint index, size_t size, const void *value) {
    if (!object_is(kernel, &kernel_kind))
        return PZCL_INVALID_KERNEL;
    if (index >= (pzcl_uint)kernel->code->parameter_count)
        return PZCL_INVALID_ARG_INDEX;
    AcccSimParameter parameter = kernel->code->parameters[index];
    if (size != (size_t)parameter.size)
        return report(kernel->object.context, PZCL_INVALID_ARG_SIZE,
                      "argument %u of kernel '%s' has %zu bytes, but its parameter has %d", index, kernel->code->name,
                      size, parameter.size);
    if (parameter.is_pointer)
        return store_pointer(kernel, index, value);
    return value ? store_argument(kernel, index, size, value) : PZCL_INVALID_ARG_VALUE;
}

static pzcl_int check_arguments(const PzclKernel *kernel) {
    for (int i = 0; i < kernel->code->parameter_count; i++)
        if (!kernel->arguments[i])
            return report(kernel->object.context, PZCL_INVALID_KERNEL_ARGS, "argument %d of kernel '%s' is not set", i,
                          kernel->code->name);
    return PZCL_SUCCESS;
}

static PezyLaunch describe_launch(const Command *command, const PzclKernel *kernel, size_t threads) {
    PzclContext *context = kernel->object.context;
    const PezyProgram *program = &((const PzclProgram *)kernel->object.owner)->binary;
    return (PezyLaunch){.call = {context->memory, &program->code, kernel->code, kernel->arguments, &context->seed},
                        .program = program,
                        .threads = threads,
                        .stack_size = kernel->stack_size,
                        .is_timed = context->is_timed,
                        .wants_cost = command_is_measured(command)};
}

static pzcl_int refuse_launch(const PzclContext *context, PezyLaunch *launch, pzcl_int status, const char *rule) {
    SimError text;
    pezy_find_kernel_site(launch);
    sim_fail(&text, "cannot launch %zu threads of kernel '%s'", launch->threads, launch->call.kernel->name);
    sim_append_place(&text, launch->first_frame);
    return report(context, status, "%s: %s", text.text, rule);
}

static pzcl_int check_range(const PzclContext *context, PezyLaunch *launch, pzcl_uint dimensions,
                            const size_t *global_offset, const size_t *local_size) {
    if (dimensions != 1)
        return refuse_launch(context, launch, PZCL_INVALID_WORK_DIMENSION, "a launch has one dimension");
    if (global_offset && *global_offset)
        return refuse_launch(context, launch, PZCL_INVALID_GLOBAL_OFFSET, "a launch has no offset");
    if (!pezy_is_launch_size(launch->threads))
        return refuse_launch(context, launch, PZCL_INVALID_GLOBAL_WORK_SIZE,
                             "their number must be a positive multiple of 128, below 2^31");
    if (local_size && *local_size != PEZY_PE_THREADS)
        return refuse_launch(context, launch, PZCL_INVALID_WORK_GROUP_SIZE, "the local size must be 8");
    return PZCL_SUCCESS;
}

static pzcl_int run_kernel(const Command *command, PezyLaunch *launch) {
    AcccPzclCost description = {
        .command = ACCC_PZCL_LAUNCH, .size = launch->threads, .kernel = launch->call.kernel->name};
    SimError error;
    if (!pezy_launch(launch, &error))
        return report(command->queue->object.context, PZCL_OUT_OF_RESOURCES, "kernel '%s' failed: %s",
                      description.kernel, error.text);
    if (launch->first_frame) {
        description.file = launch->first_frame->file;
        description.line = launch->first_frame->line;
    }
    return command_end(command, &description, &launch->cost);
}

pzcl_int pzclEnqueueNDRangeKernel(pzcl_command_queue queue, pzcl_kernel kernel, pzcl_uint dimensions,
                                  const size_t *global_offset, const size_t *global_size, const size_t *local_size,
                                  pzcl_uint wait_count, const pzcl_event *waits, pzcl_event *event) {
    Command command = {.queue = queue, .wait_count = wait_count, .waits = waits, .event = event};
    pzcl_int status = command_begin(&command, kernel, &kernel_kind);
    if (status == PZCL_SUCCESS)
        status = check_arguments(kernel);
    if (status != PZCL_SUCCESS)
        return status;
    PezyLaunch launch = describe_launch(&command, kernel, global_size && dimensions ? *global_size : 0);
    status = check_range(kernel->object.context, &launch, dimensions, global_offset, local_size);
    return status == PZCL_SUCCESS ? run_kernel(&command, &launch) : status;
}

pzcl_int kernel_set_stack_size(pzcl_kernel kernel, size_t size) {
    if (!object_is(kernel, &kernel_kind))
        return PZCL_INVALID_KERNEL;
    if (size == 0 || size > PEZY_LOCAL_MEMORY / PEZY_PE_THREADS)
        return PZCL_INVALID_VALUE;
    kernel->stack_size = size;
    return PZCL_SUCCESS;
}
