/* How hosts and kernels divide a PE's local memory: the stacks come first, and the kernels have the rest. */
#ifndef ACCC_BENCHMARKS_PEZY_LOCAL_MEMORY_H
#define ACCC_BENCHMARKS_PEZY_LOCAL_MEMORY_H

enum { LANES = 8, STACK_BYTES = 1024, FREE_LOCAL_MEMORY = LANES * STACK_BYTES };

#endif
