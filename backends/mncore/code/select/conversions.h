/* Between the types of cells. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SELECT_CONVERSIONS_H
#define ACCC_BACKENDS_MNCORE_CODE_SELECT_CONVERSIONS_H

#include "backends/mncore/code/select/builder.h"

static inline int pe_bits_of(IrTypeKind type) {
    return 8 * mn_type_size(type);
}

PeRef pe_convert(PeBuilder b, IrTypeKind to, IrTypeKind from, PeRef x);

/* Extends the low bits of a cell, as an integer type says. */
PeRef pe_wrap(PeBuilder b, IrTypeKind type, PeRef x);
/* A node with the same low bits, from before it was wrapped. */
PeRef pe_unwrapped(PeBuilder b, IrTypeKind type, PeRef x);

/* Adding this to a double below 2^51 rounds it to an integer, which the low bits of the sum then hold. */
#define PE_ROUNDER 0x1.8p52

/* The double that equals an integer below 2^51. */
PeRef pe_real_of_small(PeBuilder b, PeRef x);

#endif
