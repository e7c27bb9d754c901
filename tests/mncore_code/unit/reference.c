#include "reference.h"

#include <float.h>
#include <math.h>

static bool is_signed(IrTypeKind type) {
    return type >= IR_I8 && type <= IR_I64;
}

/* It holds every value of every type exactly. */
static long double number_of(IrTypeKind type, MnCell cell) {
    return is_real(type) ? mn_cell_to_real(type, cell) : is_signed(type) ? (long double)(int64_t)cell : cell;
}

static bool convert(IrTypeKind type, IrTypeKind from, MnCell cell, MnCell *result) {
    long double number = number_of(from, cell);
    if (is_real(type)) {
        *result = mn_cell_of_real(type, type == IR_F32 ? (float)number : (double)number);
        return true;
    }
    if (type == IR_BOOL || !is_real(from)) {
        *result = type == IR_BOOL ? number != 0 : mn_cell_of_integer(type, cell);
        return true;
    }
    if (fabsl(number) >= 0x1p64L)
        return false;
    *result = mn_cell_of_integer(type, number < 0 ? -(uint64_t)-number : (uint64_t)number);
    return number_of(type, *result) == truncl(number);
}

static MnCell operate_on_reals(IrExprKind operation, IrTypeKind type, double x, double y) {
    switch (operation) {
    case IR_NEGATE:
        return mn_cell_of_real(type, -x);
    case IR_ADD:
        return mn_cell_of_real(type, x + y);
    case IR_SUBTRACT:
        return mn_cell_of_real(type, x - y);
    case IR_MULTIPLY:
        return mn_cell_of_real(type, x * y);
    default:
        return mn_cell_of_real(type, x / y);
    }
}

static uint64_t operate_on_integers(IrExprKind operation, IrTypeKind type, uint64_t x, uint64_t y) {
    switch (operation) {
    case IR_NEGATE:
        return -x;
    case IR_COMPLEMENT:
        return ~x;
    case IR_ADD:
        return x + y;
    case IR_SUBTRACT:
        return x - y;
    case IR_MULTIPLY:
        return x * y;
    case IR_DIVIDE:
        return is_signed(type) ? (uint64_t)((int64_t)x / (int64_t)y) : x / y;
    case IR_REMAINDER:
        return is_signed(type) ? (uint64_t)((int64_t)x % (int64_t)y) : x % y;
    case IR_SHIFT_LEFT:
        return x << y;
    case IR_SHIFT_RIGHT:
        return is_signed(type) ? (uint64_t)((int64_t)x >> y) : x >> y;
    case IR_BIT_AND:
        return x & y;
    case IR_BIT_OR:
        return x | y;
    default:
        return x ^ y;
    }
}

static bool is_defined(IrExprKind operation, IrTypeKind type, MnCell x, MnCell y) {
    int bits = 8 * mn_type_size(type);
    if (operation == IR_SHIFT_LEFT || operation == IR_SHIFT_RIGHT)
        return y < (MnCell)bits;
    if (operation != IR_DIVIDE && operation != IR_REMAINDER)
        return true;
    if (is_real(type)) /* The machine widens a float's -0 to 0. */
        return number_of(type, y) != 0 || (number_of(type, x) != 0 && (type == IR_F64 || (int64_t)y >= 0));
    return y != 0 && !(is_signed(type) && y == UINT64_MAX && x == UINT64_MAX << (bits - 1));
}

static bool test(IrExprKind operation, long double x, long double y) {
    switch (operation) {
    case IR_NOT:
        return x == 0;
    case IR_EQUAL:
        return x == y;
    case IR_NOT_EQUAL:
        return x != y;
    case IR_LESS:
        return x < y;
    case IR_LESS_EQUAL:
        return x <= y;
    case IR_GREATER:
        return x > y;
    case IR_GREATER_EQUAL:
        return x >= y;
    case IR_AND:
        return x != 0 && y != 0;
    default:
        return x != 0 || y != 0;
    }
}

bool reference_operate(IrExprKind operation, IrTypeKind type, IrTypeKind from, const MnCell *operands, MnCell *result) {
    MnCell x = operands[0], y = operands[1];
    if (operation == IR_CONVERT)
        return convert(type, from, x, result);
    if (!is_defined(operation, type, x, y))
        return false;
    if (operation == IR_SELECT)
        *result = x ? y : operands[2];
    else if (operation == IR_NOT || operation >= IR_EQUAL)
        *result = test(operation, number_of(from, x), number_of(from, y));
    else if (is_real(type))
        *result = operate_on_reals(operation, type, mn_cell_to_real(type, x), mn_cell_to_real(type, y));
    else
        *result = mn_cell_of_integer(type, operate_on_integers(operation, type, x, y));
    return true;
}

bool reference_agrees(IrTypeKind type, MnCell want, MnCell got) {
    if (!is_real(type))
        return want == got;
    double wanted = mn_cell_to_real(type, want);
    return mn_cell_to_real(type, got) == (fabs(wanted) < (type == IR_F32 ? FLT_MIN : DBL_MIN) ? 0 : wanted);
}
