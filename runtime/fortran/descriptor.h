/* How gfortran describes an argument of a bind(C) procedure. Its own header comes only with gfortran, and the runtime
 * builds without that. */
#ifndef ACCC_RUNTIME_FORTRAN_DESCRIPTOR_H
#define ACCC_RUNTIME_FORTRAN_DESCRIPTOR_H

#include "runtime/core/device.h"

#include <stdint.h>

enum { FORTRAN_MAX_RANK = 15, ASSUMED_SIZE_EXTENT = -1 };
enum { TYPE_MASK = 0xff, TYPE_INTEGER = 1, TYPE_DERIVED = 6 }; /* An integer is 1 in both kinds of descriptor. */

typedef struct Descriptor {
    void *address;
    size_t element_size; /* For a character value, its length. */
    int version;
    int8_t rank, attribute;
    int16_t type;
    struct {
        ptrdiff_t lower_bound, extent, byte_stride;
    } dimensions[];
} Descriptor;

/* What gfortran passes to other procedures, and keeps in an allocatable or pointer array. */
typedef struct NativeDescriptor {
    void *address;
    ptrdiff_t offset;
    size_t element_size;
    int version;
    int8_t rank, type;
    int16_t attribute;
    ptrdiff_t span;
    struct {
        ptrdiff_t stride, lower_bound, upper_bound;
    } dimensions[];
} NativeDescriptor;

/* Fails unless it is an integer, of any kind. `index` counts the elements of a vector. */
AcccInt descriptor_integer(const Descriptor *number, int index);

/* Sets what the item says about its data. `bounds` has room for the data's rank. */
void describe_item(const Descriptor *data, AcccItem *item, AcccBound *bounds);

#endif
