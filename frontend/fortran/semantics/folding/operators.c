/* Operators on scalar constants. */
#include "frontend/fortran/semantics/folding/values.h"

#include <complex.h>
#include <math.h>
#include <string.h>

/* "**" is '^', so that every arithmetic operator is one character. */
static char arithmetic_sign(const char *symbol) {
    return strcmp(symbol, "**") == 0 ? '^' : symbol[0];
}

static bool integer_power(int64_t base, int64_t exponent, int64_t *result) {
    if (base >= -1 && base <= 1) {
        *result = exponent == 0 ? 1 : exponent % 2 ? base : base * base;
        return base != 0 || exponent >= 0;
    }
    for (*result = exponent >= 0; exponent > 0; exponent--)
        if (__builtin_mul_overflow(*result, base, result))
            return false;
    return true;
}

static bool integer_arithmetic(char sign, int64_t a, int64_t b, int64_t *result) {
    switch (sign) {
    case '+':
        return !__builtin_add_overflow(a, b, result);
    case '-':
        return !__builtin_sub_overflow(a, b, result);
    case '*':
        return !__builtin_mul_overflow(a, b, result);
    case '/':
        if (b == 0 || (a == INT64_MIN && b == -1))
            return false;
        *result = a / b;
        return true;
    default:
        return integer_power(a, b, result);
    }
}

#define BASIC_ARITHMETIC(sign, a, b) \
    ((sign) == '+' ? (a) + (b) : (sign) == '-' ? (a) - (b) : (sign) == '*' ? (a) * (b) : (a) / (b))

/* Doubles are computed as doubles: by way of long double they would be rounded twice. For floats that is harmless. */
static long double real_arithmetic(char sign, int kind, long double a, long double b) {
    if (sign == '^')
        return powl(a, b);
    return kind == 8 ? BASIC_ARITHMETIC(sign, (double)a, (double)b) : BASIC_ARITHMETIC(sign, a, b);
}

static long double complex complex_power(long double complex base, const FExpr *exponent, long double complex power) {
    if (exponent->type->base != F_INTEGER)
        return cpowl(base, power);
    int64_t count = exponent->value->integer;
    long double complex result = 1;
    for (int64_t left = count; left; left /= 2, base *= base)
        if (left % 2)
            result *= base;
    return count < 0 ? 1 / result : result;
}

static const FValue *fold_arithmetic(const Folding *folding, const FValue *a, const FValue *b) {
    char sign = arithmetic_sign(folding->name);
    int kind = folding->type->kind;
    const FExpr *right = folding->arguments.items[1];
    if (folding->type->base == F_INTEGER) {
        int64_t result;
        return integer_arithmetic(sign, a->integer, b->integer, &result) ? sema_integer_result(folding, result) : NULL;
    }
    if (folding->type->base == F_REAL) {
        long double second = sign == '^' && right->type->base == F_INTEGER ? right->value->integer : b->real;
        return sema_real_value(folding->arena, kind, real_arithmetic(sign, kind, a->real, second));
    }
    long double complex x = sema_as_complex(a), y = sema_as_complex(b);
    return sema_complex_value(folding->arena, kind,
                              sign == '^' ? complex_power(x, right, y) : BASIC_ARITHMETIC(sign, x, y));
}

typedef enum Order { LESS, EQUAL, GREATER, UNORDERED } Order;

static Order order_of_strings(const FExpr *a, const FExpr *b) {
    for (int64_t i = 0; i < a->type->length || i < b->type->length; i++) {
        unsigned char x = i < a->type->length ? a->value->characters[i] : ' ';
        unsigned char y = i < b->type->length ? b->value->characters[i] : ' ';
        if (x != y)
            return x < y ? LESS : GREATER;
    }
    return EQUAL;
}

static Order order_of_numbers(const FType *type, const FValue *a, const FValue *b) {
    if (type->base == F_INTEGER)
        return a->integer < b->integer ? LESS : a->integer > b->integer ? GREATER : EQUAL;
    if (a->imaginary != b->imaginary)
        return UNORDERED;
    return a->real < b->real ? LESS : a->real > b->real ? GREATER : a->real == b->real ? EQUAL : UNORDERED;
}

static const FValue *fold_comparison(const Folding *folding, Order order) {
    const char *symbol = folding->name;
    bool holds = symbol[0] == '/' ? order != EQUAL
                                  : (order == LESS && symbol[0] == '<') || (order == GREATER && symbol[0] == '>') ||
                                        (order == EQUAL && symbol[1] == '=');
    return sema_integer_value(folding->arena, holds);
}

static const FValue *fold_concatenation(const Folding *folding, const FExpr *a, const FExpr *b) {
    if (folding->type->length < 0 || folding->type->length > ELEMENT_LIMIT)
        return NULL;
    char *bytes = arena_alloc(folding->arena, folding->type->length + 1);
    memcpy(mempcpy(bytes, a->value->characters, a->type->length), b->value->characters, b->type->length);
    return sema_character_value(folding->arena, bytes, folding->type->length, folding->type->length);
}

static bool logical_result(const char *symbol, bool a, bool b) {
    if (strcmp(symbol, ".and.") == 0)
        return a && b;
    if (strcmp(symbol, ".or.") == 0)
        return a || b;
    return (a == b) == (strcmp(symbol, ".eqv.") == 0);
}

static const FValue *fold_unary(const Folding *folding, const FValue *value) {
    if (folding->name[0] == '+')
        return value;
    if (folding->type->base == F_LOGICAL)
        return sema_integer_value(folding->arena, !value->integer);
    if (folding->type->base == F_INTEGER)
        return value->integer == INT64_MIN ? NULL : sema_integer_result(folding, -value->integer);
    if (folding->type->base == F_REAL)
        return sema_real_value(folding->arena, folding->type->kind, -value->real);
    return sema_complex_value(folding->arena, folding->type->kind, -sema_as_complex(value));
}

const FValue *fold_operator(const Folding *folding) {
    const FExpr *a = folding->arguments.items[0];
    if (folding->arguments.count == 1)
        return fold_unary(folding, a->value);
    const FExpr *b = folding->arguments.items[1];
    if (a->type->base == F_LOGICAL)
        return sema_integer_value(folding->arena, logical_result(folding->name, a->value->integer, b->value->integer));
    bool is_comparison = folding->type->base == F_LOGICAL;
    if (a->type->base == F_CHARACTER)
        return is_comparison ? fold_comparison(folding, order_of_strings(a, b)) : fold_concatenation(folding, a, b);
    const FType *common = fortran_common_type(folding->arena, a->type, b->type);
    const FValue *x = sema_convert(folding->arena, a, common), *y = sema_convert(folding->arena, b, common);
    return is_comparison ? fold_comparison(folding, order_of_numbers(common, x, y)) : fold_arithmetic(folding, x, y);
}

const FValue *sema_fold_binary(Arena *arena, const char *symbol, const FType *type, FExpr *a, FExpr *b) {
    return fold_operator(&(Folding){arena, symbol, type, {.items = (FExpr *[]){a, b}, .count = 2}});
}
