/* The part of CUDA that accc emits, for a C compiler and the SIMT simulator. */
#ifndef ACCC_SIM_CUDA_H
#define ACCC_SIM_CUDA_H

#pragma GCC system_header

#include <accc_sim/device_code.h>
#include <math.h>

#define ACCC_SIM_MACHINE "simt"

#define ACCC_SIM_ACCESS(address, size, alignment, is_write)                                                 \
    do {                                                                                                    \
        AcccSimAddress at = (AcccSimAddress)(address);                                                      \
        if (__builtin_expect(at % (alignment) != 0, 0))                                                     \
            accc_sim_port.bad_access(at, is_write, alignment);                                              \
        else if (__builtin_expect(ACCC_SIM_IS_OUTSIDE(memory, at), 0) && ACCC_SIM_IS_OUTSIDE(stacks, at) && \
                 ACCC_SIM_IS_OUTSIDE(image, at))                                                            \
            accc_sim_port.bad_access(at, is_write, 1);                                                      \
    } while (0)
#include <accc_sim/access_hooks.h>

#define __global__
#define __device__
#define __launch_bounds__(...)
/* One block runs at a time. */
#define __shared__ ACCC_SIM_SHARED

#define ACCC_SIMT_INDEX_QUERY(name, value)   \
    ACCC_SIM_QUERY AcccSimIndex name(void) { \
        return value;                        \
    }

ACCC_SIMT_INDEX_QUERY(accc_simt_thread_index, accc_sim_port.simt->thread_indices[*accc_sim_port.thread])
ACCC_SIMT_INDEX_QUERY(accc_simt_block_index, accc_sim_port.simt->block_index)
ACCC_SIMT_INDEX_QUERY(accc_simt_block_size, accc_sim_port.simt->block_size)
ACCC_SIMT_INDEX_QUERY(accc_simt_grid_size, accc_sim_port.simt->grid_size)

#define threadIdx (accc_simt_thread_index())
#define blockIdx (accc_simt_block_index())
#define blockDim (accc_simt_block_size())
#define gridDim (accc_simt_grid_size())

ACCC_SIM_BUILTIN void accc_simt_sync_block(const AcccSimSite *site) {
    accc_sim_port.simt->sync_block(site);
}

ACCC_SIM_BUILTIN void accc_simt_sync_warp(const AcccSimSite *site, unsigned mask) {
    accc_sim_port.simt->sync_warp(site, mask);
}

ACCC_SIM_BUILTIN unsigned long long accc_simt_shuffle_xor(const AcccSimSite *site, unsigned mask,
                                                          unsigned long long value, int lane_mask) {
    return accc_sim_port.simt->shuffle_xor(site, mask, value, lane_mask);
}

#define __syncthreads() accc_simt_sync_block(ACCC_SIM_SITE("__syncthreads"))
#define __syncwarp(mask) accc_simt_sync_warp(ACCC_SIM_SITE("__syncwarp"), mask)
#define __shfl_xor_sync(mask, value, lane_mask)                                                                    \
    __extension__({                                                                                                \
        union {                                                                                                    \
            unsigned long long bits;                                                                               \
            __typeof__(+(value)) typed;                                                                            \
        } accc_word = {0};                                                                                         \
        accc_word.typed = (value);                                                                                 \
        accc_word.bits = accc_simt_shuffle_xor(ACCC_SIM_SITE("__shfl_xor_sync"), mask, accc_word.bits, lane_mask); \
        accc_word.typed;                                                                                           \
    })

/* Memory is always coherent here, so only the compiler needs holding back. */
#define __threadfence() __extension__({ __asm__ __volatile__("" ::: "memory"); })

#define atomicAdd ACCC_SIM_ATOMIC_ADD
#define atomicAnd ACCC_SIM_ATOMIC_AND
#define atomicOr ACCC_SIM_ATOMIC_OR
#define atomicXor ACCC_SIM_ATOMIC_XOR
#define atomicMin ACCC_SIM_ATOMIC_MIN
#define atomicMax ACCC_SIM_ATOMIC_MAX
#define atomicExch ACCC_SIM_ATOMIC_EXCHANGE
#define atomicCAS ACCC_SIM_ATOMIC_COMPARE_EXCHANGE

#define __popcll(value) __builtin_popcountll(value)

static inline int __clzll(long long value) {
    return value ? __builtin_clzll(value) : 64;
}

/* Newer C libraries declare functions with these two names. */
#define rsqrt(value) (1.0 / sqrt(value))
#define rsqrtf(value) (1.0f / sqrtf(value))

/* CUDA has these without any header. */
int abs(int);
long labs(long);
long long llabs(long long);
#define memcpy __tsan_memcpy
#define memset __tsan_memset

#endif
