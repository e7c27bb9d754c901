#include "backends/mncore/code/select/functions.h"

#include "backends/mncore/code/select/conversions.h"
#include "backends/mncore/code/select/exact_functions.h"
#include "backends/mncore/code/select/exponentials.h"
#include "backends/mncore/code/select/integers.h"
#include "backends/mncore/code/select/quotients.h"
#include "backends/mncore/code/select/special_functions.h"
#include "backends/mncore/code/select/trigonometry.h"

#include <string.h>

typedef struct Function {
    const char *name;
    /* A letter for the result and then for each operand: d for a real that the sequence has as a double, and - for
     * anything that it has as it is. */
    const char *shape;
    PeRef (*unary)(PeBuilder b, PeRef x);
    PeRef (*binary)(PeBuilder b, PeRef x, PeRef y);
    PeRef (*ternary)(PeBuilder b, PeRef x, PeRef y, PeRef z);
    PeOpcode of_signed, of_unsigned; /* If set, what integers take instead. */
} Function;

static PeRef positive_difference(PeBuilder b, PeRef x, PeRef y) {
    return pe_zero_unless(b, pe_not(b, pe_at_least(b, y, x)), pe_add(b, x, -y));
}

static PeRef same_bits(PeBuilder b, PeRef x) {
    return pe_plain(b.graph, x);
}

static PeRef high_word(PeBuilder b, PeRef x) {
    return pe_with_cell(b, OP_U_SHIFT_RIGHT, x, PE_WORD_BITS);
}

static PeRef as_high_word(PeBuilder b, PeRef x) {
    return pe_with_cell(b, OP_SHIFT_LEFT, x, PE_WORD_BITS);
}

static const Function functions[] = {
    {"accc_count_ones", "--", .unary = pe_count_ones},
    {"accc_f32_from_bits", "--", .unary = as_high_word},
    {"accc_f32_to_bits", "--", .unary = high_word},
    {"accc_f64_from_bits", "--", .unary = same_bits},
    {"accc_f64_to_bits", "--", .unary = same_bits},
    {"accc_leading_zeros", "--", .unary = pe_leading_zeros},
    {"accc_reciprocal_root", "dd", .unary = pe_reciprocal_root},
    {"acos", "dd", .unary = pe_acos},
    {"acosh", "dd", .unary = pe_acosh},
    {"asin", "dd", .unary = pe_asin},
    {"asinh", "dd", .unary = pe_asinh},
    {"atan", "dd", .unary = pe_atan},
    {"atan2", "ddd", .binary = pe_atan2},
    {"atanh", "dd", .unary = pe_atanh},
    {"cbrt", "dd", .unary = pe_cbrt},
    {"ceil", "--", .unary = pe_ceil},
    {"copysign", "---", .binary = pe_copysign},
    {"cos", "dd", .unary = pe_cos},
    {"cosh", "dd", .unary = pe_cosh},
    {"erf", "dd", .unary = pe_erf},
    {"erfc", "dd", .unary = pe_erfc},
    {"exp", "dd", .unary = pe_exp},
    {"exp2", "dd", .unary = pe_exp2},
    {"expm1", "dd", .unary = pe_expm1},
    {"fabs", "--", .unary = pe_magnitude},
    {"fdim", "---", .binary = positive_difference},
    {"floor", "--", .unary = pe_floor},
    {"fma", "----", .ternary = pe_fma},
    {"fmax", "---", .binary = pe_max},
    {"fmin", "---", .binary = pe_min},
    {"fmod", "ddd", .binary = pe_fmod},
    {"hypot", "ddd", .binary = pe_hypot},
    {"ilogb", "-d", .unary = pe_ilogb},
    {"ldexp", "dd-", .binary = pe_ldexp},
    {"lgamma", "dd", .unary = pe_lgamma},
    {"log", "dd", .unary = pe_log},
    {"log10", "dd", .unary = pe_log10},
    {"log1p", "dd", .unary = pe_log1p},
    {"log2", "dd", .unary = pe_log2},
    {"logb", "dd", .unary = pe_logb},
    {"max", "---", .binary = pe_max, .of_signed = OP_MAX, .of_unsigned = OP_U_MAX},
    {"min", "---", .binary = pe_min, .of_signed = OP_MIN, .of_unsigned = OP_U_MIN},
    {"nextafter", "---", .binary = pe_nextafter},
    {"pow", "ddd", .binary = pe_pow},
    {"remainder", "ddd", .binary = pe_remainder},
    {"rint", "--", .unary = pe_rint},
    {"round", "--", .unary = pe_round},
    {"sin", "dd", .unary = pe_sin},
    {"sinh", "dd", .unary = pe_sinh},
    {"sqrt", "dd", .unary = pe_sqrt},
    {"tan", "dd", .unary = pe_tan},
    {"tanh", "dd", .unary = pe_tanh},
    {"tgamma", "dd", .unary = pe_tgamma},
    {"trunc", "--", .unary = pe_trunc},
};

int pe_find_function(const char *name) {
    for (int number = 0; number < COUNT_OF(functions); number++)
        if (strcmp(functions[number].name, name) == 0)
            return number;
    return PE_NO_FUNCTION;
}

static PeRef apply(PeBuilder b, const Function *function, const PeRef *operands) {
    IrTypeKind type = b.format->type;
    PeRef x[IR_MAX_OPERANDS] = {0};
    for (int i = 0; function->shape[i + 1]; i++)
        x[i] = function->shape[i + 1] == 'd' ? pe_convert(b, IR_F64, type, operands[i]) : operands[i];
    if (function->shape[1] == 'd')
        b = (PeBuilder){b.graph, &pe_double, .is_for_float = type == IR_F32};
    PeRef result = function->unary    ? function->unary(b, x[0])
                   : function->binary ? function->binary(b, x[0], x[1])
                                      : function->ternary(b, x[0], x[1], x[2]);
    return function->shape[0] == 'd' ? pe_convert(b, type, IR_F64, result) : result;
}

PeRef pe_call(PeBuilder b, int number, IrTypeKind type, const PeRef *operands) {
    const Function *function = &functions[number];
    if (function->of_signed && !mn_is_real(type))
        return pe_binary(b, mn_is_signed(type) ? function->of_signed : function->of_unsigned, operands[0], operands[1]);
    return apply(pe_builder_for(b, type), function, operands);
}

PeRef pe_real_quotient(PeBuilder b, PeRef x, PeRef y) {
    return apply(b, &(Function){.shape = "ddd", .binary = pe_divide}, (PeRef[IR_MAX_OPERANDS]){x, y});
}
