/* The elemental intrinsics on numbers. */
#include "frontend/fortran/lower/expressions/arrays.h"

#include <float.h>
#include <math.h>

static Node *first(const FIntrinsicCall *call) {
    return call->arguments[0].place;
}

/* In the type of the result, fit for several uses. */
static Node *converted(const FIntrinsicCall *call, int index) {
    return fl_once(call->l, fl_convert(call->l, call->type, call->arguments[index].place));
}

static Node *is_negative(FLowering *l, Node *x) {
    return fl_binary(l, NODE_LESS, x, fl_number(l, x->type, 0));
}

static Node *lower_conversion(const FIntrinsicCall *call) {
    return first(call);
}

static Node *lower_math(const FIntrinsicCall *call) {
    return fl_math(call->l, call->detail, first(call), NULL);
}

/* What complex.h has, and devices lack. */
static Node *lower_real_math(const FIntrinsicCall *call) {
    if (call->type->kind == TYPE_COMPLEX)
        fl_error(call->l, call->source->loc, "device code cannot use '%s' of a complex number", call->source->text);
    return lower_math(call);
}

static Node *lower_math_of_two(const FIntrinsicCall *call) {
    return fl_math(call->l, call->detail, fl_convert(call->l, call->type, first(call)), call->arguments[1].place);
}

static Node *magnitude(FLowering *l, Node *x) {
    if (x->type->kind == TYPE_FLOAT)
        return fl_math(l, "fabs", x, NULL);
    x = fl_once(l, x);
    if (x->type->kind == TYPE_COMPLEX)
        return fl_math(l, "hypot", fl_unary(l, NODE_REAL_PART, x), fl_unary(l, NODE_IMAGINARY_PART, x));
    return fl_select(l, is_negative(l, x), fl_unary(l, NODE_NEGATE, x), x);
}

static Node *lower_abs(const FIntrinsicCall *call) {
    return magnitude(call->l, first(call));
}

static Node *lower_aimag(const FIntrinsicCall *call) {
    return fl_unary(call->l, NODE_IMAGINARY_PART, first(call));
}

static Node *lower_conjg(const FIntrinsicCall *call) {
    return fl_unary(call->l, NODE_COMPLEMENT, first(call));
}

static Node *lower_cmplx(const FIntrinsicCall *call) {
    if (!fl_argument_source(call, 1))
        return first(call);
    return fl_make_complex(call->l, call->type, first(call), call->arguments[1].place);
}

static Node *lower_dprod(const FIntrinsicCall *call) {
    Node *x = converted(call, 0);
    return fl_binary(call->l, NODE_MULTIPLY, x, converted(call, 1));
}

static Node *lower_dim(const FIntrinsicCall *call) {
    Node *difference = fl_binary(call->l, NODE_SUBTRACT, first(call), call->arguments[1].place);
    return fl_extreme(call->l, true, difference, fl_number(call->l, call->type, 0));
}

static Node *lower_extreme(const FIntrinsicCall *call) {
    Node *result = first(call);
    for (int i = 1; i < call->source->arguments.count; i++)
        result = fl_extreme(call->l, fl_is_intrinsic(call->source, "max"), result, call->arguments[i].place);
    return result;
}

static Node *remainder_of(FLowering *l, Node *a, Node *p) {
    return type_is_integer(a->type) ? fl_binary(l, NODE_REMAINDER, a, p) : fl_math(l, "fmod", a, p);
}

static Node *lower_mod(const FIntrinsicCall *call) {
    Node *a = fl_convert(call->l, call->type, first(call));
    return remainder_of(call->l, a, fl_convert(call->l, call->type, call->arguments[1].place));
}

static Node *lower_modulo(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    Node *a = fl_convert(l, call->type, first(call)), *p = converted(call, 1);
    Node *rest = fl_once(l, remainder_of(l, a, p));
    Node *has_wrong_sign = fl_binary(l, NODE_NOT_EQUAL, is_negative(l, rest), is_negative(l, p));
    return fl_select(l, fl_binary(l, NODE_AND, rest, has_wrong_sign), fl_binary(l, NODE_ADD, rest, p), rest);
}

static Node *lower_sign(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    if (call->type->kind == TYPE_FLOAT)
        return lower_math_of_two(call);
    Node *size = fl_once(l, magnitude(l, first(call)));
    return fl_select(l, is_negative(l, call->arguments[1].place), fl_unary(l, NODE_NEGATE, size), size);
}

