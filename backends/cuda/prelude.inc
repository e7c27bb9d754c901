#ifdef __cplusplus
#define ACCC_KERNEL extern "C" __global__
#else
#define ACCC_KERNEL __global__
#endif
#define ACCC_ROUTINE static __device__ inline
#define ACCC_GANG ((long)blockIdx.x)
#define ACCC_THREAD ((int)(threadIdx.y * blockDim.x + threadIdx.x))

/// accc_warp_barrier
#define accc_warp_barrier __syncwarp

/// accc_shuffle_xor
#define accc_shuffle_xor __shfl_xor_sync

/// accc_count_ones
#define accc_count_ones __popcll

/// accc_leading_zeros
#define accc_leading_zeros __clzll

/// accc_reciprocal_root
/* For finite, normal, positive values. One third-order step takes the hardware's 22 bits to full precision. */
ACCC_ROUTINE double accc_reciprocal_root(double value) {
    double root;
#ifdef __CUDA_ARCH__
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(root) : "d"(value));
#else
    root = (1 + 0x1p-22) / sqrt(value);
#endif
    double error = fma(-value, root * root, 1.0);
    return fma(fma(error, 0.375, 0.5), error * root, root);
}

/// accc_load_once
#ifdef __CUDA_ARCH__
#define accc_load_once __ldcs
#else
#define accc_load_once(at) (*(at))
#endif

/// accc_fence
#define accc_fence __threadfence

/// accc_atomic_
#ifdef __CUDA_ARCH__
#define accc_atomic_load_u32(at) (*(volatile unsigned *)(at))
#define accc_atomic_load_u64(at) (*(volatile unsigned long *)(at))
#else
/* The simulator runs other threads during an atomic, so a loop that polls with one can end. */
#define accc_atomic_load_u32(at) atomicOr(at, 0U)
#define accc_atomic_load_u64(at) atomicOr((unsigned long long *)(at), 0ULL)
#endif
#define accc_atomic_exchange_u32 atomicExch
#define accc_atomic_exchange_u64(at, value) atomicExch((unsigned long long *)(at), value)
#define accc_atomic_compare_exchange_u32 atomicCAS
#define accc_atomic_compare_exchange_u64(at, expected, value) atomicCAS((unsigned long long *)(at), expected, value)
#define accc_atomic_add_u32 atomicAdd
#define accc_atomic_add_u64(at, value) atomicAdd((unsigned long long *)(at), value)
#define accc_atomic_add_f32 atomicAdd
#define accc_atomic_add_f64 atomicAdd
#define accc_atomic_and_u32 atomicAnd
#define accc_atomic_and_u64(at, value) atomicAnd((unsigned long long *)(at), value)
#define accc_atomic_or_u32 atomicOr
#define accc_atomic_or_u64(at, value) atomicOr((unsigned long long *)(at), value)
#define accc_atomic_xor_u32 atomicXor
#define accc_atomic_xor_u64(at, value) atomicXor((unsigned long long *)(at), value)
