/* Reads the table of accc_variables_abi.h: which number lies at an address, and what the user calls it. */
#ifndef ACCC_RUNTIME_CORE_COMPARE_LAYOUT_H
#define ACCC_RUNTIME_CORE_COMPARE_LAYOUT_H

#include "runtime/core/device.h"
#include "runtime/include/accc_variables_abi.h"

#include <stdint.h>
#include <stdio.h>

typedef struct Layout {
    bool is_fortran;
    const AcccDataType *types;
    const AcccDataPart *parts;
    const AcccDataDimension *dimensions;
    const char *names;
    const AcccValue *values; /* Of the run, for bounds that are arguments. */
} Layout;

/* Returns false if the image has no table that this runtime can read. */
bool layout_read(Layout *layout, const AcccImage *host_image, const AcccValue *values);

const AcccDataPart *layout_argument(const Layout *layout, int region, int argument);
const AcccDataPart *layout_global(const Layout *layout, const char *key); /* Or NULL. */

/* Whether its elements are of such a type, or have a member that is. */
bool layout_holds(const Layout *layout, const AcccDataPart *part, bool (*is_wanted)(const AcccDataType *type));

/* A number, a pointer or a descriptor. */
typedef struct Leaf {
    const AcccDataType *type; /* NULL for padding. */
    intptr_t offset;          /* From the first element of the part. */
} Leaf;

/* The one that holds a byte. */
Leaf layout_leaf_at(const Layout *layout, const AcccDataPart *part, intptr_t offset);

typedef void LeafVisitor(void *state, Leaf leaf);
/* Each pointer and descriptor of the elements that have bytes from `start` up to `end`. */
void layout_visit_pointers(const Layout *layout, const AcccDataPart *part, intptr_t start, intptr_t end,
                           LeafVisitor *visit, void *state);

/* A copy of gfortran's descriptor. */
typedef struct DescriptorBytes {
    const char *bytes; /* Or NULL. */
    size_t size;
} DescriptorBytes;

/* The subscripts and members that lead from a part to a byte, such as "[3].x[1]". */
void layout_print_path(FILE *out, const Layout *layout, const AcccDataPart *part, DescriptorBytes descriptor,
                       intptr_t offset);

#endif