static FObject lower_merge(const FIntrinsicCall *call) {
    FObject result = call->arguments[0];
    if (result.type->base == F_CHARACTER) {
        FObject pair = fl_temporary(call->l, result.type, 0, NULL, result.length);
        fl_store(call->l, &pair, &call->arguments[1]);
        NodeList *outer = fl_begin_block(call->l);
        fl_store(call->l, &pair, &result);
        fl_end_block_if(call->l, outer, call->arguments[2].place);
        return pair;
    }
    return fl_value_object(call->l, result.type,
                           fl_select(call->l, call->arguments[2].place, result.place, call->arguments[1].place));
}

static Node *lower_isnan(const FIntrinsicCall *call) {
    Node *x = fl_argument(call, 0);
    return fl_binary(call->l, NODE_NOT_EQUAL, x, x);
}

static Node *lower_is_finite(const FIntrinsicCall *call) {
    Node *size = magnitude(call->l, first(call));
    return fl_binary(call->l, NODE_LESS, size, fl_real(call->l, size->type, INFINITY));
}

static Node *smallest_normal(FLowering *l, const Type *type) {
    return fl_real(l, type, type->basic == BASIC_FLOAT ? FLT_MIN : type->basic == BASIC_DOUBLE ? DBL_MIN : LDBL_MIN);
}

/* Zero counts as normal. */
static Node *lower_is_normal(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    Node *size = fl_once(l, magnitude(l, first(call)));
    Node *is_in_range = fl_binary(l, NODE_AND, fl_binary(l, NODE_GREATER_EQUAL, size, smallest_normal(l, size->type)),
                                  fl_binary(l, NODE_LESS, size, fl_real(l, size->type, INFINITY)));
    return fl_binary(l, NODE_OR, is_in_range, fl_binary(l, NODE_EQUAL, size, fl_number(l, size->type, 0)));
}

static Node *lower_is_negative(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    Node *x = fl_argument(call, 0);
    return fl_binary(l, NODE_AND, fl_binary(l, NODE_EQUAL, x, x),
                     is_negative(l, fl_math(l, "copysign", fl_number(l, x->type, 1), x)));
}

static Node *lower_of_degrees(const FIntrinsicCall *call) {
    Node *radians = fl_binary(call->l, NODE_MULTIPLY, first(call), fl_real(call->l, call->type, M_PIl / 180));
    return fl_math(call->l, call->detail, radians, NULL);
}

static Node *lower_in_degrees(const FIntrinsicCall *call) {
    Node *radians = fl_math(call->l, call->detail, first(call), fl_argument(call, 1));
    return fl_binary(call->l, NODE_MULTIPLY, radians, fl_real(call->l, call->type, 180 / M_PIl));
}

static Node *lower_cotan(const FIntrinsicCall *call) {
    return fl_binary(call->l, NODE_DIVIDE, fl_number(call->l, call->type, 1),
                     fl_math(call->l, "tan", first(call), NULL));
}

/* The model of real numbers has a fraction from 0.5 up to 1. */
static Node *exponent_of(FLowering *l, Node *x) {
    const Type *type = type_basic(BASIC_INT);
    Node *exponent = fl_binary(l, NODE_ADD, fl_convert(l, type, fl_math(l, "logb", x, NULL)), fl_integer(l, type, 1));
    return fl_select(l, x, exponent, fl_integer(l, type, 0));
}

static Node *lower_exponent(const FIntrinsicCall *call) {
    return exponent_of(call->l, fl_argument(call, 0));
}

static Node *with_exponent(FLowering *l, Node *x, Node *exponent) {
    return fl_math(l, "ldexp", x, fl_binary(l, NODE_SUBTRACT, exponent, exponent_of(l, x)));
}

/* fraction is set_exponent with 0. */
static Node *lower_set_exponent(const FIntrinsicCall *call) {
    Node *x = fl_argument(call, 0), *exponent = fl_argument(call, 1);
    return with_exponent(call->l, x, exponent ? exponent : fl_index(call->l, 0));
}

static int digits_of(const Type *type) {
    return type->basic == BASIC_FLOAT ? FLT_MANT_DIG : type->basic == BASIC_DOUBLE ? DBL_MANT_DIG : LDBL_MANT_DIG;
}

