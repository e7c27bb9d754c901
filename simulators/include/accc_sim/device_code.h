/* What all simulated device code is built on: its port, its atomic operations, and the pieces of its table
 * of kernels. A module is one translation unit, in C or C++, and this comes first in it. */
#ifndef ACCC_SIM_DEVICE_CODE_H
#define ACCC_SIM_DEVICE_CODE_H

#pragma GCC system_header

#include <accc_sim/module.h>

#include <accc_sim/kernel_table.h>

/* Basic blocks can be traced only by a compiler that can leave out the hook's own. accc-pzcl looks for this. */
#ifndef ACCC_SIM_CANNOT_TRACE
enum { ACCC_SIM_CAN_TRACE };
#endif

/* It looks for this too, before it passes options that only GCC knows. */
#if !defined __clang__ && !defined __INTEL_COMPILER && !defined __NVCOMPILER
enum { ACCC_SIM_IS_BUILT_BY_GCC };
#endif

/* Constructors run before any launch, and may touch anything. */
static AcccSimPort accc_sim_port = {{0, (AcccSimAddress)-1}};

#define ACCC_SIM_SITE(name)                                                  \
    __extension__({                                                          \
        static const AcccSimSite accc_sim_site = {name, __FILE__, __LINE__}; \
        &accc_sim_site;                                                      \
    })

#define ACCC_SIM_IS_OUTSIDE(range, at) ((at)-accc_sim_port.range.start >= accc_sim_port.range.size)

/* A kernel's pointer argument, which converts to the type of any parameter. */
#ifdef __cplusplus
struct AcccSimAnyPointer {
    void *address;
    template <typename Target> __attribute__((always_inline)) operator Target *() const {
        return (Target *)address;
    }
};
#endif

/* Atomic operations. Threads take turns on one processor, so a plain update is indivisible. `update` is an expression
 * of `accc_old` and `accc_operand`. The simulator may run other threads afterwards, so that a thread that polls lets
 * them make progress. */

ACCC_SIM_BUILTIN void accc_sim_after_atomic(int changed_memory) {
    accc_sim_port.after_atomic(changed_memory);
}

#define ACCC_SIM_ATOMIC(address, operand, update)                                                           \
    __extension__({                                                                                         \
        __typeof__(&*(address)) accc_address = (address);                                                   \
        __typeof__(+*accc_address) accc_operand = (operand), accc_old = *accc_address, accc_new = (update); \
        *accc_address = accc_new;                                                                           \
        accc_sim_after_atomic(accc_new != accc_old);                                                        \
        accc_old;                                                                                           \
    })

#define ACCC_SIM_ATOMIC_ADD(address, value) ACCC_SIM_ATOMIC(address, value, accc_old + accc_operand)
#define ACCC_SIM_ATOMIC_SUB(address, value) ACCC_SIM_ATOMIC(address, value, accc_old - accc_operand)
#define ACCC_SIM_ATOMIC_AND(address, value) ACCC_SIM_ATOMIC(address, value, (accc_old) & (accc_operand))
#define ACCC_SIM_ATOMIC_OR(address, value) ACCC_SIM_ATOMIC(address, value, accc_old | accc_operand)
#define ACCC_SIM_ATOMIC_XOR(address, value) ACCC_SIM_ATOMIC(address, value, accc_old ^ accc_operand)
#define ACCC_SIM_ATOMIC_EXCHANGE(address, value) ACCC_SIM_ATOMIC(address, value, accc_operand)
#define ACCC_SIM_ATOMIC_MIN(address, value) \
    ACCC_SIM_ATOMIC(address, value, accc_operand < accc_old ? accc_operand : accc_old)
#define ACCC_SIM_ATOMIC_MAX(address, value) \
    ACCC_SIM_ATOMIC(address, value, accc_operand > accc_old ? accc_operand : accc_old)
#define ACCC_SIM_ATOMIC_COMPARE_EXCHANGE(address, expected, value)                            \
    __extension__({                                                                           \
        __typeof__(+*(address)) accc_expected = (expected);                                   \
        ACCC_SIM_ATOMIC(address, value, accc_old == accc_expected ? accc_operand : accc_old); \
    })

#endif
