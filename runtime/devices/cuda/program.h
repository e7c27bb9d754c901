/* A file's kernels on one GPU. */
#ifndef ACCC_RUNTIME_DEVICES_CUDA_PROGRAM_H
#define ACCC_RUNTIME_DEVICES_CUDA_PROGRAM_H

#include "runtime/core/device.h"
#include "runtime/devices/cuda/driver_api.h"

typedef struct CudaProgram CudaProgram;

/* Takes the cubin for the card, else the PTX, else compiles the source. `architecture` is as in sm_90. */
CudaProgram *cuda_program_load(const AcccImage *image, int architecture);
void cuda_program_unload(CudaProgram *program);
CudaFunction *cuda_program_function(CudaProgram *program, int index, const char *name);
/* How many blocks of this many threads fit on one multiprocessor. */
int cuda_program_occupancy(CudaProgram *program, int index, const char *name, int threads);

#endif
