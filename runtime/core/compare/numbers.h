/* The value of a leaf, from its bytes. */
#ifndef ACCC_RUNTIME_CORE_COMPARE_NUMBERS_H
#define ACCC_RUNTIME_CORE_COMPARE_NUMBERS_H

#include "runtime/include/accc_variables_abi.h"

#include <stdbool.h>
#include <stddef.h>

bool number_is_rounded(const AcccDataType *type);
bool number_is_single(const AcccDataType *type); /* In precision. */

/* For types that are rounded. The size of a complex number is that of its larger part. */
long double number_size(const AcccDataType *type, const char *bytes);
/* Infinite if only one is a NaN, or if only one is infinite. */
long double number_distance(const AcccDataType *type, const char *first, const char *second);

/* For all types. */
void number_print(const AcccDataType *type, const char *bytes, char *text, size_t size);

#endif
