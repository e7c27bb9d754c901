#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define ACCC_ROUTINE static inline
#define ACCC_GANG ((long)get_group_id(0))
#define ACCC_THREAD ((int)get_local_id(0))

/// ACCC_BUILT_IN
/* PoCL 5 vectorises no reduction that calls its library, so on a processor the common functions are Clang's own. */
#if defined(__clang__) && defined(__x86_64__)
#define ACCC_BUILT_IN(Real, name, builtin, parameters, arguments)            \
    ACCC_ROUTINE __attribute__((overloadable)) Real accc_##name parameters { \
        return builtin arguments;                                            \
    }
#define ACCC_BUILT_IN_1(name)                                       \
    ACCC_BUILT_IN(float, name, __builtin_##name##f, (float x), (x)) \
    ACCC_BUILT_IN(double, name, __builtin_##name, (double x), (x))
#define ACCC_BUILT_IN_2(name)                                                   \
    ACCC_BUILT_IN(float, name, __builtin_##name##f, (float x, float y), (x, y)) \
    ACCC_BUILT_IN(double, name, __builtin_##name, (double x, double y), (x, y))
#endif

/// sqrt(
#ifdef ACCC_BUILT_IN
#undef sqrt
ACCC_BUILT_IN_1(sqrt)
#define sqrt accc_sqrt
#endif

/// fabs(
#ifdef ACCC_BUILT_IN
#undef fabs
ACCC_BUILT_IN_1(fabs)
#define fabs accc_fabs
#endif

/// fmax(
#ifdef ACCC_BUILT_IN
#undef fmax
ACCC_BUILT_IN_2(fmax)
#define fmax accc_fmax
#endif

/// fmin(
#ifdef ACCC_BUILT_IN
#undef fmin
ACCC_BUILT_IN_2(fmin)
#define fmin accc_fmin
#endif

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
