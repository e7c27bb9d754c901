/* math.h. What every device has becomes IR_MATH, and the rest is written in terms of that. */
#include "translator/lower/lowering.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* A letter per parameter: f for the function's own precision, i for an int. */
typedef struct MathFunction {
    const char *name, *parameters;
    const char *same_as;
    bool gives_int;
} MathFunction;

static const MathFunction functions[] = {
#define PLAIN(name, parameters) \
    { name, parameters, name, false }
    PLAIN("acos", "f"),
    PLAIN("acosh", "f"),
    PLAIN("asin", "f"),
    PLAIN("asinh", "f"),
    PLAIN("atan", "f"),
    PLAIN("atan2", "ff"),
    PLAIN("atanh", "f"),
    PLAIN("cbrt", "f"),
    PLAIN("ceil", "f"),
    PLAIN("copysign", "ff"),
    PLAIN("cos", "f"),
    PLAIN("cosh", "f"),
    PLAIN("erf", "f"),
    PLAIN("erfc", "f"),
    PLAIN("exp", "f"),
    PLAIN("exp2", "f"),
    PLAIN("expm1", "f"),
    PLAIN("fabs", "f"),
    PLAIN("fdim", "ff"),
    PLAIN("floor", "f"),
    PLAIN("fma", "fff"),
    PLAIN("fmax", "ff"),
    PLAIN("fmin", "ff"),
    PLAIN("fmod", "ff"),
    PLAIN("hypot", "ff"),
    PLAIN("ldexp", "fi"),
    PLAIN("lgamma", "f"),
    PLAIN("log", "f"),
    PLAIN("log10", "f"),
    PLAIN("log1p", "f"),
    PLAIN("log2", "f"),
    PLAIN("logb", "f"),
    PLAIN("nextafter", "ff"),
    PLAIN("pow", "ff"),
    PLAIN("remainder", "ff"),
    PLAIN("rint", "f"),
    PLAIN("round", "f"),
    PLAIN("sin", "f"),
    PLAIN("sinh", "f"),
    PLAIN("sqrt", "f"),
    PLAIN("tan", "f"),
    PLAIN("tanh", "f"),
    PLAIN("tgamma", "f"),
    PLAIN("trunc", "f"),
#undef PLAIN
    {"ilogb", "f", "ilogb", true},
    {"llrint", "f", "rint", false},
    {"llround", "f", "round", false},
    {"lrint", "f", "rint", false},
    {"lround", "f", "round", false},
    {"nearbyint", "f", "rint", false},
    {"scalbln", "fi", "ldexp", false},
    {"scalbn", "fi", "ldexp", false},
};

const IrType *precision_of_name(const char *name, const char *stem) {
    size_t length = strlen(stem);
    if (strncmp(name, stem, length) != 0 || (name[length] && name[length + 1]))
        return NULL;
    return !name[length]         ? ir_type(IR_F64)
           : name[length] == 'f' ? ir_type(IR_F32)
           : name[length] == 'l' ? ir_type(IR_F80)
                                 : NULL;
}

static IrExpr *lower_plain(Lowering *l, const Node *call, const MathFunction *function, const IrType *type) {
    IrExpr *operands[IR_MAX_OPERANDS] = {0};
    for (int i = 0; function->parameters[i]; i++)
        operands[i] =
            lower_value_as(l, call_argument(l, call, i), function->parameters[i] == 'f' ? type : ir_type(IR_I32));
    return ir_function(l->b, IR_MATH, function->same_as, function->gives_int ? ir_type(IR_I32) : type, operands);
}

static IrExpr *real_argument(Lowering *l, const Node *call, int index, const IrType *type) {
    IrExpr *value = lower_typed(l, call_argument(l, call, index)).value;
    if (!type)
        type = ir_is_float(value->type) ? value->type : ir_type(IR_F64);
    return ir_snapshot(l->b, "x", convert_value(l, value, type));
}

