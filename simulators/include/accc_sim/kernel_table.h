/* The pieces of a module's table of kernels, which is generated from their signatures and follows the device code. It
 * comes after <accc_sim/module.h>, and may come again after code that is already preprocessed. */
#ifndef ACCC_SIM_KERNEL_TABLE_H
#define ACCC_SIM_KERNEL_TABLE_H

#pragma GCC system_header

#include <accc_sim/attributes.h>

#ifdef __cplusplus
#define ACCC_SIM_POINTER(argument) (AcccSimAnyPointer{*(void **)(argument)})
#else
#define ACCC_SIM_POINTER(argument) (*(void **)(argument))
#endif

#define ACCC_SIM_VALUE(argument, ...) (*(__VA_ARGS__ *)(argument))

// clang-format off
#define ACCC_SIM_POINTER_PARAMETER {sizeof(void *), 1}
/* A typedef may hide a pointer. */
#define ACCC_SIM_VALUE_PARAMETER(...) \
    {sizeof(__VA_ARGS__), __builtin_classify_type(*(__VA_ARGS__ *)0) == __builtin_classify_type((void *)0)}
// clang-format on

#define ACCC_SIM_SHARED static __attribute__((section("accc_shared")))
extern char __start_accc_shared[] __attribute__((weak, visibility("hidden")));
extern char __stop_accc_shared[] __attribute__((weak, visibility("hidden")));
extern const AcccPzVariable __start_accc_variables[] __attribute__((weak, visibility("hidden")));
extern const AcccPzVariable __stop_accc_variables[] __attribute__((weak, visibility("hidden")));

#define ACCC_SIM_MODULE(kernel_count, kernels)                                                              \
    ACCC_SIM_EXTERN __attribute__((visibility("default"))) const AcccSimModule accc_sim_module = {          \
        ACCC_SIM_MODULE_VERSION, ACCC_SIM_MACHINE,   &accc_sim_port,         kernel_count,         kernels, \
        __start_accc_shared,     __stop_accc_shared, __start_accc_variables, __stop_accc_variables};

#endif
