#include "backends/cuda/build.h"

#include "backends/common/simulated_module.h"
#include "backends/cuda/nvrtc.h"
#include "xcodeml/support/errand.h"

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

/* NVRTC copies the names in line markers into strings of PTX, without their escapes. */
static const char *with_plain_file_names(Arena *arena, const char *device_code) {
    static const char *const escapes[] = {"\\042", "\\134", "\\012"};
    static const char question_mark[4] = {'\\', '0', '7', '7'};
    char *code = arena_strdup(arena, device_code);
    for (char *at = code; (at = strstr(at, "\n#line "));)
        for (at++; *at && *at != '\n'; at++)
            for (int i = 0; i < COUNT_OF(escapes); i++)
                if (strncmp(at, escapes[i], strlen(escapes[i])) == 0)
                    memcpy(at, question_mark, sizeof question_mark);
    return code;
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

typedef struct Binary {
    Toolchain *toolchain;
    const Nvrtc *nvrtc;
    const char *device_code;
    bool is_cubin; /* Or else PTX. */
    int architecture;
    Errand *errand;
} Binary;

typedef LIST(Binary *) BinaryList;

static bool compile(void *state, Buffer *result) {
    const Binary *binary = state;
    Toolchain *toolchain = binary->toolchain;
    Arena *arena = toolchain->arena;
    const char *machine = arena_format(arena, "%s_%d", binary->is_cubin ? "sm" : "compute", binary->architecture);
    StringList options = nvrtc_options(toolchain);
    LIST_PUSH(arena, options, arena_format(arena, "--gpu-architecture=%s", machine));
    NvrtcOutput output;
    if (!nvrtc_compile(arena, binary->nvrtc, EMITTED_CODE_NAME, binary->device_code, options, &output)) {
        diag_error(toolchain->diagnostics, (Location){0},
                   "NVRTC cannot compile the device code of '%s' for %s (--emit=device shows that code):\n%s",
                   toolchain->source_path, machine, output.log);
        return false;
    }
    if (binary->is_cubin)
        buffer_append(result, output.cubin, output.cubin_size);
    else
        buffer_append(result, output.ptx, output.ptx_size);
    return true;
}

static void start_binary(Binary wanted, bool is_cubin, int architecture, BinaryList *binaries) {
    Binary *binary = ARENA_NEW(wanted.toolchain->arena, Binary);
    *binary = wanted;
    binary->is_cubin = is_cubin;
    binary->architecture = architecture;
    binary->errand = errand_start(wanted.toolchain->diagnostics, compile, binary);
    LIST_PUSH(wanted.toolchain->arena, *binaries, binary);
}

/* The driver builds the PTX for any GPU that has no cubin, so it is for the oldest architecture. */
static bool start_binaries(Toolchain *toolchain, const Nvrtc *nvrtc, const char *device_code, BinaryList *binaries) {
    ArchitectureList usable = usable_architectures(toolchain->arena, nvrtc), cubins = {0};
    if (!choose_cubins(toolchain, usable, &cubins))
        return false;
    Binary common = {.toolchain = toolchain, .nvrtc = nvrtc, .device_code = device_code};
    LIST_FOR (architecture, cubins)
        start_binary(common, true, architecture, binaries);
    start_binary(common, false, usable.count ? usable.items[0] : OLDEST_ARCHITECTURE, binaries);
    return true;
}

static bool add_binary(const Binary *binary, BlobList *blobs) {
    Buffer bytes = buffer_new(binary->toolchain->arena);
    if (!errand_finish(binary->errand, &bytes))
        return false;
    add_blob(binary->toolchain, blobs, binary->is_cubin ? "cubin" : "ptx", binary->architecture, bytes.bytes,
             bytes.length);
    return true;
}

static bool build_simulated_copy(Toolchain *toolchain, const char *device_code, Buffer *module) {
    Arena *arena = toolchain->arena;
    ModuleSource source = {.header = "accc_sim/cuda.h", .name = EMITTED_CODE_NAME, .text = device_code};
    LIST_PUSH(arena, source.options, "-w"); /* The host compiler has already warned of what the user wrote. */
    EntryPointList entries = entry_points_find(arena, device_code, (EntryRule){.marker = "ACCC_KERNEL", .prefix = ""});
    source.kernels = &entries;
    const char *input = module_write_source(toolchain, &source);
    const char *output = toolchain->temporary_path(toolchain, "simt.so");
    return input && toolchain->run(toolchain, module_command(toolchain, &source, MODULE_BUILD, input, output)) &&
           toolchain_read_output(toolchain, output, module);
}

bool cuda_build(Toolchain *toolchain, const char *device_code, BlobList *blobs) {
    const Nvrtc *nvrtc = nvrtc_load(toolchain->arena);
    BinaryList binaries = {0};
    const char *gpu_code = with_plain_file_names(toolchain->arena, device_code);
    if (!nvrtc)
        add_source(toolchain, gpu_code, blobs);
    else if (!start_binaries(toolchain, nvrtc, gpu_code, &binaries))
        return false;
    Buffer module = buffer_new(toolchain->arena);
    bool is_good = build_simulated_copy(toolchain, device_code, &module);
    LIST_FOR (binary, binaries) {
        if (is_good)
            is_good = add_binary(binary, blobs);
        else
            errand_discard(binary->errand);
    }
    add_blob(toolchain, blobs, "simt", 0, module.bytes, module.length);
    return is_good;
}
