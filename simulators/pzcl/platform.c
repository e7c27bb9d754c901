/* The platform, its devices, and contexts on them. */
#include "simulators/common/settings.h"
#include "simulators/pzcl/objects.h"

#define VENDOR "accc"
#define VERSION "PZCL simulator " ACCC_VERSION

typedef struct PzclDevice {
    SimMemory *memory; /* From its first context on. */
} PzclDevice;

typedef struct PzclPlatform {
    pthread_once_t start;
    SimSettings settings; /* No devices, if they are wrong. */
    pthread_mutex_t memory_lock;
    PzclDevice devices[SIM_MAX_DEVICES];
} PzclPlatform;

static PzclPlatform the_platform = {.start = PTHREAD_ONCE_INIT, .memory_lock = PTHREAD_MUTEX_INITIALIZER};

const ObjectKind context_kind = {sizeof(PzclContext), PZCL_INVALID_CONTEXT, NULL};

static void read_settings(void) {
    SimError error;
    if (!sim_settings_read(&the_platform.settings, &error))
        report(NULL, PZCL_DEVICE_NOT_FOUND, "%s", error.text);
}

static int count_devices(void) {
    pthread_once(&the_platform.start, read_settings);
    return the_platform.settings.device_count;
}

bool platform_is_timed(void) {
    return count_devices() && the_platform.settings.is_timed;
}

static bool is_platform(pzcl_platform_id platform) {
    return !platform || platform == &the_platform;
}

static bool is_device(pzcl_device_id device) {
    for (int i = 0; i < count_devices(); i++)
        if (device == &the_platform.devices[i])
            return true;
    return false;
}

pzcl_int pzclGetPlatformIDs(pzcl_uint capacity, pzcl_platform_id *platforms, pzcl_uint *count) {
    if (platforms ? capacity == 0 : !count)
        return PZCL_INVALID_VALUE;
    if (platforms)
        platforms[0] = &the_platform;
    if (count)
        *count = 1;
    return PZCL_SUCCESS;
}

pzcl_int pzclGetPlatformInfo(pzcl_platform_id platform, pzcl_platform_info name, size_t capacity, void *value,
                             size_t *size) {
    Query query = {capacity, value, size};
    if (!is_platform(platform))
        return PZCL_INVALID_PLATFORM;
    switch (name) {
    case PZCL_PLATFORM_PROFILE:
        return query_answer_text(query, "EMBEDDED_PROFILE");
    case PZCL_PLATFORM_VERSION:
        return query_answer_text(query, VERSION);
    case PZCL_PLATFORM_NAME:
        return query_answer_text(query, "PZCL");
    case PZCL_PLATFORM_VENDOR:
        return query_answer_text(query, VENDOR);
    case PZCL_PLATFORM_EXTENSIONS:
        return query_answer_text(query, "");
    default:
        return PZCL_INVALID_VALUE;
    }
}

pzcl_int pzclGetDeviceIDs(pzcl_platform_id platform, pzcl_device_type type, pzcl_uint capacity, pzcl_device_id *devices,
                          pzcl_uint *count) {
    if (!is_platform(platform))
        return PZCL_INVALID_PLATFORM;
    if (!type)
        return PZCL_INVALID_DEVICE_TYPE;
    if (devices ? capacity == 0 : !count)
        return PZCL_INVALID_VALUE;
    /* Unlike in OpenCL, programs find all devices by asking for the default one. */
    pzcl_uint found = type & (PZCL_DEVICE_TYPE_DEFAULT | PZCL_DEVICE_TYPE_ACCELERATOR) ? count_devices() : 0;
    for (pzcl_uint i = 0; devices && i < found && i < capacity; i++)
        devices[i] = &the_platform.devices[i];
    if (count)
        *count = found;
    return found ? PZCL_SUCCESS : PZCL_DEVICE_NOT_FOUND;
}

/* Devices last as long as the process. */
pzcl_int pzclRetainDevice(pzcl_device_id device) {
    return is_device(device) ? PZCL_SUCCESS : PZCL_INVALID_DEVICE;
}

pzcl_int pzclReleaseDevice(pzcl_device_id device) {
    return pzclRetainDevice(device);
}

