/* How a value lies in a PE: one to a long word, whatever its type. The host converts at the PDM.
 *
 * An integer of any width is extended to 64 bits as its signedness says, a pointer is an IR_U64, and a bool is 0 or 1.
 * A double fills the long word. A float is its high word, and the low word means nothing. IR_F80 exists only in memory:
 * its cell is a double. */
#ifndef ACCC_BACKENDS_MNCORE_CELL_H
#define ACCC_BACKENDS_MNCORE_CELL_H

#include "translator/ir/type.h"

typedef uint64_t MnCell;

static inline bool mn_is_real(IrTypeKind type) {
    return type == IR_F32 || type == IR_F64 || type == IR_F80;
}

static inline bool mn_is_signed(IrTypeKind type) {
    return type >= IR_I8 && type <= IR_I64;
}

/* The bytes that it takes in memory. */
int mn_type_size(IrTypeKind type);

MnCell mn_cell_from_memory(IrTypeKind type, const void *bytes);
void mn_cell_to_memory(IrTypeKind type, MnCell cell, void *bytes);

/* Wraps an integer to its type. */
MnCell mn_cell_of_integer(IrTypeKind type, uint64_t value);
MnCell mn_cell_of_real(IrTypeKind type, double value);
double mn_cell_to_real(IrTypeKind type, MnCell cell);

#endif
