/* PZCL's host interface, and its answers to misuse. Argument: the binary of the kernels. */
#include "pzcl_session.h"

#include <accc_sim/pz_file.h>

static void check_queries(const Session *session) {
    char name[16];
    size_t size = 0, threads[3];
    pzcl_uint count = 0;
    CHECK_SUCCEEDS(pzclGetDeviceInfo(session->device, PZCL_DEVICE_NAME, sizeof name, name, &size));
    CHECK(strcmp(name, "PEZY-SC") == 0 && size == 8);
    CHECK_EQUAL(PZCL_INVALID_VALUE, pzclGetDeviceInfo(session->device, PZCL_DEVICE_NAME, 7, name, NULL));
    CHECK_SUCCEEDS(pzclGetDeviceInfo(session->device, PZCL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof threads, threads, NULL));
    CHECK_EQUAL(8192, threads[0]);
    CHECK_SUCCEEDS(pzclGetDeviceIDs(NULL, PZCL_DEVICE_TYPE_ALL, 0, NULL, &count));
    CHECK_EQUAL(2, count);
    CHECK_EQUAL(PZCL_DEVICE_NOT_FOUND, pzclGetDeviceIDs(NULL, PZCL_DEVICE_TYPE_GPU, 0, NULL, &count));
}

static void check_object_queries(const Session *session) {
    pzcl_device_id device = NULL;
    pzcl_context context = NULL;
    size_t size = 0;
    pzcl_int status = 1;
    CHECK_SUCCEEDS(pzclGetContextInfo(session->context, PZCL_CONTEXT_DEVICES, sizeof(void *), &device, NULL));
    CHECK_SUCCEEDS(pzclGetCommandQueueInfo(session->queue, PZCL_QUEUE_CONTEXT, sizeof(void *), &context, NULL));
    CHECK_SUCCEEDS(pzclGetMemObjectInfo(session->buffer, PZCL_MEM_SIZE, sizeof size, &size, NULL));
    CHECK(device == session->device && context == session->context && size == sizeof session->words);
    CHECK_SUCCEEDS(pzclGetProgramInfo(session->program, PZCL_PROGRAM_DEVICES, 0, NULL, &size));
    CHECK_SUCCEEDS(
        pzclGetProgramBuildInfo(session->program, device, PZCL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL));
    CHECK(size == sizeof(void *) && status == PZCL_BUILD_SUCCESS);
    CHECK_SUCCEEDS(pzclRetainDevice(device));
    CHECK_EQUAL(PZCL_INVALID_DEVICE, pzclReleaseDevice((pzcl_device_id)context));
    CHECK_EQUAL(PZCL_INVALID_EVENT, pzclGetEventInfo(NULL, PZCL_EVENT_COMMAND_EXECUTION_STATUS, 0, NULL, &size));
}

static void check_buffers(Session *session, const Session *other) {
    pzcl_command_queue queue = session->queue;
    pzcl_ulong numbers[] = {1, 2, 3}, pattern = 9;
    pzcl_mem small = pzclCreateBuffer(session->context, PZCL_MEM_COPY_HOST_PTR, sizeof numbers, numbers, NULL);
    CHECK_SUCCEEDS(pzclEnqueueFillBuffer(queue, session->buffer, &pattern, 8, 8, 5 * 8, 0, NULL, NULL));
    CHECK_SUCCEEDS(pzclEnqueueCopyBuffer(queue, small, session->buffer, 8, 16, 16, 0, NULL, NULL));
    CHECK_SUCCEEDS(pzclEnqueueWriteBuffer(queue, session->buffer, PZCL_FALSE, 32, 8, numbers, 0, NULL, NULL));
    read_words(session);
    CHECK(memcmp(&session->words[1], (pzcl_ulong[]){9, 2, 3, 1, 9}, 5 * 8) == 0);
    CHECK(session->words[0] != 0 && session->words[6] == session->words[0]); /* Never written. */

    CHECK_EQUAL(PZCL_INVALID_VALUE, pzclEnqueueReadBuffer(queue, small, PZCL_TRUE, 17, 8, numbers, 0, NULL, NULL));
    CHECK_EQUAL(PZCL_INVALID_VALUE,
                pzclEnqueueReadBuffer(queue, small, PZCL_TRUE, SIZE_MAX, 8, numbers, 0, NULL, NULL));
    CHECK_EQUAL(PZCL_INVALID_CONTEXT, pzclEnqueueCopyBuffer(queue, small, other->buffer, 0, 0, 8, 0, NULL, NULL));
    CHECK_SUCCEEDS(pzclRetainMemObject(small));
    CHECK_SUCCEEDS(pzclReleaseMemObject(small));
    CHECK_SUCCEEDS(pzclReleaseMemObject(small));
    CHECK_EQUAL(PZCL_INVALID_MEM_OBJECT, pzclReleaseMemObject(small));
    CHECK_EQUAL(PZCL_INVALID_MEM_OBJECT, pzclRetainMemObject((pzcl_mem)queue));

    pzcl_int status = PZCL_SUCCESS;
    CHECK(!pzclCreateBuffer(session->context, 0, SIZE_MAX, NULL, &status) && status == PZCL_INVALID_BUFFER_SIZE);
}

