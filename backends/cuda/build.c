#include "backends/cuda/build.h"

#include "backends/common/simulated_module.h"
#include "backends/cuda/nvrtc.h"

#include <string.h>

enum {
    DEFAULT_ARCHITECTURE = 90,
    /* Volta. Before it, a lane that spins on a lock can keep the lane that holds it from running. */
    OLDEST_ARCHITECTURE = 70
};

bool cuda_tools_are_installed(void) {
    return nvrtc_is_installed();
}

static void add_blob(Toolchain *toolchain, BlobList *blobs, const char *format, int architecture, const char *bytes,
                     size_t size) {
    Blob blob = {.format = format, .architecture = architecture, .options = "", .bytes = bytes, .size = size};
    LIST_PUSH(toolchain->arena, *blobs, blob);
}

static StringList nvrtc_options(Toolchain *toolchain) {
    StringList options = {0};
    LIST_PUSH(toolchain->arena, options, "-w");
    if (toolchain->fast_math)
        LIST_PUSH(toolchain->arena, options, "--use_fast_math");
    if (!toolchain->contracts_fma)
        LIST_PUSH(toolchain->arena, options, "--fmad=false");
    if (toolchain->debug)
        LIST_PUSH(toolchain->arena, options, "-lineinfo");
    return options;
}

/* The runtime compiles it at the first launch. */
static void add_source(Toolchain *toolchain, const char *device_code, BlobList *blobs) {
    Buffer words = buffer_new(toolchain->arena);
    StringList options = nvrtc_options(toolchain);
    LIST_FOR (option, options)
        buffer_printf(&words, "%s%s", words.length ? " " : "", option);
    add_blob(toolchain, blobs, "cuda-source", 0, device_code, strlen(device_code));
    blobs->items[blobs->count - 1].options = words.bytes;
}

static bool contains(ArchitectureList list, int wanted) {
    LIST_FOR (architecture, list)
        if (architecture == wanted)
            return true;
    return false;
}

static ArchitectureList usable_architectures(Arena *arena, const Nvrtc *nvrtc) {
    ArchitectureList supported = nvrtc_architectures(arena, nvrtc), usable = {0};
    LIST_FOR (architecture, supported)
        if (architecture >= OLDEST_ARCHITECTURE)
            LIST_PUSH(arena, usable, architecture);
    return usable;
}

static void report_architecture(Toolchain *toolchain, int wanted, ArchitectureList usable) {
    Buffer names = buffer_new(toolchain->arena);
    LIST_FOR (architecture, usable)
        buffer_printf(&names, " cc%d", architecture);
    diag_error(toolchain->diagnostics, (Location){0},
               "cannot build for the GPU architecture cc%d; with this CUDA toolkit there are:%s", wanted, names.bytes);
}

/* Returns false after reporting an error. */
static bool choose_cubins(Toolchain *toolchain, ArchitectureList usable, ArchitectureList *chosen) {
    if (!toolchain->gpu_architectures.count && contains(usable, DEFAULT_ARCHITECTURE))
        LIST_PUSH(toolchain->arena, *chosen, DEFAULT_ARCHITECTURE);
    LIST_FOR (architecture, toolchain->gpu_architectures) {
        if (!contains(usable, architecture)) {
            report_architecture(toolchain, architecture, usable);
            return false;
        }
        if (!contains(*chosen, architecture))
            LIST_PUSH(toolchain->arena, *chosen, architecture);
    }
    return true;
}

/* `kind` is "sm" for a cubin and its PTX, or "compute" for PTX alone. */
static bool compile(Toolchain *toolchain, const Nvrtc *nvrtc, const char *device_code, const char *kind,
                    int architecture, NvrtcOutput *output) {
    Arena *arena = toolchain->arena;
    StringList options = nvrtc_options(toolchain);
    LIST_PUSH(arena, options, arena_format(arena, "--gpu-architecture=%s_%d", kind, architecture));
    if (nvrtc_compile(arena, nvrtc, EMITTED_CODE_NAME, device_code, options, output))
        return true;
    diag_error(toolchain->diagnostics, (Location){0},
               "NVRTC cannot compile the device code of '%s' for %s_%d (--emit=device shows that code):\n%s",
               toolchain->source_path, kind, architecture, output->log);
    return false;
}

/* The driver builds the PTX for any GPU that has no cubin, so it is for the oldest architecture. */
static bool add_binaries(Toolchain *toolchain, const Nvrtc *nvrtc, const char *device_code, BlobList *blobs) {
    ArchitectureList usable = usable_architectures(toolchain->arena, nvrtc), cubins = {0};
    if (!choose_cubins(toolchain, usable, &cubins))
        return false;
    int oldest = usable.count ? usable.items[0] : OLDEST_ARCHITECTURE;
    NvrtcOutput output, portable = {0};
    LIST_FOR (architecture, cubins) {
        if (!compile(toolchain, nvrtc, device_code, "sm", architecture, &output))
            return false;
        add_blob(toolchain, blobs, "cubin", architecture, output.cubin, output.cubin_size);
        if (architecture == oldest)
            portable = output;
    }
    if (!portable.ptx_size && !compile(toolchain, nvrtc, device_code, "compute", oldest, &portable))
        return false;
    add_blob(toolchain, blobs, "ptx", oldest, portable.ptx, portable.ptx_size);
    return true;
}

static bool add_simulated_copy(Toolchain *toolchain, const char *device_code, BlobList *blobs) {
    Arena *arena = toolchain->arena;
    ModuleSource source = {.header = "accc_sim/cuda.h", .name = EMITTED_CODE_NAME, .text = device_code};
    LIST_PUSH(arena, source.options, "-w"); /* The host compiler has already warned of what the user wrote. */
    EntryPointList entries = entry_points_find(arena, device_code, (EntryRule){.marker = "ACCC_KERNEL", .prefix = ""});
    const char *input = module_write_source(toolchain, &source, entries);
    const char *output = toolchain->temporary_path(toolchain, "simt.so");
    Buffer module = buffer_new(arena);
    if (!input || !toolchain->run(toolchain, module_build_command(toolchain, &source, input, output)) ||
        !toolchain_read_output(toolchain, output, &module))
        return false;
    add_blob(toolchain, blobs, "simt", 0, module.bytes, module.length);
    return true;
}

bool cuda_build(Toolchain *toolchain, const char *device_code, BlobList *blobs) {
    const Nvrtc *nvrtc = nvrtc_load(toolchain->arena);
    if (!nvrtc)
        add_source(toolchain, device_code, blobs);
    else if (!add_binaries(toolchain, nvrtc, device_code, blobs))
        return false;
    return add_simulated_copy(toolchain, device_code, blobs);
}
