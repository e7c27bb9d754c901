/* Elemental numeric intrinsics on scalar constants. Transcendental functions are computed in long double and rounded,
 * which misses the nearest double about once in a thousand. */
#include "frontend/fortran/semantics/folding/values.h"

#include <complex.h>
#include <float.h>
#include <math.h>

typedef struct MathFunction {
    const char *name;
    long double (*of_real)(long double);
    long double complex (*of_complex)(long double complex);
} MathFunction;

static const MathFunction math_functions[] = {
    {"acos", acosl, cacosl}, {"acosh", acoshl, cacoshl}, {"asin", asinl, casinl},  {"asinh", asinhl, casinhl},
    {"atan", atanl, catanl}, {"atanh", atanhl, catanhl}, {"cos", cosl, ccosl},     {"cosh", coshl, ccoshl},
    {"sin", sinl, csinl},    {"sinh", sinhl, csinhl},    {"tan", tanl, ctanl},     {"tanh", tanhl, ctanhl},
    {"exp", expl, cexpl},    {"log", logl, clogl},       {"log10", log10l, NULL},  {"sqrt", sqrtl, csqrtl},
    {"erf", erfl, NULL},     {"erfc", erfcl, NULL},      {"gamma", tgammal, NULL}, {"log_gamma", lgammal, NULL},
};

static const FValue *argument(const Folding *folding, int position) {
    return folding->arguments.items[position]->value;
}

static const FValue *converted(const Folding *folding, int position) {
    return sema_convert(folding->arena, folding->arguments.items[position], folding->type);
}

static const FValue *real_result(const Folding *folding, long double number) {
    return sema_real_value(folding->arena, folding->type->kind, number);
}

const FValue *fold_math(const Folding *folding) {
    const FValue *x = argument(folding, 0);
    if (folds(folding, "sqrt") && folding->type->base == F_REAL && folding->type->kind == 8)
        return real_result(folding, sqrt((double)x->real));
    for (const MathFunction *function = math_functions; function < math_functions + COUNT_OF(math_functions);
         function++) {
        if (!folds(folding, function->name))
            continue;
        if (folding->type->base == F_REAL)
            return real_result(folding, function->of_real(x->real));
        return sema_complex_value(folding->arena, folding->type->kind, function->of_complex(sema_as_complex(x)));
    }
    return NULL;
}

const FValue *fold_atan2(const Folding *folding) {
    return real_result(folding, atan2l(argument(folding, 0)->real, argument(folding, 1)->real));
}

const FValue *fold_hypot(const Folding *folding) {
    return real_result(folding, hypotl(argument(folding, 0)->real, argument(folding, 1)->real));
}

const FValue *fold_abs(const Folding *folding) {
    const FValue *x = argument(folding, 0);
    if (folding->type->base == F_REAL)
        return real_result(folding, hypotl(x->real, x->imaginary));
    return x->integer == INT64_MIN ? NULL : sema_integer_result(folding, x->integer < 0 ? -x->integer : x->integer);
}

const FValue *fold_aimag(const Folding *folding) {
    return real_result(folding, argument(folding, 0)->imaginary);
}

const FValue *fold_conjg(const Folding *folding) {
    return sema_complex_value(folding->arena, folding->type->kind, conjl(sema_as_complex(argument(folding, 0))));
}

const FValue *fold_conversion(const Folding *folding) {
    return converted(folding, 0);
}

const FValue *fold_cmplx(const Folding *folding) {
    if (!folding->arguments.items[1])
        return converted(folding, 0);
    return sema_complex_value(folding->arena, folding->type->kind,
                              __builtin_complex(converted(folding, 0)->real, converted(folding, 1)->real));
}

/* aint, anint, nint, floor, ceiling */
const FValue *fold_rounding(const Folding *folding) {
    long double x = argument(folding, 0)->real;
    long double whole = folds(folding, "aint")      ? truncl(x)
                        : folds(folding, "floor")   ? floorl(x)
                        : folds(folding, "ceiling") ? ceill(x)
                                                    : roundl(x);
    if (folding->type->base == F_REAL)
        return real_result(folding, whole);
    return fabsl(whole) < 0x1p63L ? sema_integer_result(folding, (int64_t)whole) : NULL;
}

