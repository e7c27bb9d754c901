/* The functions of accc_abi_1.f90 that take a `class(*)` argument of any rank. That rules out bind(c), so each also has
 * the names that -fno-underscoring and -fsecond-underscore give it. */
#include "runtime/fortran/descriptor.h"

enum { HEAD_WORDS = 4, DIMENSION_WORDS = 3 };

/* gfortran's table for a type. */
typedef struct TypeTable {
    int64_t hash, size;
    const void *unused[5];
} TypeTable;

typedef struct Polymorphic {
    void *address;
    int64_t descriptor[HEAD_WORDS + FORTRAN_MAX_RANK * DIMENSION_WORDS];
    const TypeTable *type;
} Polymorphic;

#define ADD_NAMES(name)                                                   \
    AcccInt name(const Polymorphic *x) __attribute__((alias(#name "_"))); \
    AcccInt name##_twice(const Polymorphic *x) __asm__(#name "__") __attribute__((alias(#name "_")))

AcccInt accc_f_address_(const Polymorphic *x) {
    return (intptr_t)x->address;
}
ADD_NAMES(accc_f_address);

AcccInt accc_f_element_bytes_(const Polymorphic *x) {
    return x->type->size;
}
ADD_NAMES(accc_f_element_bytes);

/* That of class(*) itself. A program unit that has such a variable takes the table from the first module that mentions
 * class(*), which may be ours. */
const TypeTable accc_f_unlimited_type __asm__("__accc_abi_1_MOD___vtab__STAR") = {.size = sizeof(void *)};
