#include "backends/cuda/nvrtc.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct NvrtcProgram NvrtcProgram;

/* Each returns 0 for success. All are there from CUDA 11.2 on. */
#define NVRTC_FUNCTIONS(X)                                                                           \
    X(Version, int *major, int *minor)                                                               \
    X(GetNumSupportedArchs, int *count)                                                              \
    X(GetSupportedArchs, int *architectures)                                                         \
    X(CreateProgram, NvrtcProgram **program, const char *source, const char *name, int header_count, \
      const char *const *headers, const char *const *header_names)                                   \
    X(DestroyProgram, NvrtcProgram **program)                                                        \
    X(CompileProgram, NvrtcProgram *program, int option_count, const char *const *options)           \
    X(GetProgramLogSize, NvrtcProgram *program, size_t *size)                                        \
    X(GetProgramLog, NvrtcProgram *program, char *log)                                               \
    X(GetPTXSize, NvrtcProgram *program, size_t *size)                                               \
    X(GetPTX, NvrtcProgram *program, char *ptx)                                                      \
    X(GetCUBINSize, NvrtcProgram *program, size_t *size)                                             \
    X(GetCUBIN, NvrtcProgram *program, char *cubin)

#define AS_MEMBER(name, ...) int (*name)(__VA_ARGS__);
#define AS_BINDING(name, ...) {"nvrtc" #name, offsetof(Nvrtc, name)},

struct Nvrtc {
    NVRTC_FUNCTIONS(AS_MEMBER)
    int major, minor;
};

static const struct {
    const char *name;
    size_t offset;
} bindings[] = {NVRTC_FUNCTIONS(AS_BINDING)};

static const char *const library_names[] = {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2"};

/* The folder above the one that holds nvcc, or NULL. */
static const char *toolkit_of_nvcc(Arena *arena) {
    const char *search_path = getenv("PATH");
    char *rest = arena_strdup(arena, search_path ? search_path : "");
    for (const char *folder; (folder = strsep(&rest, ":"));) {
        char *nvcc = *folder ? realpath(arena_format(arena, "%s/nvcc", folder), NULL) : NULL;
        if (!nvcc)
            continue;
        const char *toolkit = arena_format(arena, "%.*s/..", (int)(strrchr(nvcc, '/') - nvcc), nvcc);
        free(nvcc);
        return toolkit;
    }
    return NULL;
}

/* The libraries of the toolkits on this machine, best first. */
static StringList find_libraries(Arena *arena) {
    static const char *const folders[] = {"lib64", "lib"};
    const char *const toolkits[] = {getenv("CUDA_HOME"), getenv("CUDA_PATH"), toolkit_of_nvcc(arena),
                                    "/usr/local/cuda"};
    StringList paths = {0};
    for (int toolkit = 0; toolkit < COUNT_OF(toolkits); toolkit++) {
        if (!toolkits[toolkit] || !*toolkits[toolkit])
            continue;
        for (int folder = 0; folder < COUNT_OF(folders); folder++) {
            for (int name = 0; name < COUNT_OF(library_names); name++) {
                const char *path =
                    arena_format(arena, "%s/%s/%s", toolkits[toolkit], folders[folder], library_names[name]);
                if (access(path, R_OK) == 0)
                    LIST_PUSH(arena, paths, path);
            }
        }
    }
    return paths;
}

static bool bind_functions(Nvrtc *nvrtc, void *library) {
    for (int i = 0; i < COUNT_OF(bindings); i++) {
        void *function = dlsym(library, bindings[i].name);
        if (!function)
            return false;
        memcpy((char *)nvrtc + bindings[i].offset, &function, sizeof function);
    }
    return nvrtc->Version(&nvrtc->major, &nvrtc->minor) == 0;
}

/* NVRTC asks the loader for its companion by name alone, which fails if the toolkit is not on the loader's path. */
static void load_companion(Arena *arena, const Nvrtc *nvrtc, const char *path) {
    const char *slash = strrchr(path, '/');
    if (slash)
        dlopen(arena_format(arena, "%.*s/libnvrtc-builtins.so.%d.%d", (int)(slash - path), path, nvrtc->major,
                            nvrtc->minor),
               RTLD_LAZY | RTLD_LOCAL);
}

const Nvrtc *nvrtc_load(Arena *arena) {
    const char *setting = getenv("ACCC_NVRTC");
    StringList paths = {0};
    if (setting && *setting) {
        LIST_PUSH(arena, paths, setting);
    } else {
        paths = find_libraries(arena);
        for (int i = 0; i < COUNT_OF(library_names); i++)
            LIST_PUSH(arena, paths, library_names[i]);
    }
    Nvrtc *nvrtc = ARENA_NEW(arena, Nvrtc);
    LIST_FOR (path, paths) {
        void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
        if (library && bind_functions(nvrtc, library)) {
            load_companion(arena, nvrtc, path);
            return nvrtc;
        }
        if (library)
            dlclose(library);
    }
    return NULL;
}

bool nvrtc_is_installed(void) {
    Arena arena = {0};
    bool is_installed = (!getenv("ACCC_NVRTC") && find_libraries(&arena).count) || nvrtc_load(&arena);
    arena_free(&arena);
    return is_installed;
}

ArchitectureList nvrtc_architectures(Arena *arena, const Nvrtc *nvrtc) {
    int count = 0;
    if (nvrtc->GetNumSupportedArchs(&count) != 0)
        return (ArchitectureList){0};
    int *items = arena_alloc(arena, (size_t)count * sizeof *items);
    return nvrtc->GetSupportedArchs(items) == 0 ? (ArchitectureList){items, count, count} : (ArchitectureList){0};
}

/* Gives no bytes if there is no such result. */
static const char *fetch(Arena *arena, NvrtcProgram *program, int (*get_size)(NvrtcProgram *, size_t *),
                         int (*get)(NvrtcProgram *, char *), size_t *size) {
    if (get_size(program, size) != 0)
        *size = 0;
    char *bytes = arena_alloc(arena, *size + 1);
    if (*size && get(program, bytes) != 0)
        *size = 0;
    return bytes;
}

bool nvrtc_compile(Arena *arena, const Nvrtc *nvrtc, const char *name, const char *source, StringList options,
                   NvrtcOutput *output) {
    *output = (NvrtcOutput){.log = "cannot create a program"};
    NvrtcProgram *program = NULL;
    if (nvrtc->CreateProgram(&program, source, name, 0, NULL, NULL) != 0)
        return false;
    /* From 12.9 on, NVRTC starts the GPU's driver to use its cache, which takes longer than a small compilation. */
    if (nvrtc->major > 12 || (nvrtc->major == 12 && nvrtc->minor >= 9))
        LIST_PUSH(arena, options, "--no-cache");
    /* The assembler takes most of the time for a cubin. This has it work on several kernels at once, which changes
     * none of their instructions. */
    if (nvrtc->major >= 13)
        LIST_PUSH(arena, options, "--ptxas-options=--split-compile=4");
    bool succeeded = nvrtc->CompileProgram(program, options.count, options.items) == 0;
    size_t log_size = 0;
    output->log = fetch(arena, program, nvrtc->GetProgramLogSize, nvrtc->GetProgramLog, &log_size);
    if (succeeded) {
        output->cubin = fetch(arena, program, nvrtc->GetCUBINSize, nvrtc->GetCUBIN, &output->cubin_size);
        output->ptx = fetch(arena, program, nvrtc->GetPTXSize, nvrtc->GetPTX, &output->ptx_size);
        output->ptx_size = strlen(output->ptx);
    }
    nvrtc->DestroyProgram(&program);
    return succeeded;
}
