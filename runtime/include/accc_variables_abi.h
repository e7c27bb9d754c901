/* The blob "variables" of a host image: what the data of each region consists of, and what the user calls it. Objects
 * that users keep depend on every line here: add to it, never change it.
 *
 * The blob is an AcccVariables, then its types, its parts, its dimensions, and the names, each of which ends in a NUL.
 */
#ifndef ACCC_VARIABLES_ABI_H
#define ACCC_VARIABLES_ABI_H

enum { ACCC_VARIABLES_VERSION = 1 };

/* Type 0 is a record with a part for each global, named by its key. Type 1 + N has a part for each argument of region
 * N, which tells what lies at the argument's device address. */
typedef struct AcccVariables {
    long long version, is_fortran, type_count, part_count, dimension_count;
} AcccVariables;

enum {
    ACCC_TYPE_BYTES,
    ACCC_TYPE_SIGNED,
    ACCC_TYPE_UNSIGNED,
    ACCC_TYPE_REAL,
    ACCC_TYPE_COMPLEX,
    ACCC_TYPE_RECORD,
    ACCC_TYPE_POINTER,   /* Its one part is what it points to. */
    ACCC_TYPE_DESCRIPTOR /* The same, but gfortran's descriptor has the dimensions. */
};

typedef struct AcccDataType {
    long long kind, size, first_part, part_count;
} AcccDataType;

/* Elements of one type: a variable, a member, or the target of a pointer. A size of 0 leaves the end open. */
typedef struct AcccDataPart {
    long long name; /* The offset among the names. */
    long long type, offset, size, first_dimension, rank;
} AcccDataPart;

/* The value of the region's argument with that number, or `constant` if the number is negative. */
typedef struct AcccDataNumber {
    long long argument, constant;
} AcccDataNumber;

/* Innermost first. An extent of 0 is unknown. A stride counts elements, and 0 is that of contiguous data. */
typedef struct AcccDataDimension {
    AcccDataNumber lower, extent, stride;
} AcccDataDimension;

#endif