static void store_through(Lowering *l, const Node *call, int index, IrExpr *value) {
    IrExpr *pointer = lower_value_as(l, call_argument(l, call, index), ir_pointer_type(l->arena, value->type));
    ir_assign(l->b, ir_dereference(l->b, pointer), value);
}

static IrExpr *is_nan(IrBuilder b, IrExpr *x) {
    return ir_binary(b, IR_NOT_EQUAL, x, x);
}

static IrExpr *magnitude_is(IrBuilder b, IrExpr *x, IrExprKind comparison, long double bound) {
    return ir_binary(b, comparison, ir_math(b, "fabs", x, NULL), ir_real(b, x->type, bound));
}

static IrExpr *is_infinite(IrBuilder b, IrExpr *x) {
    return magnitude_is(b, x, IR_EQUAL, INFINITY);
}

static IrExpr *is_finite(IrBuilder b, IrExpr *x) {
    return magnitude_is(b, x, IR_LESS, INFINITY);
}

static IrExpr *is_normal(IrBuilder b, IrExpr *x) {
    IrExpr *is_large = magnitude_is(b, x, IR_GREATER_EQUAL, x->type->kind == IR_F32 ? FLT_MIN : DBL_MIN);
    return ir_binary(b, IR_AND, is_finite(b, x), is_large);
}

static IrExpr *has_sign(IrBuilder b, IrExpr *x) {
    return ir_binary_number(b, IR_LESS, ir_math(b, "copysign", ir_number(b, x->type, 1), x), 0);
}

static IrExpr *sign_if_infinite(IrBuilder b, IrExpr *x) {
    return ir_select(b, is_infinite(b, x), ir_select(b, has_sign(b, x), ir_i32(b, -1), ir_i32(b, 1)), ir_i32(b, 0));
}

static IrExpr *lower_modf(Lowering *l, const Node *call, const IrType *type) {
    IrExpr *x = real_argument(l, call, 0, type);
    IrBuilder b = l->b;
    IrExpr *whole = ir_math(b, "trunc", x, NULL);
    store_through(l, call, 1, whole);
    IrExpr *fraction = ir_select(b, is_infinite(b, x), ir_number(b, type, 0), ir_binary(b, IR_SUBTRACT, x, whole));
    return ir_math(b, "copysign", fraction, x);
}

static IrExpr *lower_frexp(Lowering *l, const Node *call, const IrType *type) {
    IrExpr *x = real_argument(l, call, 0, type);
    IrBuilder b = l->b;
    IrExpr *scale = ir_function(b, IR_MATH, "ilogb", ir_type(IR_I32), (IrExpr *[IR_MAX_OPERANDS]){x});
    IrExpr *has_exponent = ir_binary(b, IR_AND, is_finite(b, x), ir_truth(b, x));
    IrExpr *exponent =
        ir_temporary(b, "exponent", ir_select(b, has_exponent, ir_binary_number(b, IR_ADD, scale, 1), ir_i32(b, 0)));
    store_through(l, call, 1, exponent);
    return ir_math(b, "ldexp", x, ir_unary(b, IR_NEGATE, exponent));
}

static IrExpr *lower_sincos(Lowering *l, const Node *call, const IrType *type) {
    IrExpr *x = real_argument(l, call, 0, type);
    store_through(l, call, 1, ir_math(l->b, "sin", x, NULL));
    store_through(l, call, 2, ir_math(l->b, "cos", x, NULL));
    return NULL;
}

static IrExpr *lower_exp10(Lowering *l, const Node *call, const IrType *type) {
    return ir_math(l->b, "pow", ir_number(l->b, type, 10), real_argument(l, call, 0, type));
}

static IrExpr *lower_infinity(Lowering *l, const Node *call, const IrType *type) {
    (void)call;
    return ir_real(l->b, type, INFINITY);
}

static IrExpr *lower_nan(Lowering *l, const Node *call, const IrType *type) {
    const TargetFacts *target = l->translation->target;
    if (target->lacks_nan)
        diag_warning(l->translation->diagnostics, call->loc,
                     "target %s: the machine has no NaN, and its arithmetic takes this for infinity", target->name);
    return ir_real(l->b, type, NAN);
}

