/* A PZCL device with the kernels of one binary and one buffer. */
#ifndef ACCC_TESTS_SIMULATORS_PZCL_SESSION_H
#define ACCC_TESTS_SIMULATORS_PZCL_SESSION_H

#include "check.h"

#include <pzcl/pzcl.h>
#include <string.h>

#define CHECK_SUCCEEDS(call) CHECK_EQUAL(PZCL_SUCCESS, call)

enum { WORDS = 20000, MAX_BINARY_SIZE = 1 << 20 };

typedef struct Session {
    pzcl_device_id device;
    pzcl_context context;
    pzcl_command_queue queue;
    pzcl_program program;
    pzcl_mem buffer;
    pzcl_ulong words[WORDS];
    unsigned char binary[MAX_BINARY_SIZE];
    size_t binary_size;
    char report[1024];
} Session;

static inline void keep_report(const char *text, const void *details, size_t details_size, void *session) {
    (void)details;
    (void)details_size;
    snprintf(((Session *)session)->report, sizeof((Session *)session)->report, "%s", text);
    puts(text);
}

static inline pzcl_int load_program(Session *session, size_t size) {
    const unsigned char *binary = session->binary;
    pzcl_int status = 1;
    session->program =
        pzclCreateProgramWithBinary(session->context, 1, &session->device, &size, &binary, NULL, &status);
    CHECK((status == PZCL_SUCCESS) == (session->program != NULL));
    return status;
}

static inline Session *open_session(const char *binary_path, pzcl_uint device_number) {
    Session *session = calloc(1, sizeof *session);
    FILE *file = fopen(binary_path, "rb");
    CHECK(session && file);
    session->binary_size = fread(session->binary, 1, MAX_BINARY_SIZE, file);
    fclose(file);
    pzcl_device_id devices[2];
    CHECK_SUCCEEDS(pzclGetDeviceIDs(NULL, PZCL_DEVICE_TYPE_DEFAULT, device_number + 1, devices, NULL));
    session->device = devices[device_number];
    session->context = pzclCreateContext(NULL, 1, &session->device, keep_report, session, NULL);
    session->queue = pzclCreateCommandQueue(session->context, session->device, PZCL_QUEUE_PROFILING_ENABLE, NULL);
    session->buffer = pzclCreateBuffer(session->context, PZCL_MEM_READ_WRITE, sizeof session->words, NULL, NULL);
    CHECK_SUCCEEDS(load_program(session, session->binary_size));
    return session;
}

/* The context goes first, which the objects in it must survive. */
static inline void close_session(Session *session) {
    CHECK_SUCCEEDS(pzclReleaseContext(session->context));
    CHECK_SUCCEEDS(pzclReleaseProgram(session->program));
    CHECK_SUCCEEDS(pzclReleaseMemObject(session->buffer));
    CHECK_SUCCEEDS(pzclReleaseCommandQueue(session->queue));
    free(session);
}

static inline void read_words(Session *session) {
    CHECK_SUCCEEDS(pzclEnqueueReadBuffer(session->queue, session->buffer, PZCL_TRUE, 0, sizeof session->words,
                                         session->words, 0, NULL, NULL));
}

/* The buffer starts as zeros, and ends up in `words`. */
static inline pzcl_int run_and_release(Session *session, pzcl_kernel kernel, size_t threads, pzcl_ulong number) {
    CHECK_SUCCEEDS(
        pzclEnqueueFillBuffer(session->queue, session->buffer, "", 1, 0, sizeof session->words, 0, NULL, NULL));
    CHECK_SUCCEEDS(pzclSetKernelArg(kernel, 0, sizeof(pzcl_mem), &session->buffer));
    CHECK_SUCCEEDS(pzclSetKernelArg(kernel, 1, sizeof number, &number));
    pzcl_int status = pzclEnqueueNDRangeKernel(session->queue, kernel, 1, NULL, &threads, NULL, 0, NULL, NULL);
    CHECK_SUCCEEDS(pzclReleaseKernel(kernel));
    read_words(session);
    return status;
}

static inline pzcl_int run_kernel(Session *session, const char *name, size_t threads, pzcl_ulong number) {
    return run_and_release(session, pzclCreateKernel(session->program, name, NULL), threads, number);
}

#endif
