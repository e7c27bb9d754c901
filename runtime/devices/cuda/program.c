#include "runtime/devices/cuda/program.h"

#include "runtime/core/support/failure.h"
#include "runtime/devices/cuda/nvrtc.h"

#include <stdlib.h>
#include <string.h>

typedef struct CudaKernel {
    CudaFunction *function;
    int threads, blocks_per_multiprocessor; /* The last question about occupancy, and its answer. */
} CudaKernel;

struct CudaProgram {
    CudaModule *module;
    CudaKernel kernels[];
};

/* A cubin runs on cards of the same major version and at least its minor one. */
static const AcccBlob *best_cubin(const AcccImage *image, int architecture) {
    const AcccBlob *best = NULL;
    for (int i = 0; i < image->blob_count; i++) {
        const AcccBlob *blob = &image->blobs[i];
        bool fits = blob->architecture / 10 == architecture / 10 && blob->architecture <= architecture;
        if (strcmp(blob->format, "cubin") == 0 && fits && (!best || blob->architecture > best->architecture))
            best = blob;
    }
    return best;
}

/* The copy is aligned as an ELF file must be, which the blob need not be. */
static CudaResult load_blob(CudaModule **module, const AcccBlob *blob) {
    void *bytes = memcpy(allocate_zeroed(blob->size + 1, 1), blob->bytes, blob->size);
    CudaResult result = cuda.module_load(module, bytes);
    free(bytes);
    return result;
}

static CudaModule *load_module(const AcccImage *image, int architecture) {
    const AcccBlob *compiled[] = {best_cubin(image, architecture), image_find_blob(image, "ptx")};
    CudaModule *module;
    CudaResult result = CUDA_OK;
    for (size_t i = 0; i < sizeof compiled / sizeof *compiled; i++)
        if (compiled[i] && (result = load_blob(&module, compiled[i])) == CUDA_OK)
            return module;
    const AcccBlob *source = image_find_blob(image, "cuda-source");
    if (!source) {
        cuda_check(result, "load the kernels of this file");
        fail("this file has no kernels for a GPU of architecture sm_%d", architecture);
    }
    void *cubin = nvrtc_compile(source, architecture);
    cuda_check(cuda.module_load(&module, cubin), "load the kernels of this file");
    free(cubin);
    return module;
}

CudaProgram *cuda_program_load(const AcccImage *image, int architecture) {
    CudaProgram *program = allocate_zeroed(1, sizeof *program + image->kernel_count * sizeof(CudaKernel));
    program->module = load_module(image, architecture);
    return program;
}

void cuda_program_unload(CudaProgram *program) {
    cuda_check(cuda.module_unload(program->module), "unload kernels");
    free(program);
}

CudaFunction *cuda_program_function(CudaProgram *program, int index, const char *name) {
    if (!program->kernels[index].function)
        cuda_check(cuda.module_function(&program->kernels[index].function, program->module, name), "find the kernel");
    return program->kernels[index].function;
}

int cuda_program_occupancy(CudaProgram *program, int index, const char *name, int threads) {
    CudaKernel *kernel = &program->kernels[index];
    if (kernel->threads != threads)
        cuda_check(
            cuda.occupancy(&kernel->blocks_per_multiprocessor, cuda_program_function(program, index, name), threads, 0),
            "ask how many gangs the GPU holds");
    kernel->threads = threads;
    return kernel->blocks_per_multiprocessor;
}