/* The built-in form: the results for NaN, infinite, normal, subnormal and zero, then the value. */
static IrExpr *lower_fpclassify(Lowering *l, const Node *call, const IrType *unused) {
    (void)unused;
    IrExpr *x = real_argument(l, call, 5, NULL);
    IrBuilder b = l->b;
    IrExpr *tests[] = {is_nan(b, x), is_infinite(b, x), is_normal(b, x), ir_truth(b, x)};
    IrExpr *result = lower_value_as(l, call_argument(l, call, COUNT_OF(tests)), ir_type(IR_I32));
    for (int i = COUNT_OF(tests) - 1; i >= 0; i--)
        result = ir_select(b, tests[i], lower_value_as(l, call_argument(l, call, i), result->type), result);
    return result;
}

static const struct {
    const char *name;
    IrExpr *(*lower)(Lowering *l, const Node *call, const IrType *type);
} composed[] = {
    {"exp10", lower_exp10},       {"modf", lower_modf},    {"frexp", lower_frexp}, {"sincos", lower_sincos},
    {"huge_val", lower_infinity}, {"inf", lower_infinity}, {"nan", lower_nan},     {"fpclassify", lower_fpclassify}};

static const struct {
    const char *name;
    IrExpr *(*test)(IrBuilder b, IrExpr *x);
} classifiers[] = {{"isnan", is_nan},       {"isinf", sign_if_infinite}, {"isinf_sign", sign_if_infinite},
                   {"isfinite", is_finite}, {"finite", is_finite},       {"isnormal", is_normal},
                   {"signbit", has_sign}};

static IrExpr *compare_quietly(IrBuilder b, const char *name, IrExpr *x, IrExpr *y) {
    bool is_greater = strncmp(name, "isgreater", strlen("isgreater")) == 0, or_equal = strstr(name, "equal") != NULL;
    if (strcmp(name, "isunordered") == 0)
        return ir_binary(b, IR_OR, is_nan(b, x), is_nan(b, y));
    if (strcmp(name, "islessgreater") == 0)
        return ir_binary(b, IR_OR, ir_binary(b, IR_LESS, x, y), ir_binary(b, IR_GREATER, x, y));
    return ir_binary(b, or_equal ? IR_LESS_EQUAL : IR_LESS, is_greater ? y : x, is_greater ? x : y);
}

static bool lower_test(Lowering *l, const Node *call, const char *name, IrExpr **result) {
    static const char *const comparisons[] = {"isgreater",   "isgreaterequal", "isless",
                                              "islessequal", "islessgreater",  "isunordered"};
    for (int i = 0; i < COUNT_OF(classifiers); i++) {
        if (precision_of_name(name + (strncmp(name, "__", 2) == 0 ? 2 : 0), classifiers[i].name)) {
            *result = classifiers[i].test(l->b, real_argument(l, call, 0, NULL));
            return true;
        }
    }
    for (int i = 0; i < COUNT_OF(comparisons); i++) {
        if (strcmp(name, comparisons[i]) == 0) {
            IrExpr *x = real_argument(l, call, 0, NULL), *y = real_argument(l, call, 1, NULL);
            const IrType *type = x->type->size > y->type->size ? x->type : y->type;
            *result = compare_quietly(l->b, name, ir_convert(l->b, type, x), ir_convert(l->b, type, y));
            return true;
        }
    }
    return false;
}

bool lower_math_call(Lowering *l, const Node *call, const char *name, IrExpr **result) {
    for (int i = 0; i < COUNT_OF(functions); i++) {
        const IrType *type = precision_of_name(name, functions[i].name);
        if (type) {
            *result = lower_plain(l, call, &functions[i], type);
            return true;
        }
    }
    for (int i = 0; i < COUNT_OF(composed); i++) {
        const IrType *type = precision_of_name(name, composed[i].name);
        if (type) {
            *result = composed[i].lower(l, call, type);
            return true;
        }
    }
    return lower_test(l, call, name, result);
}
