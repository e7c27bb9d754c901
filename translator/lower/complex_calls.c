/* complex.h, by the textbook formulas: infinite and NaN parts get none of Annex G's special treatment. */
#include "translator/lower/lowering.h"

#include <string.h>

typedef IrExpr *ComplexFunction(IrBuilder b, IrExpr *z);

static IrExpr *of_part(IrBuilder b, const char *function, IrExpr *part) {
    return ir_math(b, function, part, NULL);
}

static IrExpr *times(IrBuilder b, IrExpr *left, IrExpr *right) {
    return ir_binary(b, IR_MULTIPLY, left, right);
}

static IrExpr *negated(IrBuilder b, IrExpr *value) {
    return ir_unary(b, IR_NEGATE, value);
}

static IrExpr *conjugate(IrBuilder b, IrExpr *z) {
    return ir_make_complex(b, ir_real_part(b, z), negated(b, ir_imaginary_part(b, z)));
}

static IrExpr *times_i(IrBuilder b, IrExpr *z) {
    return ir_make_complex(b, negated(b, ir_imaginary_part(b, z)), ir_real_part(b, z));
}

static IrExpr *over_i(IrBuilder b, IrExpr *z) {
    return ir_make_complex(b, ir_imaginary_part(b, z), negated(b, ir_real_part(b, z)));
}

static IrExpr *magnitude(IrBuilder b, IrExpr *z) {
    return ir_math(b, "hypot", ir_real_part(b, z), ir_imaginary_part(b, z));
}

static IrExpr *angle(IrBuilder b, IrExpr *z) {
    return ir_math(b, "atan2", ir_imaginary_part(b, z), ir_real_part(b, z));
}

/* f(x) cos y + i g(x) sin y */
static IrExpr *rotated(IrBuilder b, IrExpr *z, const char *f, const char *g) {
    IrExpr *x = ir_real_part(b, z), *y = ir_imaginary_part(b, z);
    return ir_make_complex(b, times(b, of_part(b, f, x), of_part(b, "cos", y)),
                           times(b, of_part(b, g, x), of_part(b, "sin", y)));
}

static IrExpr *exponential(IrBuilder b, IrExpr *z) {
    return rotated(b, z, "exp", "exp");
}

static IrExpr *hyperbolic_sine(IrBuilder b, IrExpr *z) {
    return rotated(b, z, "sinh", "cosh");
}

static IrExpr *hyperbolic_cosine(IrBuilder b, IrExpr *z) {
    return rotated(b, z, "cosh", "sinh");
}

/* (tanh x + i tan y) / (1 + i tanh x tan y), which does not overflow for large x. */
static IrExpr *hyperbolic_tangent(IrBuilder b, IrExpr *z) {
    IrExpr *top =
        ir_make_complex(b, of_part(b, "tanh", ir_real_part(b, z)), of_part(b, "tan", ir_imaginary_part(b, z)));
    IrExpr *bottom =
        ir_make_complex(b, ir_number(b, z->type->base, 1), times(b, ir_real_part(b, top), ir_imaginary_part(b, top)));
    return ir_complex_arithmetic(b, IR_DIVIDE, top, bottom);
}

static IrExpr *sine(IrBuilder b, IrExpr *z) {
    return over_i(b, hyperbolic_sine(b, times_i(b, z)));
}

static IrExpr *cosine(IrBuilder b, IrExpr *z) {
    return hyperbolic_cosine(b, times_i(b, z));
}

static IrExpr *tangent(IrBuilder b, IrExpr *z) {
    return over_i(b, hyperbolic_tangent(b, times_i(b, z)));
}

static IrExpr *logarithm(IrBuilder b, IrExpr *z) {
    return ir_make_complex(b, of_part(b, "log", magnitude(b, z)), angle(b, z));
}

/* The larger part comes from a sum of two positive numbers and the smaller from a division, so nothing cancels. */
static IrExpr *square_root(IrBuilder b, IrExpr *z) {
    IrExpr *x = ir_real_part(b, z), *y = ir_imaginary_part(b, z);
    IrExpr *sum = ir_binary(b, IR_ADD, of_part(b, "fabs", x), magnitude(b, z));
    IrExpr *large = ir_temporary(b, "large", of_part(b, "sqrt", ir_binary_number(b, IR_DIVIDE, sum, 2)));
    IrExpr *ratio = ir_binary(b, IR_DIVIDE, of_part(b, "fabs", y), ir_binary_number(b, IR_MULTIPLY, large, 2));
    IrExpr *small = ir_temporary(b, "small", ir_select(b, ir_truth(b, large), ratio, large));
    IrExpr *is_left = ir_binary_number(b, IR_LESS, x, 0);
    return ir_make_complex(b, ir_select(b, is_left, small, large),
                           ir_math(b, "copysign", ir_select(b, is_left, large, small), y));
}

static IrExpr *power(IrBuilder b, IrExpr *base, IrExpr *exponent) {
    IrExpr *result = exponential(b, ir_complex_arithmetic(b, IR_MULTIPLY, exponent, logarithm(b, base)));
    IrExpr *zero = ir_number(b, base->type->base, 0);
    IrExpr *at_zero = ir_make_complex(b, ir_convert(b, zero->type, ir_unary(b, IR_NOT, ir_truth(b, exponent))), zero);
    return ir_temporary(b, "power", ir_select(b, ir_truth(b, base), result, at_zero));
}

static const struct {
    const char *name;
    ComplexFunction *build;
} functions[] = {{"creal", ir_real_part},
                 {"cimag", ir_imaginary_part},
                 {"conj", conjugate},
                 {"cabs", magnitude},
                 {"carg", angle},
                 {"cexp", exponential},
                 {"clog", logarithm},
                 {"csqrt", square_root},
                 {"csin", sine},
                 {"ccos", cosine},
                 {"ctan", tangent},
                 {"csinh", hyperbolic_sine},
                 {"ccosh", hyperbolic_cosine},
                 {"ctanh", hyperbolic_tangent}};

static IrExpr *complex_argument(Lowering *l, const Node *call, int index, const IrType *part) {
    IrExpr *value = lower_value_as(l, call_argument(l, call, index), ir_complex_type(l->arena, part));
    return ir_temporary(l->b, "z", value);
}

bool lower_complex_call(Lowering *l, const Node *call, const char *name, IrExpr **result) {
    for (int i = 0; i < COUNT_OF(functions); i++) {
        const IrType *part = precision_of_name(name, functions[i].name);
        if (part) {
            *result = functions[i].build(l->b, complex_argument(l, call, 0, part));
            return true;
        }
    }
    const IrType *part = precision_of_name(name, "cpow");
    if (part) {
        IrExpr *base = complex_argument(l, call, 0, part);
        *result = power(l->b, base, complex_argument(l, call, 1, part));
    } else if (strcmp(name, "complex") == 0 && call->type->kind == TYPE_COMPLEX) {
        part = lower_type(l, call->type->base);
        IrExpr *real = lower_value_as(l, call_argument(l, call, 0), part);
        *result = ir_make_complex(l->b, real, lower_value_as(l, call_argument(l, call, 1), part));
    }
    return part != NULL;
}
