#include "backends/mncore/code/evaluate.h"

#include <assert.h>
#include <float.h>
#include <math.h>

static double least_normal(IrTypeKind type) {
    return type == IR_F32 ? FLT_MIN : DBL_MIN;
}

/* The machine takes a NaN for an infinity and a denormal for a zero. */
static double real_of(IrTypeKind type, MnCell cell) {
    double real = mn_cell_to_real(type, cell & ~PE_SIGN_BIT);
    real = isnan(real) ? INFINITY : real < least_normal(type) ? 0 : real;
    return cell & PE_SIGN_BIT ? -real : real;
}

static MnCell result_of(IrTypeKind type, double real) {
    return mn_cell_of_real(type, isnan(real) ? INFINITY : fabs(real) < least_normal(type) ? 0 : real);
}

static MnCell fused(IrTypeKind type, MnCell first, MnCell second, MnCell addend) {
    double x = real_of(type, first), y = real_of(type, second), z = real_of(type, addend);
    if (x == 0 || y == 0)
        return result_of(type, z);
    return result_of(type, type == IR_F32 ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z));
}

static MnCell sum(IrTypeKind type, MnCell first, MnCell second) {
    return fused(type, first, mn_cell_of_real(type, 1), second);
}

static MnCell root_seed(MnCell cell) {
    static const uint8_t fractions[2][16] = {{13, 11, 10, 9, 8, 7, 6, 5, 4, 4, 3, 2, 2, 1, 1, 0},
                                             {31, 30, 28, 26, 25, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13}};
    const int shift = 55, top = 190; /* A float's exponent in a cell, and the result's exponent for 0. */
    MnCell exponent = (cell & ~PE_SIGN_BIT) >> shift;
    MnCell fraction = fractions[exponent % 2][(cell >> (shift - 4)) % 16];
    return (top - (exponent + 1) / 2) << shift | fraction << (shift - 5);
}

static MnCell truncated(double real) {
    return real >= 0x1p63 ? INT64_MAX : real <= -0x1p63 ? PE_SIGN_BIT : (MnCell)(int64_t)real;
}

static MnCell evaluate_real(PeOpcode opcode, MnCell x, MnCell y, MnCell z) {
    switch (opcode) {
    case OP_D_MAX:
        return real_of(IR_F64, x) >= real_of(IR_F64, y) ? x : y;
    case OP_D_MIN:
        return real_of(IR_F64, x) <= real_of(IR_F64, y) ? x : y;
    case OP_F_MAX:
        return real_of(IR_F32, x) >= real_of(IR_F32, y) ? x : y;
    case OP_F_MIN:
        return real_of(IR_F32, x) <= real_of(IR_F32, y) ? x : y;
    case OP_D_FLOOR:
        return mn_cell_of_real(IR_F64, floor(real_of(IR_F64, x)));
    case OP_F_FLOOR:
        return mn_cell_of_real(IR_F32, floor(real_of(IR_F32, x)));
    case OP_F_ROOT_SEED:
        return root_seed(x);
    case OP_TRUNCATE:
        return truncated(real_of(IR_F64, x));
    case OP_U_TRUNCATE:
        return fabs(real_of(IR_F64, x)) >= 0x1p64 ? UINT64_MAX : (MnCell)fabs(real_of(IR_F64, x));
    case OP_D_AT_LEAST:
        return real_of(IR_F64, x) >= real_of(IR_F64, y);
    case OP_D_SUM_HAS_NO_SIGN:
        return !(sum(IR_F64, x, y) & PE_SIGN_BIT);
    case OP_WIDEN:
        return result_of(IR_F64, real_of(IR_F32, x));
    case OP_NARROW:
        return result_of(IR_F32, (float)real_of(IR_F64, x));
    case OP_F_ADD:
        return sum(IR_F32, x, y);
    case OP_D_ADD:
        return sum(IR_F64, x, y);
    case OP_F_MULTIPLY:
    case OP_F_FMA:
        return fused(IR_F32, x, y, z);
    default:
        assert(opcode == OP_D_MULTIPLY || opcode == OP_D_FMA);
        return fused(IR_F64, x, y, z);
    }
}

/* Counts are taken modulo twice the width, and those of a width or more shift everything out. */
static MnCell shifted(PeOpcode opcode, MnCell x, MnCell count) {
    MnCell fill = opcode == OP_SHIFT_RIGHT && x & PE_SIGN_BIT ? UINT64_MAX : 0;
    count %= 2 * PE_CELL_BITS;
    if (count >= PE_CELL_BITS)
        return fill;
    return opcode == OP_SHIFT_LEFT ? x << count : ((x ^ fill) >> count) ^ fill;
}

MnCell pe_evaluate(PeOpcode opcode, const MnCell inputs[PE_MAX_INPUTS]) {
    MnCell x = inputs[0], y = inputs[1];
    switch (opcode) {
    case OP_COPY:
        return x;
    case OP_ADD:
        return x + y;
    case OP_SUBTRACT:
        return x - y;
    case OP_AND:
        return x & y;
    case OP_OR:
        return x | y;
    case OP_XOR:
        return x ^ y;
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
    case OP_U_SHIFT_RIGHT:
        return shifted(opcode, x, y);
    case OP_MAX:
        return (int64_t)x >= (int64_t)y ? x : y;
    case OP_MIN:
        return (int64_t)x <= (int64_t)y ? x : y;
    case OP_U_MAX:
        return x >= y ? x : y;
    case OP_U_MIN:
        return x <= y ? x : y;
    case OP_IS_ZERO:
        return x == 0;
    case OP_IS_POSITIVE:
        return (int64_t)(x - 1) >= 0;
    case OP_ARE_SAME:
        return x == y;
    case OP_ARE_DISJOINT:
        return (x & y) == 0;
    case OP_AT_LEAST:
        return (int64_t)x >= (int64_t)y;
    case OP_U_AT_LEAST:
        return x >= y;
    default:
        return evaluate_real(opcode, x, y, inputs[2]);
    }
}
