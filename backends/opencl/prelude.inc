#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define ACCC_ROUTINE static inline
#define ACCC_GANG ((long)get_group_id(0))
#define ACCC_THREAD ((int)get_local_id(0))

/// accc_count_ones
#define accc_count_ones(bits) ((int)popcount(bits))

/// accc_leading_zeros
#define accc_leading_zeros(bits) ((int)clz(bits))

/// accc_fence
#define accc_fence() mem_fence(CLK_GLOBAL_MEM_FENCE)

/// accc_atomic_
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define accc_atomic_load_u32(at) (*(volatile __global unsigned *)(at))
#define accc_atomic_load_u64(at) (*(volatile __global unsigned long *)(at))
#define accc_atomic_exchange_u32 atomic_xchg
#define accc_atomic_exchange_u64 atom_xchg
#define accc_atomic_compare_exchange_u32 atomic_cmpxchg
#define accc_atomic_compare_exchange_u64 atom_cmpxchg
#define accc_atomic_add_u32 atomic_add
#define accc_atomic_add_u64 atom_add
#define accc_atomic_and_u32 atomic_and
#define accc_atomic_and_u64 atom_and
#define accc_atomic_or_u32 atomic_or
#define accc_atomic_or_u64 atom_or
#define accc_atomic_xor_u32 atomic_xor
#define accc_atomic_xor_u64 atom_xor