static pzcl_int enqueue(const Session *session, pzcl_kernel kernel, size_t threads, size_t local, pzcl_event *event) {
    return pzclEnqueueNDRangeKernel(session->queue, kernel, 1, NULL, &threads, &local, 0, NULL, event);
}

static void check_kernels(const Session *session, const Session *other) {
    pzcl_int status = PZCL_SUCCESS;
    pzcl_ulong base = 0, start = 0, end = 0;
    CHECK(!pzclCreateKernel(session->program, "pzc_identify", &status) && status == PZCL_INVALID_KERNEL_NAME);
    pzcl_kernel kernel = pzclCreateKernel(session->program, "identify", NULL);
    CHECK_EQUAL(PZCL_INVALID_MEM_OBJECT, pzclSetKernelArg(kernel, 0, sizeof(pzcl_mem), &other->buffer));
    CHECK_EQUAL(PZCL_INVALID_ARG_SIZE, pzclSetKernelArg(kernel, 1, 4, &base));
    CHECK_EQUAL(PZCL_INVALID_ARG_INDEX, pzclSetKernelArg(kernel, 2, 8, &base));
    CHECK_SUCCEEDS(pzclSetKernelArg(kernel, 0, sizeof(pzcl_mem), &session->buffer));
    CHECK_EQUAL(PZCL_INVALID_KERNEL_ARGS, enqueue(session, kernel, 128, 8, NULL));
    CHECK_SUCCEEDS(pzclSetKernelArg(kernel, 1, 8, &base));
    CHECK_EQUAL(PZCL_INVALID_GLOBAL_WORK_SIZE, enqueue(session, kernel, 200, 8, NULL));
    CHECK_EQUAL(PZCL_INVALID_WORK_GROUP_SIZE, enqueue(session, kernel, 128, 16, NULL));

    pzcl_event event = NULL;
    CHECK_SUCCEEDS(enqueue(session, kernel, 128, 8, &event));
    CHECK_SUCCEEDS(pzclWaitForEvents(1, &event));
    CHECK_SUCCEEDS(pzclGetEventProfilingInfo(event, PZCL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK_SUCCEEDS(pzclGetEventProfilingInfo(event, PZCL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK(start > 0 && end >= start);
    CHECK_SUCCEEDS(pzclReleaseEvent(event));

    pfnPezyExtSetPerThreadStackSize set_stack_size = pzclGetExtensionFunctionAddress("pezy_set_per_thread_stack_size");
    CHECK_SUCCEEDS(set_stack_size(kernel, 1024));
    CHECK_EQUAL(PZCL_INVALID_VALUE, set_stack_size(kernel, 4096));
    CHECK(!pzclGetExtensionFunctionAddress("pezy_no_such_extension"));
    CHECK_SUCCEEDS(pzclReleaseKernel(kernel));
}

static pzcl_ulong count_launch(Session *session) {
    CHECK_SUCCEEDS(run_kernel(session, "count_launches", 128, 0));
    return session->words[0];
}

static void check_refused(Session *session, size_t damaged_byte, const char *message) {
    session->binary[damaged_byte] ^= 2;
    CHECK_EQUAL(PZCL_INVALID_BINARY, load_program(session, session->binary_size));
    CHECK(strstr(session->report, message));
    session->binary[damaged_byte] ^= 2;
}

static void check_programs(Session *session, Session *other) {
    CHECK_EQUAL(1, count_launch(session));
    CHECK_EQUAL(2, count_launch(session));
    CHECK_EQUAL(1, count_launch(other));
    CHECK_SUCCEEDS(pzclReleaseProgram(session->program));

    check_refused(session, 0, "build the kernel with accc-pzcl");
    check_refused(session, offsetof(AcccPzHeader, version), "format version");
    check_refused(session, session->binary_size / 2, "damaged");
    CHECK_EQUAL(PZCL_INVALID_BINARY, load_program(session, session->binary_size - 1));

    CHECK_SUCCEEDS(load_program(session, MAX_BINARY_SIZE));
    CHECK_SUCCEEDS(pzclBuildProgram(session->program, 0, NULL, NULL, NULL, NULL));
    CHECK_EQUAL(1, count_launch(session));
}

int main(int argc, char **argv) {
    CHECK_EQUAL(2, argc);
    setenv("ACCC_SIM_DEVICES", "2", 1);
    Session *session = open_session(argv[1], 0), *other = open_session(argv[1], 1);
    check_queries(session);
    check_object_queries(other);
    check_buffers(session, other);
    check_kernels(session, other);
    check_programs(session, other);
    close_session(session);
    close_session(other);
    return 0;
}
