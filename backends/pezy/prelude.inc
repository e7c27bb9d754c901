#include <pzc_builtin.h>

#define ACCC_ROUTINE static inline
#define ACCC_GANG accc_gang
#define ACCC_THREAD get_tid()

/// ACCC_LOCAL_MEMORY
#define ACCC_LOCAL_MEMORY(address) ((unsigned char *)(address))

/// accc_count_ones
#define accc_count_ones __builtin_popcountl

/// accc_leading_zeros
#define accc_leading_zeros __builtin_clzl

/// accc_device_
#define accc_device_barrier flush
#define accc_device_wait sync

/// accc_cluster_barrier
/* A city's PEs share the L2, so it need not be emptied. */
ACCC_ROUTINE void accc_cluster_barrier(void) {
    flush_L1();
    sync_L2();
}

/// accc_change_thread
#define accc_change_thread chgthread

/// accc_fence
#define accc_fence pz_atomic_flush

/// accc_atomic_
/* Later chips have these. That the first one does is assumed. */
#define accc_atomic_load_u32(at) pz_atomic_add(at, 0)
#define accc_atomic_load_u64(at) pz_atomic_add(at, 0)
#define accc_atomic_exchange_u32 pz_atomic_xchg
#define accc_atomic_exchange_u64 pz_atomic_xchg
#define accc_atomic_compare_exchange_u32 pz_atomic_cmpxchg
#define accc_atomic_compare_exchange_u64 pz_atomic_cmpxchg
#define accc_atomic_add_u32 pz_atomic_add
#define accc_atomic_add_u64 pz_atomic_add
#define accc_atomic_and_u32 pz_atomic_and
#define accc_atomic_and_u64 pz_atomic_and
#define accc_atomic_or_u32 pz_atomic_or
#define accc_atomic_or_u64 pz_atomic_or
#define accc_atomic_xor_u32 pz_atomic_xor
#define accc_atomic_xor_u64 pz_atomic_xor
