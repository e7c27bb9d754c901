#include "backends/mncore/cell.h"

#include <string.h>

enum { WORD_BITS = 32 };

int mn_type_size(IrTypeKind type) {
#define AS_SIZE(id, name, size) [IR_##id] = size,
    static const int sizes[] = {IR_BASIC_TYPES(AS_SIZE)};
#undef AS_SIZE
    return sizes[type];
}

MnCell mn_cell_of_integer(IrTypeKind type, uint64_t value) {
    switch (type) {
    case IR_BOOL:
        return value != 0;
    case IR_U8:
        return (uint8_t)value;
    case IR_U16:
        return (uint16_t)value;
    case IR_U32:
        return (uint32_t)value;
    case IR_I8:
        return (MnCell)(int8_t)value;
    case IR_I16:
        return (MnCell)(int16_t)value;
    case IR_I32:
        return (MnCell)(int32_t)value;
    default:
        return value;
    }
}

MnCell mn_cell_of_real(IrTypeKind type, double value) {
    if (type == IR_F32) {
        union {
            float real;
            uint32_t bits;
        } word = {.real = (float)value};
        return (MnCell)word.bits << WORD_BITS;
    }
    MnCell cell;
    memcpy(&cell, &value, sizeof cell);
    return cell;
}

double mn_cell_to_real(IrTypeKind type, MnCell cell) {
    if (type == IR_F32) {
        union {
            uint32_t bits;
            float real;
        } word = {.bits = (uint32_t)(cell >> WORD_BITS)};
        return word.real;
    }
    double value;
    memcpy(&value, &cell, sizeof value);
    return value;
}

/* Both copy the low bytes of a little-endian host. */
MnCell mn_cell_from_memory(IrTypeKind type, const void *bytes) {
    if (type == IR_F80) {
        long double value;
        memcpy(&value, bytes, sizeof value);
        return mn_cell_of_real(IR_F64, (double)value);
    }
    MnCell bits = 0;
    memcpy(&bits, bytes, (size_t)mn_type_size(type));
    return type == IR_F32 ? bits << WORD_BITS : mn_cell_of_integer(type, bits);
}

void mn_cell_to_memory(IrTypeKind type, MnCell cell, void *bytes) {
    if (type == IR_F80) {
        long double value = mn_cell_to_real(IR_F64, cell);
        memcpy(bytes, &value, sizeof value);
        return;
    }
    MnCell bits = type == IR_F32 ? cell >> WORD_BITS : cell;
    memcpy(bytes, &bits, (size_t)mn_type_size(type));
}