const FValue *fold_dim(const Folding *folding) {
    FExpr *const *operands = folding->arguments.items;
    const FValue *difference = sema_fold_binary(folding->arena, "-", folding->type, operands[0], operands[1]);
    return difference && (difference->integer < 0 || difference->real < 0) ? sema_integer_value(folding->arena, 0)
                                                                           : difference;
}

const FValue *fold_dprod(const Folding *folding) {
    return real_result(folding, argument(folding, 0)->real * argument(folding, 1)->real);
}

/* max, min */
const FValue *fold_extreme(const Folding *folding) {
    const FValue *best = converted(folding, 0);
    for (int i = 1; i < folding->arguments.count; i++) {
        const FValue *next = converted(folding, i);
        const FValue *low = folds(folding, "max") ? best : next, *high = low == best ? next : best;
        if (low->integer < high->integer || low->real < high->real || isnan(best->real))
            best = next;
    }
    return best;
}

/* mod, modulo */
const FValue *fold_mod(const Folding *folding) {
    const FValue *a = converted(folding, 0), *p = converted(folding, 1);
    bool follows_divisor = folds(folding, "modulo");
    if (folding->type->base == F_REAL) {
        long double rest = fmodl(a->real, p->real);
        return real_result(folding,
                           follows_divisor && rest != 0 && (rest < 0) != (p->real < 0) ? rest + p->real : rest);
    }
    if (p->integer == 0)
        return NULL;
    int64_t rest = p->integer == -1 ? 0 : a->integer % p->integer;
    return sema_integer_result(folding,
                               follows_divisor && rest && (rest < 0) != (p->integer < 0) ? rest + p->integer : rest);
}

const FValue *fold_sign(const Folding *folding) {
    const FValue *magnitude = fold_abs(folding), *sign = converted(folding, 1);
    if (!magnitude || !sign)
        return NULL;
    if (folding->type->base == F_REAL)
        return real_result(folding, copysignl(magnitude->real, sign->real));
    return sema_integer_result(folding, sign->integer < 0 ? -magnitude->integer : magnitude->integer);
}

const FValue *fold_merge(const Folding *folding) {
    return converted(folding, argument(folding, 2)->integer ? 0 : 1);
}

const FValue *fold_exponent(const Folding *folding) {
    int exponent;
    frexpl(argument(folding, 0)->real, &exponent);
    return sema_integer_result(folding, exponent);
}

const FValue *fold_fraction(const Folding *folding) {
    return real_result(folding, frexpl(argument(folding, 0)->real, &(int){0}));
}

const FValue *fold_scale(const Folding *folding) {
    return real_result(folding, scalblnl(argument(folding, 0)->real, argument(folding, 1)->integer));
}

const FValue *fold_nearest(const Folding *folding) {
    long double x = argument(folding, 0)->real, towards = copysignl(INFINITY, argument(folding, 1)->real);
    if (folding->type->kind > 8)
        return NULL;
    return real_result(folding,
                       folding->type->kind == 4 ? nexttowardf((float)x, towards) : nexttoward((double)x, towards));
}

const FValue *fold_spacing(const Folding *folding) {
    if (folding->type->kind > 8)
        return NULL;
    bool is_single = folding->type->kind == 4;
    int exponent;
    long double fraction = frexpl(argument(folding, 0)->real, &exponent);
    long double gap = fraction == 0 ? 0 : ldexpl(1, exponent - (is_single ? FLT_MANT_DIG : DBL_MANT_DIG));
    return real_result(folding, fmaxl(gap, is_single ? FLT_MIN : DBL_MIN));
}

/* The classes are gfortran's numbers. One element stands for all of an array. */
const FValue *fold_ieee_value(const Folding *folding) {
    enum { SIGNALING_NAN = 1, QUIET_NAN, NEGATIVE_INFINITY, NEGATIVE_ZERO = 6, POSITIVE_ZERO, POSITIVE_INFINITY = 10 };
    const FValue *class = argument(folding, 1);
    switch (class && class->elements.count == 1 && class->elements.items[0] ? class->elements.items[0]->integer : 0) {
    case SIGNALING_NAN:
    case QUIET_NAN:
        return real_result(folding, NAN);
    case NEGATIVE_INFINITY:
        return real_result(folding, -INFINITY);
    case POSITIVE_INFINITY:
        return real_result(folding, INFINITY);
    case NEGATIVE_ZERO:
        return real_result(folding, -0.0);
    case POSITIVE_ZERO:
        return real_result(folding, 0);
    default:
        return NULL;
    }
}
