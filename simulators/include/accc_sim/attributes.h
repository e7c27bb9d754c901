/* How simulated device code marks its own functions. It has only macros, so it can follow preprocessed text. */
#ifndef ACCC_SIM_ATTRIBUTES_H
#define ACCC_SIM_ATTRIBUTES_H

#pragma GCC system_header

#ifdef __cplusplus
#define ACCC_SIM_EXTERN extern "C"
#else
#define ACCC_SIM_EXTERN
#endif

#if __has_attribute(no_sanitize_coverage)
#define ACCC_SIM_UNTRACED __attribute__((no_sanitize_coverage))
#elif __clang_major__ >= 13
#define ACCC_SIM_UNTRACED __attribute__((no_sanitize("coverage")))
#else
#define ACCC_SIM_UNTRACED
#define ACCC_SIM_CANNOT_TRACE
#endif

/* In Clang, only the first keeps checked code from being inlined here, and only the second leaves out all hooks. */
#if __has_attribute(disable_sanitizer_instrumentation)
#define ACCC_SIM_UNCHECKED __attribute__((no_sanitize("thread"), disable_sanitizer_instrumentation)) ACCC_SIM_UNTRACED
#else
#define ACCC_SIM_UNCHECKED __attribute__((no_sanitize("thread"))) ACCC_SIM_UNTRACED
#endif

/* For what reaches into the simulator. Inlined into a kernel, its accesses would be checked like the kernel's. */
#define ACCC_SIM_BUILTIN static __attribute__((noinline, unused)) ACCC_SIM_UNCHECKED

/* For a value that is the same each time that one thread asks. */
#define ACCC_SIM_QUERY ACCC_SIM_BUILTIN __attribute__((const))

/* Only for code that is built without the sanitizer's hooks, and for those hooks themselves. */
#define ACCC_SIM_INLINE static inline __attribute__((always_inline, unused)) ACCC_SIM_UNCHECKED

#endif
