#include "backends/mncore/reduction.h"

#include <math.h>

static bool combine_truths(ReductionOperator operation, bool a, bool b) {
    return operation == REDUCTION_AND ? a && b : operation == REDUCTION_OR ? a || b : a == b;
}

static double combine_reals(ReductionOperator operation, double a, double b) {
    switch (operation) {
    case REDUCTION_ADD:
        return a + b;
    case REDUCTION_MULTIPLY:
        return a * b;
    case REDUCTION_MAX:
        return fmax(a, b);
    case REDUCTION_MIN:
        return fmin(a, b);
    default:
        return combine_truths(operation, a != 0, b != 0);
    }
}

static uint64_t combine_integers(ReductionOperator operation, IrTypeKind type, uint64_t a, uint64_t b) {
    bool is_less = type == IR_U64 ? a < b : (int64_t)a < (int64_t)b;
    switch (operation) {
    case REDUCTION_ADD:
        return a + b;
    case REDUCTION_MULTIPLY:
        return a * b;
    case REDUCTION_MAX:
        return is_less ? b : a;
    case REDUCTION_MIN:
        return is_less ? a : b;
    case REDUCTION_BIT_AND:
        return a & b;
    case REDUCTION_BIT_OR:
        return a | b;
    case REDUCTION_BIT_XOR:
        return a ^ b;
    default:
        return combine_truths(operation, a != 0, b != 0);
    }
}

MnCell mn_cell_combine(ReductionOperator operation, IrTypeKind type, MnCell a, MnCell b) {
    if (mn_is_real(type))
        return mn_cell_of_real(type, combine_reals(operation, mn_cell_to_real(type, a), mn_cell_to_real(type, b)));
    return mn_cell_of_integer(type, combine_integers(operation, type, a, b));
}

static uint64_t least_integer(IrTypeKind type) {
    return mn_is_signed(type) ? UINT64_MAX << (8 * mn_type_size(type) - 1) : 0;
}

MnCell mn_cell_identity(ReductionOperator operation, IrTypeKind type) {
    switch (operation) {
    case REDUCTION_MAX:
        return mn_is_real(type) ? mn_cell_of_real(type, -INFINITY) : least_integer(type);
    case REDUCTION_MIN:
        return mn_is_real(type) ? mn_cell_of_real(type, INFINITY) : mn_cell_of_integer(type, ~least_integer(type));
    case REDUCTION_BIT_AND:
        return mn_cell_of_integer(type, UINT64_MAX);
    case REDUCTION_MULTIPLY:
    case REDUCTION_AND:
    case REDUCTION_EQUIVALENT:
        return mn_is_real(type) ? mn_cell_of_real(type, 1) : 1;
    default:
        return 0;
    }
}