pzcl_int pzclGetDeviceInfo(pzcl_device_id device, pzcl_device_info name, size_t capacity, void *value, size_t *size) {
    Query query = {capacity, value, size};
    if (!is_device(device))
        return PZCL_INVALID_DEVICE;
    switch (name) {
    case PZCL_DEVICE_TYPE:
        return ANSWER(query, pzcl_device_type, PZCL_DEVICE_TYPE_ACCELERATOR);
    case PZCL_DEVICE_MAX_COMPUTE_UNITS:
        return ANSWER(query, pzcl_uint, PEZY_CHIP_THREADS / PEZY_PE_THREADS);
    case PZCL_DEVICE_MAX_WORK_ITEM_DIMENSIONS:
        return ANSWER(query, pzcl_uint, 3);
    case PZCL_DEVICE_MAX_WORK_GROUP_SIZE:
        return ANSWER(query, size_t, PEZY_PE_THREADS);
    case PZCL_DEVICE_MAX_WORK_ITEM_SIZES:
        return ANSWER(query, size_t, PEZY_CHIP_THREADS, 1, 1);
    case PZCL_DEVICE_MAX_CLOCK_FREQUENCY:
        return ANSWER(query, pzcl_uint, PEZY_MEGAHERTZ);
    case PZCL_DEVICE_MAX_MEM_ALLOC_SIZE:
    case PZCL_DEVICE_GLOBAL_MEM_SIZE:
        return query_answer(query, &(pzcl_ulong){sim_memory_capacity()}, sizeof(pzcl_ulong));
    case PZCL_DEVICE_LOCAL_MEM_SIZE:
        return ANSWER(query, pzcl_ulong, PEZY_LOCAL_MEMORY);
    case PZCL_DEVICE_NAME:
        return query_answer_text(query, "PEZY-SC");
    case PZCL_DEVICE_VENDOR:
        return query_answer_text(query, VENDOR);
    case PZCL_DEVICE_EXTENSIONS:
        return query_answer_text(query, "");
    case PZCL_DEVICE_PLATFORM:
        return ANSWER(query, pzcl_platform_id, &the_platform);
    case PZCL_DRIVER_VERSION:
    case PZCL_DEVICE_VERSION:
        return query_answer_text(query, VERSION);
    default:
        return PZCL_INVALID_VALUE;
    }
}

static pzcl_int attach_device(PzclContext *context, pzcl_uint device_count, const pzcl_device_id *devices) {
    if (!devices || device_count == 0)
        return PZCL_INVALID_VALUE;
    if (!is_device(devices[0]))
        return PZCL_INVALID_DEVICE;
    if (device_count > 1)
        return report(context, PZCL_DEVICE_NOT_AVAILABLE, "a context can have only one device; make one for each");
    SimError error;
    context->device = devices[0];
    context->seed = the_platform.settings.seed;
    context->is_timed = the_platform.settings.is_timed;
    pthread_mutex_lock(&the_platform.memory_lock);
    if (!context->device->memory)
        context->device->memory = sim_memory_create(&error);
    context->memory = context->device->memory;
    pthread_mutex_unlock(&the_platform.memory_lock);
    return context->memory ? PZCL_SUCCESS : report(context, PZCL_OUT_OF_RESOURCES, "%s", error.text);
}

pzcl_context
pzclCreateContext(const pzcl_context_properties *properties, pzcl_uint device_count, const pzcl_device_id *devices,
                  void (*notify)(const char *text, const void *details, size_t details_size, void *user_data),
                  void *user_data, pzcl_int *status) {
    for (; properties && properties[0]; properties += 2)
        if (properties[0] != PZCL_CONTEXT_PLATFORM || !is_platform((pzcl_platform_id)properties[1]))
            return object_hand_over(NULL, PZCL_INVALID_VALUE, status);
    PzclContext *context = object_create(&context_kind, NULL);
    if (!context)
        return object_hand_over(NULL, PZCL_OUT_OF_HOST_MEMORY, status);
    context->notify = notify;
    context->user_data = user_data;
    return object_hand_over(context, attach_device(context, device_count, devices), status);
}

pzcl_int pzclRetainContext(pzcl_context context) {
    return object_retain(context, &context_kind);
}

pzcl_int pzclReleaseContext(pzcl_context context) {
    return object_release(context, &context_kind);
}
