/* A machine that runs CUDA kernels: blocks one after another, and a block's threads as fibers. */
#ifndef ACCC_SIMULATORS_SIMT_SIMT_H
#define ACCC_SIMULATORS_SIMT_SIMT_H

#include "simulators/common/processor.h"

enum { SIMT_MAX_BLOCK_THREADS = 1024, SIMT_MAX_BLOCKS = INT32_MAX };

typedef struct SimtShape {
    int64_t blocks;
    int block_width, block_height;
} SimtShape;

bool simt_load(SimProgram *program, const void *bytes, size_t size, SimError *error);

/* Returns when the kernel has finished or failed. Any thread may call it. */
bool simt_launch(const SimCall *call, SimtShape shape, SimError *error);

#endif
