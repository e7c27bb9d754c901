/* Programs, which come only as binaries. */
#include "simulators/pzcl/objects.h"

static void finalize_program(void *object) {
    PzclProgram *program = object;
    if (program->binary.code.library)
        sim_program_unload(&program->binary.code);
}

const ObjectKind program_kind = {sizeof(PzclProgram), PZCL_INVALID_PROGRAM, finalize_program};

static bool names_own_device(const PzclContext *context, pzcl_uint device_count, const pzcl_device_id *devices) {
    return device_count == 1 && devices && devices[0] == context->device;
}

static pzcl_int load_binary(PzclProgram *program, const size_t *sizes, const unsigned char **binaries) {
    SimError error;
    if (!sizes || !sizes[0] || !binaries || !binaries[0])
        return PZCL_INVALID_VALUE;
    if (!pezy_load(&program->binary, binaries[0], sizes[0], program->object.context->is_timed, &error))
        return report(program->object.context, PZCL_INVALID_BINARY, "%s", error.text);
    return PZCL_SUCCESS;
}

pzcl_program pzclCreateProgramWithBinary(pzcl_context context, pzcl_uint device_count, const pzcl_device_id *devices,
                                         const size_t *sizes, const unsigned char **binaries, pzcl_int *binary_statuses,
                                         pzcl_int *status) {
    if (!object_is(context, &context_kind))
        return object_hand_over(NULL, PZCL_INVALID_CONTEXT, status);
    if (!names_own_device(context, device_count, devices))
        return object_hand_over(NULL, PZCL_INVALID_DEVICE, status);
    PzclProgram *program = object_create(&program_kind, &context->object);
    pzcl_int outcome = program ? load_binary(program, sizes, binaries) : PZCL_OUT_OF_HOST_MEMORY;
    if (binary_statuses)
        binary_statuses[0] = outcome;
    return object_hand_over(program, outcome, status);
}

pzcl_int pzclBuildProgram(pzcl_program program, pzcl_uint device_count, const pzcl_device_id *devices,
                          const char *options, void (*notify)(pzcl_program program, void *user_data), void *user_data) {
    (void)options;
    if (!object_is(program, &program_kind))
        return PZCL_INVALID_PROGRAM;
    if (device_count && !names_own_device(program->object.context, device_count, devices))
        return PZCL_INVALID_DEVICE;
    if (notify)
        notify(program, user_data);
    return PZCL_SUCCESS;
}

pzcl_int pzclRetainProgram(pzcl_program program) {
    return object_retain(program, &program_kind);
}

pzcl_int pzclReleaseProgram(pzcl_program program) {
    return object_release(program, &program_kind);
}
