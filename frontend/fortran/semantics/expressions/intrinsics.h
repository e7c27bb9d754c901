/* What is known about each intrinsic procedure. */
#ifndef ACCC_FRONTEND_FORTRAN_SEMANTICS_EXPRESSIONS_INTRINSICS_H
#define ACCC_FRONTEND_FORTRAN_SEMANTICS_EXPRESSIONS_INTRINSICS_H

#include "frontend/fortran/semantics/folding/values.h"

/* An argument called `kind` overrides the kind. */
typedef enum ResultType {
    LIKE_FIRST,
    LIKE_SECOND,
    LIKE_ALL,      /* The type that an operator would give the arguments. */
    PART_OF_FIRST, /* A real for a complex. */
    TO_REAL,       /* The same, but the default real for any other. */
    TO_DOUBLE,
    TO_COMPLEX,
    TO_DOUBLE_COMPLEX,
    TO_COMPLEX_OF_ALL,
    TO_INTEGER,
    TO_SHORT_INTEGER,
    TO_LONG_INTEGER,
    TO_LOGICAL,
    TO_CHARACTER,
    TO_STRING, /* Its length depends on the values. */
    NO_RESULT,
} ResultType;

typedef enum ResultRank {
    ELEMENTAL,
    SCALAR,
    INQUIRY,       /* A scalar that does not depend on the argument's value. */
    PER_DIMENSION, /* An inquiry with one answer for `dim`, and a vector without it. */
    REDUCED,       /* A scalar, or with `dim` one less than the first argument. */
    LOCATION,      /* A vector, or with `dim` one less than the first argument. */
    VECTOR,
    RANK_OF_FIRST,
    RANK_OF_UNPACK,
    RANK_OF_MATMUL,
    RANK_OF_RESHAPE,
    RANK_OF_SPREAD,
    RANK_OF_TRANSFER,
} ResultRank;

typedef struct Intrinsic {
    const char *name;
    /* Words of the form name:demands, with "..." for more like the last. The demands are the types allowed (integer,
     * real, complex, logical, string; none for any), then 0, 1 or 2 for a rank, + for an array, ? for optional.
     * Others compare it with the first argument: = for its type, ~ for its rank or 0, < for one less or 0. */
    const char *dummies;
    ResultType type;
    ResultRank rank;
    Folder *fold;        /* Or NULL. */
    const char *generic; /* The name that it goes on under, if that is another. */
} Intrinsic;

/* An old name for one type's version of a generic. Its result may be converted by a second intrinsic. */
typedef struct SpecificName {
    const char *name, *generic, *conversion;
} SpecificName;

const Intrinsic *sema_find_intrinsic(const char *name);
const SpecificName *sema_find_specific_name(const char *name);

#endif
