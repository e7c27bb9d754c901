#include "runtime/devices/cuda/nvrtc.h"

#include "runtime/core/support/failure.h"
#include "runtime/core/support/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct NvrtcProgram NvrtcProgram;

/* All return 0 on success. */
#define NVRTC_FUNCTIONS(X)                                                                               \
    X(create, nvrtcCreateProgram, NvrtcProgram **, const char *, const char *, int, const char *const *, \
      const char *const *)                                                                               \
    X(destroy, nvrtcDestroyProgram, NvrtcProgram **)                                                     \
    X(compile, nvrtcCompileProgram, NvrtcProgram *, int, const char *const *)                            \
    X(log_size, nvrtcGetProgramLogSize, NvrtcProgram *, size_t *)                                        \
    X(log, nvrtcGetProgramLog, NvrtcProgram *, char *)                                                   \
    X(cubin_size, nvrtcGetCUBINSize, NvrtcProgram *, size_t *)                                           \
    X(cubin, nvrtcGetCUBIN, NvrtcProgram *, char *)

#define AS_MEMBER(name, symbol, ...) unsigned (*name)(__VA_ARGS__);
typedef struct Nvrtc {
    NVRTC_FUNCTIONS(AS_MEMBER)
} Nvrtc;

#define AS_ENTRY(name, symbol, ...) {#symbol, offsetof(Nvrtc, name)},
static const LibraryFunction functions[] = {NVRTC_FUNCTIONS(AS_ENTRY)};

static Nvrtc load_nvrtc(void) {
    static const char *const names[] = {
        "libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2", "/usr/local/cuda/lib64/libnvrtc.so",
        NULL};
    void *library = library_open_any(names);
    Nvrtc nvrtc;
    if (!library || library_bind(library, functions, sizeof functions / sizeof *functions, &nvrtc))
        fail("this file holds no compiled kernels that this GPU can load, and NVRTC (libnvrtc.so, of the CUDA toolkit) "
             "is not installed to compile them");
    return nvrtc;
}

static bool compile(const Nvrtc *nvrtc, NvrtcProgram *program, const char *given_options, int architecture) {
    char *words = copy_text(given_options ? given_options : ""), *rest, target[32];
    const char **options = allocate_zeroed(strlen(words) + 1, sizeof *options);
    snprintf(target, sizeof target, "--gpu-architecture=sm_%d", architecture);
    int count = 0;
    options[count++] = target;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        options[count++] = word;
    bool is_compiled = nvrtc->compile(program, count, options) == 0;
    free(options);
    free(words);
    return is_compiled;
}

static _Noreturn void fail_with_log(const Nvrtc *nvrtc, NvrtcProgram *program) {
    size_t size = 0;
    nvrtc->log_size(program, &size);
    char *log = allocate_zeroed(size + 1, 1);
    nvrtc->log(program, log);
    fail("NVRTC cannot compile the kernels of this file:\n%s", log);
}

void *nvrtc_compile(const AcccBlob *source, int architecture) {
    Nvrtc nvrtc = load_nvrtc();
    NvrtcProgram *program;
    if (nvrtc.create(&program, source->bytes, "kernels.cu", 0, NULL, NULL) != 0)
        fail("NVRTC cannot take the kernels of this file");
    size_t size;
    if (!compile(&nvrtc, program, source->options, architecture) || nvrtc.cubin_size(program, &size) != 0)
        fail_with_log(&nvrtc, program);
    char *cubin = allocate_zeroed(size, 1);
    if (nvrtc.cubin(program, cubin) != 0)
        fail_with_log(&nvrtc, program);
    nvrtc.destroy(&program);
    return cubin;
}
