/* What gfortran leaves to its library: input and output, and the intrinsics that it does not expand in line. */
#include "runtime/fortran/descriptor.h"
#include "runtime/hooks/hooks.h"

static void tell_of_dimension(int action, const NativeDescriptor *array, int dimension, char *first,
                              const void *caller) {
    if (dimension < 0) {
        tell(action, first, array->element_size, caller);
        return;
    }
    ptrdiff_t extent = array->dimensions[dimension].upper_bound - array->dimensions[dimension].lower_bound + 1;
    ptrdiff_t stride =
        array->dimensions[dimension].stride * (array->span ? array->span : (ptrdiff_t)array->element_size);
    if (dimension == 0 && extent > 0 && stride == (ptrdiff_t)array->element_size)
        tell(action, first, (size_t)(extent * stride), caller);
    else
        for (ptrdiff_t i = 0; i < extent; i++)
            tell_of_dimension(action, array, dimension - 1, first + i * stride, caller);
}

static void tell_of_array(int action, const NativeDescriptor *array, const void *caller) {
    if (array && array->address)
        tell_of_dimension(action, array, array->rank - 1, array->address, caller);
}

#define WRAP_NUMBER(name, action, parts)                              \
    WRAP(name, void, void *statement, void *number, int kind) {       \
        tell(action, number, (size_t)(parts) * (size_t)kind, CALLER); \
        __real_##name(statement, number, kind);                       \
    }
#define WRAP_TEXT(name, action)                                    \
    WRAP(name, void, void *statement, void *text, size_t length) { \
        tell(action, text, length, CALLER);                        \
        __real_##name(statement, text, length);                    \
    }
#define WRAP_ARRAY(name, action)                                                          \
    WRAP(name, void, void *statement, NativeDescriptor *array, int kind, size_t length) { \
        tell_of_array(action, array, CALLER);                                             \
        __real_##name(statement, array, kind, length);                                    \
    }

WRAP_NUMBER(_gfortran_transfer_integer, ACCC_HOST_WRITES, 1)
WRAP_NUMBER(_gfortran_transfer_logical, ACCC_HOST_WRITES, 1)
WRAP_NUMBER(_gfortran_transfer_real, ACCC_HOST_WRITES, 1)
WRAP_NUMBER(_gfortran_transfer_complex, ACCC_HOST_WRITES, 2)
WRAP_TEXT(_gfortran_transfer_character, ACCC_HOST_WRITES)
WRAP_ARRAY(_gfortran_transfer_array, ACCC_HOST_WRITES)

WRAP_NUMBER(_gfortran_transfer_integer_write, ACCC_HOST_READS, 1)
WRAP_NUMBER(_gfortran_transfer_logical_write, ACCC_HOST_READS, 1)
WRAP_NUMBER(_gfortran_transfer_real_write, ACCC_HOST_READS, 1)
WRAP_NUMBER(_gfortran_transfer_complex_write, ACCC_HOST_READS, 2)
WRAP_TEXT(_gfortran_transfer_character_write, ACCC_HOST_READS)
WRAP_ARRAY(_gfortran_transfer_array_write, ACCC_HOST_READS)

#define WRAP_RANDOM(name)                               \
    WRAP(name, void, NativeDescriptor *array) {         \
        tell_of_array(ACCC_HOST_WRITES, array, CALLER); \
        __real_##name(array);                           \
    }

WRAP_RANDOM(_gfortran_arandom_r4)
WRAP_RANDOM(_gfortran_arandom_r8)

#define WRAP_PRODUCT(name)                                                                                      \
    WRAP(name, void, NativeDescriptor *result, NativeDescriptor *left, NativeDescriptor *right, int tries_blas, \
         int blas_limit, void *gemm) {                                                                          \
        tell_of_array(ACCC_HOST_READS, left, CALLER);                                                           \
        tell_of_array(ACCC_HOST_READS, right, CALLER);                                                          \
        tell_of_array(ACCC_HOST_WRITES, result, CALLER);                                                        \
        __real_##name(result, left, right, tries_blas, blas_limit, gemm);                                       \
    }

WRAP_PRODUCT(_gfortran_matmul_i4)
WRAP_PRODUCT(_gfortran_matmul_r4)
WRAP_PRODUCT(_gfortran_matmul_r8)
WRAP_PRODUCT(_gfortran_matmul_c4)
WRAP_PRODUCT(_gfortran_matmul_c8)

WRAP(_gfortran_compare_string, int, size_t first_length, const char *first, size_t second_length, const char *second) {
    READS(first, first_length);
    READS(second, second_length);
    return __real__gfortran_compare_string(first_length, first, second_length, second);
}
