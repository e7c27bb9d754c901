/* PZCL's device functions, for the PEZY-SC simulator. Kernels are C or C++. */
#ifndef PZC_BUILTIN_H
#define PZC_BUILTIN_H

#pragma GCC system_header

#include <accc_sim/pezy_events.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>

#define ACCC_SIM_MACHINE "pezy"

/* Programs tell the chips apart by this. */
#define __pezy_sc__ 1

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned uint;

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

#ifdef __cplusplus
/* accc-pzcl puts these into casts to pointers, which is how programs reach local memory. */

ACCC_SIM_QUERY AcccSimAddress accc_pezy_local_memory(void) {
    AcccSimAddress pe = accc_sim_port.pezy ? (unsigned)*accc_sim_port.thread / ACCC_PEZY_THREADS_PER_PE : 0;
    return accc_sim_port.pezy ? (AcccSimAddress)accc_sim_port.pezy->local_memory + pe * ACCC_PEZY_LOCAL_MEMORY : 0;
}

template <typename Target> __attribute__((always_inline)) inline Target *accc_pz_on_host(Target *pointer) {
    AcccSimAddress at = (AcccSimAddress)pointer;
    return at && at < ACCC_PEZY_LOCAL_MEMORY ? (Target *)(accc_pezy_local_memory() + at) : pointer;
}

template <typename Pointer> struct AcccPzCast {
    Pointer pointer;
    template <typename Source>
    __attribute__((always_inline)) explicit AcccPzCast(Source source) : pointer(accc_pz_on_host((Pointer)source)) {
    }
    __attribute__((always_inline)) operator Pointer() const {
        return pointer;
    }
};
#endif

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

ACCC_SIM_BUILTIN void accc_pezy_read_atomic(const volatile void *address, volatile void *value, unsigned long size,
                                            const AcccSimSite *site) {
    accc_sim_port.pezy->read_atomic((AcccSimAddress)address, (void *)value, size, site);
}

ACCC_SIM_BUILTIN void accc_pezy_write_atomic(const volatile void *value) {
    accc_sim_port.pezy->write_atomic((const void *)value);
}

/* The machine makes the accesses, since they bypass the caches. `update` is an expression of `accc_old` and
 * `accc_operand`. */
#define ACCC_PEZY_ATOMIC(address, operand, update)                                                   \
    __extension__({                                                                                  \
        __typeof__(&*(address)) accc_address = (address);                                            \
        __typeof__((void)0, *accc_address) accc_operand = (operand), accc_old, accc_new;             \
        accc_pezy_read_atomic(accc_address, &accc_old, sizeof accc_old, ACCC_SIM_SITE("pz_atomic")); \
        accc_new = (update);                                                                         \
        accc_pezy_write_atomic(&accc_new);                                                           \
        accc_old;                                                                                    \
    })

/* Each returns the old value. */
#define pz_atomic_add(address, value) ACCC_PEZY_ATOMIC(address, value, accc_old + accc_operand)
#define pz_atomic_sub(address, value) ACCC_PEZY_ATOMIC(address, value, accc_old - accc_operand)
#define pz_atomic_and(address, value) ACCC_PEZY_ATOMIC(address, value, (accc_old) & (accc_operand))
#define pz_atomic_or(address, value) ACCC_PEZY_ATOMIC(address, value, accc_old | accc_operand)
#define pz_atomic_xor(address, value) ACCC_PEZY_ATOMIC(address, value, accc_old ^ accc_operand)
#define pz_atomic_min(address, value) \
    ACCC_PEZY_ATOMIC(address, value, accc_operand < accc_old ? accc_operand : accc_old)
#define pz_atomic_max(address, value) \
    ACCC_PEZY_ATOMIC(address, value, accc_operand > accc_old ? accc_operand : accc_old)
#define pz_atomic_xchg(address, value) ACCC_PEZY_ATOMIC(address, value, accc_operand)
#define pz_atomic_cmpxchg(address, expected, value)                                            \
    __extension__({                                                                            \
        __typeof__(+*(address)) accc_expected = (expected);                                    \
        ACCC_PEZY_ATOMIC(address, value, accc_old == accc_expected ? accc_operand : accc_old); \
    })
#define pz_atomic_inc(address) pz_atomic_add(address, 1)
#define pz_atomic_dec(address) pz_atomic_sub(address, 1)
#define pz_atomic_load(address) ACCC_PEZY_ATOMIC(address, 0, accc_old)
#define pz_atomic_store(address, value) ((void)pz_atomic_xchg(address, value))

/* Atomic operations bypass the caches here, so they leave nothing to write back. */
static inline void pz_atomic_flush(void) {
}

#endif
