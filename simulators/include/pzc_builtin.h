/* PZCL's device functions, for the PEZY-SC simulator. Kernels are C or C++. */
#ifndef PZC_BUILTIN_H
#define PZC_BUILTIN_H

#pragma GCC system_header

#include <accc_sim/device_code.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>

#define ACCC_SIM_MACHINE "pezy"

/* Programs tell the chips apart by this. */
#define __pezy_sc__ 1

ACCC_SIM_QUERY int get_pid(void) {
    return accc_sim_port.pezy->first_pe + (unsigned)*accc_sim_port.thread / ACCC_PEZY_THREADS_PER_PE;
}

ACCC_SIM_QUERY int get_maxpid(void) {
    return accc_sim_port.pezy->pe_count;
}

ACCC_SIM_QUERY int get_tid(void) {
    return (unsigned)*accc_sim_port.thread % ACCC_PEZY_THREADS_PER_PE;
}

static inline int get_maxtid(void) {
    return ACCC_PEZY_THREADS_PER_PE;
}

ACCC_SIM_BUILTIN void chgthread(void) {
    accc_sim_port.pezy->change_thread();
}

ACCC_SIM_BUILTIN void accc_pezy_barrier(const AcccSimSite *site, int level, int flushes) {
    accc_sim_port.pezy->barrier(site, level, flushes);
}

#define __builtin_pz_sync_lv(level) accc_pezy_barrier(ACCC_SIM_SITE("__builtin_pz_sync_lv"), level, 0)
#define __builtin_pz_flush_lv(level) accc_pezy_barrier(ACCC_SIM_SITE("__builtin_pz_flush_lv"), level, 1)

#ifdef __cplusplus
/* Macros would break the members of the standard library that have these names. */
#define ACCC_PEZY_BARRIER(name, level, flushes)                                                    \
    ACCC_SIM_BUILTIN void name(const char *file = __builtin_FILE(), int line = __builtin_LINE()) { \
        const AcccSimSite site = {#name, file, line};                                              \
        accc_pezy_barrier(&site, level, flushes);                                                  \
    }
#else
#define ACCC_PEZY_BARRIER(name, level, flushes)                    \
    static inline void accc_pezy_##name(const AcccSimSite *site) { \
        accc_pezy_barrier(site, level, flushes);                   \
    }
#define ACCC_PEZY_CALL(name) accc_pezy_##name(ACCC_SIM_SITE(#name))
#define sync_L1() ACCC_PEZY_CALL(sync_L1)
#define sync_L2() ACCC_PEZY_CALL(sync_L2)
#define sync_L3() ACCC_PEZY_CALL(sync_L3)
#define sync() ACCC_PEZY_CALL(sync)
#define flush_L1() ACCC_PEZY_CALL(flush_L1)
#define flush_L2() ACCC_PEZY_CALL(flush_L2)
#define flush() ACCC_PEZY_CALL(flush)
#endif

ACCC_PEZY_BARRIER(sync_L1, ACCC_PEZY_VILLAGE, 0)
ACCC_PEZY_BARRIER(sync_L2, ACCC_PEZY_CITY, 0)
ACCC_PEZY_BARRIER(sync_L3, ACCC_PEZY_PREFECTURE, 0)
ACCC_PEZY_BARRIER(sync, ACCC_PEZY_CHIP, 0)
ACCC_PEZY_BARRIER(flush_L1, ACCC_PEZY_VILLAGE, 1)
ACCC_PEZY_BARRIER(flush_L2, ACCC_PEZY_CITY, 1)
ACCC_PEZY_BARRIER(flush, ACCC_PEZY_CHIP, 1)

/* Each returns the old value. */
#define pz_atomic_add ACCC_SIM_ATOMIC_ADD
#define pz_atomic_sub ACCC_SIM_ATOMIC_SUB
#define pz_atomic_and ACCC_SIM_ATOMIC_AND
#define pz_atomic_or ACCC_SIM_ATOMIC_OR
#define pz_atomic_xor ACCC_SIM_ATOMIC_XOR
#define pz_atomic_min ACCC_SIM_ATOMIC_MIN
#define pz_atomic_max ACCC_SIM_ATOMIC_MAX
#define pz_atomic_xchg ACCC_SIM_ATOMIC_EXCHANGE
#define pz_atomic_cmpxchg ACCC_SIM_ATOMIC_COMPARE_EXCHANGE
#define pz_atomic_inc(address) ACCC_SIM_ATOMIC_ADD(address, 1)
#define pz_atomic_dec(address) ACCC_SIM_ATOMIC_SUB(address, 1)
#define pz_atomic_load(address) ACCC_SIM_ATOMIC_ADD(address, 0)
#define pz_atomic_store(address, value) ((void)ACCC_SIM_ATOMIC_EXCHANGE(address, value))

/* Atomic operations bypass the caches here, so they leave nothing to write back. */
static inline void pz_atomic_flush(void) {
}

#endif