static Node *lower_rrspacing(const FIntrinsicCall *call) {
    return magnitude(call->l, with_exponent(call->l, fl_argument(call, 0), fl_index(call->l, digits_of(call->type))));
}

static Node *lower_spacing(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    Node *x = fl_argument(call, 0), *tiny = smallest_normal(l, call->type);
    Node *exponent = fl_binary(l, NODE_SUBTRACT, exponent_of(l, x), fl_index(l, digits_of(call->type)));
    return fl_select(l, x, fl_extreme(l, true, fl_math(l, "ldexp", fl_number(l, call->type, 1), exponent), tiny), tiny);
}

static Node *lower_nearest(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    Node *direction = fl_select(l, is_negative(l, call->arguments[1].place), fl_real(l, call->type, -INFINITY),
                                fl_real(l, call->type, INFINITY));
    return fl_math(l, "nextafter", first(call), direction);
}

#define ROW(name, function, detail_text) \
    { name, .number = function, .detail = detail_text }

const FIntrinsic fl_numeric_intrinsics[] = {
    ROW("abs", lower_abs, NULL),
    ROW("acos", lower_real_math, "acos"),
    ROW("acosd", lower_in_degrees, "acos"),
    ROW("acosh", lower_real_math, "acosh"),
    ROW("aimag", lower_aimag, NULL),
    ROW("aint", lower_math, "trunc"),
    ROW("anint", lower_math, "round"),
    ROW("asin", lower_real_math, "asin"),
    ROW("asind", lower_in_degrees, "asin"),
    ROW("asinh", lower_real_math, "asinh"),
    ROW("atan", lower_real_math, "atan"),
    ROW("atan2", lower_math_of_two, "atan2"),
    ROW("atan2d", lower_in_degrees, "atan2"),
    ROW("atand", lower_in_degrees, "atan"),
    ROW("atanh", lower_real_math, "atanh"),
    ROW("ceiling", lower_math, "ceil"),
    ROW("cmplx", lower_cmplx, NULL),
    ROW("conjg", lower_conjg, NULL),
    ROW("cos", lower_math, "cos"),
    ROW("cosd", lower_of_degrees, "cos"),
    ROW("cosh", lower_math, "cosh"),
    ROW("cotan", lower_cotan, NULL),
    ROW("dim", lower_dim, NULL),
    ROW("dprod", lower_dprod, NULL),
    ROW("erf", lower_math, "erf"),
    ROW("erfc", lower_math, "erfc"),
    ROW("exp", lower_math, "exp"),
    ROW("exponent", lower_exponent, NULL),
    ROW("floor", lower_math, "floor"),
    ROW("fraction", lower_set_exponent, NULL),
    ROW("gamma", lower_math, "tgamma"),
    ROW("hypot", lower_math_of_two, "hypot"),
    ROW("ieee_is_finite", lower_is_finite, NULL),
    ROW("ieee_is_negative", lower_is_negative, NULL),
    ROW("ieee_is_normal", lower_is_normal, NULL),
    ROW("int", lower_conversion, NULL),
    ROW("isnan", lower_isnan, NULL),
    ROW("log", lower_math, "log"),
    ROW("log10", lower_math, "log10"),
    ROW("log_gamma", lower_math, "lgamma"),
    ROW("logical", lower_conversion, NULL),
    ROW("max", lower_extreme, NULL),
    {"merge", .object = lower_merge},
    ROW("min", lower_extreme, NULL),
    ROW("mod", lower_mod, NULL),
    ROW("modulo", lower_modulo, NULL),
    ROW("nearest", lower_nearest, NULL),
    ROW("nint", lower_math, "round"),
    ROW("real", lower_conversion, NULL),
    ROW("rrspacing", lower_rrspacing, NULL),
    ROW("scale", lower_math_of_two, "ldexp"),
    ROW("set_exponent", lower_set_exponent, NULL),
    ROW("sign", lower_sign, "copysign"),
    ROW("sin", lower_math, "sin"),
    ROW("sind", lower_of_degrees, "sin"),
    ROW("sinh", lower_math, "sinh"),
    ROW("spacing", lower_spacing, NULL),
    ROW("sqrt", lower_math, "sqrt"),
    ROW("tan", lower_math, "tan"),
    ROW("tand", lower_of_degrees, "tan"),
    ROW("tanh", lower_math, "tanh"),
    {0},
};
