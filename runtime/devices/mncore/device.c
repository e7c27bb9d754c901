/* MN-Core: the backend's library turns each operation into instructions, and the simulator runs them. */
#include "runtime/core/device.h"
#include "backends/mncore/library/library.h"
#include "runtime/core/support/failure.h"
#include "runtime/core/support/library.h"
#include "runtime/core/support/settings.h"
#include "runtime/devices/mncore/link.h"
#include "simulators/common/memory.h"
#include "simulators/common/settings.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_GENERATION_PES = 8192, SECOND_GENERATION_PES = 4096 };

typedef struct MncoreDevice {
    MncoreLink *link;
    MnSession *session;
    size_t allocated;
} MncoreDevice;

static const MnLibrary *library;
static const MncoreInterface *simulator;
static MncoreOptions options = {.flat = true};

static const void *find_interface(const char *library_name, const char *symbol, const char **reason) {
    void *loaded = library_open_beside_runtime(library_name), *interface = loaded ? dlsym(loaded, symbol) : NULL;
    if (!interface)
        *reason = copy_text(dlerror());
    return interface;
}

/* Returns 0 if the variable names no generation. */
static int chosen_generation(void) {
    char text[SETTING_SIZE];
    if (!setting_text("ACCC_MNCORE_GENERATION", text) || strcmp(text, "2") == 0)
        return 2;
    return strcmp(text, "1") == 0;
}

static int count_devices(const char **reason) {
    static SimError error;
    SimSettings settings;
    if (!sim_settings_read(&settings, &error)) {
        *reason = error.text;
        return 0;
    }
    options.mode = settings.is_timed ? MNCORE_TIMED : MNCORE_FAST;
    options.generation = chosen_generation();
    if (!options.generation) {
        *reason = "ACCC_MNCORE_GENERATION must be 1 or 2";
        return 0;
    }
    library = find_interface(MN_LIBRARY, MN_LIBRARY_SYMBOL, reason);
    simulator = library ? find_interface(MNCORE_LIBRARY, MNCORE_INTERFACE_SYMBOL, reason) : NULL;
    return simulator ? settings.device_count : 0;
}

static void describe(int number, DeviceInfo *info) {
    (void)number;
    bool is_first = options.generation == 1;
    *info = (DeviceInfo){.vendor = "accc",
                         .driver = ACCC_VERSION,
                         .is_timed = options.mode == MNCORE_TIMED,
                         .memory = sim_memory_capacity(),
                         .compute_units = is_first ? FIRST_GENERATION_PES : SECOND_GENERATION_PES};
    snprintf(info->name, sizeof info->name, "%s", is_first ? "MN-Core" : "MN-Core 2");
}

static void *open_device(int number) {
    MncoreDevice *device = allocate_zeroed(1, sizeof *device);
    device->link = mncore_link_open(simulator, &options, number);
    MnPort port = mncore_link_port(device->link);
    device->session = library->open(&port, options.generation);
    return device;
}

static MnSession *session_of(void *device) {
    return ((MncoreDevice *)device)->session;
}

static void report(void *device, int64_t arithmetic_steps) {
    mncore_link_report(((MncoreDevice *)device)->link, arithmetic_steps);
}

static void close_device(void *device) {
    library->close(session_of(device));
    mncore_link_close(((MncoreDevice *)device)->link);
    free(device);
}

static void *allocate(void *device, size_t size) {
    MncoreDevice *mncore = device;
    void *address = size <= sim_memory_capacity() - mncore->allocated ? library->allocate(mncore->session, size) : NULL;
    mncore->allocated += address ? size : 0;
    report(device, 0);
    return address;
}

static void release(void *device, void *address, size_t size) {
    library->release(session_of(device), address);
    ((MncoreDevice *)device)->allocated -= size;
    report(device, 0);
}

static void take_wish(void *device, void *address, const DeviceWish *wish) {
    if (!wish->generation || wish->generation == options.generation)
        library->wish(session_of(device), address, wish->name, wish->extents, wish->word_count, wish->words);
}

static void copy_to_device(void *device, void *queue, void *to, const void *from, size_t size) {
    (void)queue;
    library->write(session_of(device), to, from, size);
    report(device, 0);
}

static void copy_to_host(void *device, void *queue, void *to, const void *from, size_t size) {
    (void)queue;
    library->read(session_of(device), to, from, size);
    report(device, 0);
}

static void copy_on_device(void *device, void *queue, void *to, const void *from, size_t size) {
    (void)queue;
    library->copy(session_of(device), to, from, size);
    report(device, 0);
}

static void clear(void *device, void *queue, void *address, size_t size) {
    (void)queue;
    library->clear(session_of(device), address, size);
    report(device, 0);
}

static void *load(void *device, const AcccImage *image) {
    const AcccBlob *blob = image_find_blob(image, "mncore");
    if (!blob)
        fail("this file has no code for MN-Core");
    return library->load(session_of(device), blob->bytes, (size_t)blob->size, image->kernel_count);
}

static void unload(void *device, void *program) {
    (void)device;
    library->unload(program);
}

static void launch(void *device, void *queue, const DeviceLaunch *request) {
    (void)queue;
    _Static_assert(sizeof(MnPointer) == sizeof(AcccPointer), "the parameters are passed as they are");
    report(device, library->launch(session_of(device), request->program, request->kernel_index, request->parameters));
}

const DeviceDriver driver_mncore = {
    .is_simulator = true,
    .survives_fork = true,
    .count = count_devices,
    .describe = describe,
    .open = open_device,
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .copy_to_device = copy_to_device,
    .copy_to_host = copy_to_host,
    .copy_on_device = copy_on_device,
    .clear = clear,
    .load = load,
    .unload = unload,
    .launch = launch,
    .take_wish = take_wish,
};
