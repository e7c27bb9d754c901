#include "frontend/driver/commands/device_list.h"

#include "frontend/driver/host/mpi.h"
#include "frontend/driver/support/files.h"
#include "frontend/driver/support/words.h"

#include <accc_inventory.h>
#include <dlfcn.h>
#include <string.h>

/* The runtime is asked, so that the list is what a program would find. */
typedef __typeof__(accc_describe_devices) DescribeDevices;

typedef struct Advice {
    const char *target;
    const char *without_tools, *without_device; /* Or NULL. */
} Advice;

static const Advice advice_by_target[] = {
    {"cuda",
     "no NVRTC: install the CUDA toolkit, 11.2 or later, or set ACCC_NVRTC. Until then, a GPU's machine needs it",
     "for a GPU, install NVIDIA's driver"},
    {"opencl", NULL,
     "install the GPU's OpenCL driver, or PoCL (ocl-icd-libopencl1 and pocl-opencl-icd on Debian and Ubuntu)"},
};

static Advice advice_for(const Backend *backend) {
    for (int i = 0; i < COUNT_OF(advice_by_target); i++)
        if (strcmp(advice_by_target[i].target, backend->name) == 0)
            return advice_by_target[i];
    return (Advice){0};
}

static void add_line(void *text, const char *line) {
    if (line)
        buffer_printf(text, "  %s\n", line);
}

static DescribeDevices *load_runtime(const Driver *driver) {
    const char *path = arena_format(driver->arena, "%s/" RUNTIME_LIBRARY, driver->installation->library_dir);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *address = library ? dlsym(library, "accc_describe_devices") : NULL;
    if (!address)
        diag_error(driver->diagnostics, (Location){0}, "cannot load the runtime: %s", dlerror());
    DescribeDevices *function;
    memcpy(&function, &address, sizeof function);
    return function;
}

static void describe_targets(DescribeDevices *describe_devices, Buffer *text) {
    BackendList automatic = targets_resolve(text->arena, &(Targets){.is_automatic = true});
    for (const Backend *const *backend = backends; *backend; backend++) {
        bool is_automatic = backends_contain(automatic, *backend);
        buffer_printf(text, "%s: built %s\n", (*backend)->name,
                      is_automatic ? "by default" : arena_format(text->arena, "with -target=%s", (*backend)->name));
        if (!describe_devices((*backend)->name, add_line, text))
            add_line(text, advice_for(*backend).without_device);
        if (!is_automatic)
            add_line(text, advice_for(*backend).without_tools);
    }
}

static void describe_languages(Installation installation, Buffer *text) {
    Arena *arena = text->arena;
    const char *obstacle = installation_find_c(arena, &installation);
    buffer_printf(text, "\nC: %s\n", obstacle ? obstacle : words_join(arena, installation.host_compiler, " "));
    StringList fortran = {0};
    obstacle = installation_find_modules(arena, &installation);
    obstacle = obstacle ? obstacle : installation_find_fortran(arena, &installation, &fortran);
    buffer_printf(text, "Fortran: %s\n", obstacle ? obstacle : words_join(arena, fortran, " "));
    obstacle = mpi_obstacle(arena, &installation);
    StringList mpi = mpi_link_options(arena, false);
    buffer_printf(text, "XcalableMP: %s\n", obstacle ? obstacle : mpi.count ? mpi.items[0] : "the C compiler's MPI");
}

bool list_devices(const Driver *driver) {
    DescribeDevices *describe_devices = load_runtime(driver);
    if (!describe_devices)
        return false;
    Buffer text = buffer_new(driver->arena);
    describe_targets(describe_devices, &text);
    describe_languages(*driver->installation, &text);
    return file_print(driver->diagnostics, text.bytes);
}
