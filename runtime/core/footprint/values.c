#include "runtime/core/footprint/values.h"

#include <float.h>

#define TWO_TO_64 0x1p64L
#define LARGEST_OFFSET 0x1p70L
#define LARGEST_WHOLE_FLOAT 0x1p24L

static Exact lesser(Exact a, Exact b) {
    return a < b ? a : b;
}

static Exact greater(Exact a, Exact b) {
    return a > b ? a : b;
}

static Exact magnitude(Values values) {
    return greater(-values.least, values.most);
}

Exact whole_part(Exact value) {
    return value < 0 ? -(Exact)(uint64_t)-value : (Exact)(uint64_t)value;
}

static Exact power_of_two(int exponent) {
    return exponent == 64 ? TWO_TO_64 : (Exact)(UINT64_C(1) << exponent);
}

static Values between(Exact least, Exact most) {
    return (Values){least, most, DEGREE_OTHER, NO_COUNTER, false};
}

Values values_of_type(int type) {
    if (type & ACCC_TYPE_REAL)
        return between(-DBL_MAX, DBL_MAX);
    if (type == 0)
        return between(-LARGEST_OFFSET, LARGEST_OFFSET);
    Exact count = power_of_two((type & ACCC_TYPE_SIZE) * 8);
    return type & ACCC_TYPE_UNSIGNED ? between(0, count - 1) : between(-count / 2, count / 2 - 1);
}

bool values_are_one(Values values) {
    return values.least == values.most;
}

/* A device may round a real otherwise than the host, or fuse two operations, unless the result is a small integer. The
 * whole range of the type also stands for infinities and for what is not a number. */
static Values rounded(Values values, int type) {
    bool is_float = (type & ACCC_TYPE_SIZE) == sizeof(float);
    if (magnitude(values) >= FLT_MAX)
        return values_of_type(type);
    if (values_are_one(values) && magnitude(values) <= LARGEST_WHOLE_FLOAT && whole_part(values.most) == values.most)
        return values;
    Exact error =
        is_float ? magnitude(values) * 4 * FLT_EPSILON + FLT_MIN : magnitude(values) * 4 * DBL_EPSILON + DBL_MIN;
    return between(values.least - error, values.most + error);
}

/* A quick test that spares nearly every operation the work of wrapping. */
static bool surely_fits(Values values, int type) {
    Exact most = (type & ACCC_TYPE_SIZE) < (int)sizeof(int32_t) ? INT8_MAX : INT32_MAX;
    return type == 0 || (values.least >= (type & ACCC_TYPE_UNSIGNED ? 0 : -most) && values.most <= most);
}

static Values wrapped(Values values, int type) {
    Values all = values_of_type(type);
    if (magnitude(values) >= TWO_TO_64)
        return all;
    values.least = whole_part(values.least);
    values.most = whole_part(values.most);
    if (values.least >= all.least && values.most <= all.most)
        return values;
    Exact count = all.most - all.least + 1, shift = whole_part(values.least / count) * count;
    shift += values.least - shift < all.least ? -count : values.least - shift > all.most ? count : 0;
    values.least -= shift;
    values.most -= shift;
    return values.most <= all.most ? values : all;
}

static Values corners(Exact a, Exact b, Exact c, Exact d) {
    return between(lesser(lesser(a, b), lesser(c, d)), greater(greater(a, b), greater(c, d)));
}

static Values product(Values left, Values right) {
    if (left.least >= 0 && right.least >= 0)
        return between(left.least * right.least, left.most * right.most);
    return corners(left.least * right.least, left.least * right.most, left.most * right.least, left.most * right.most);
}

static Exact divided(Exact dividend, Exact divisor, int type) {
    if (type & ACCC_TYPE_REAL)
        return dividend / divisor;
    uint64_t size = (uint64_t)greater(dividend, -dividend) / (uint64_t)greater(divisor, -divisor);
    return (dividend < 0) != (divisor < 0) ? -(Exact)size : (Exact)size;
}

static Values quotient(Values left, Values right, int type) {
    if (right.least <= 0 && right.most >= 0)
        return values_of_type(type);
    return corners(divided(left.least, right.least, type), divided(left.least, right.most, type),
                   divided(left.most, right.least, type), divided(left.most, right.most, type));
}

static Values remainder_of(Values left, Values right, int type) {
    Values times = quotient(left, right, type);
    if (values_are_one(times) && values_are_one(right))
        return between(left.least - times.most * right.most, left.most - times.most * right.most);
    Exact most = greater(magnitude(right) - 1, 0);
    return between(greater(lesser(left.least, 0), -most), lesser(greater(left.most, 0), most));
}

static Values shifted(int operation, Values left, Values right, int type) {
    if (left.least < 0 || right.least < 0 || right.most >= (type & ACCC_TYPE_SIZE) * 8)
        return values_of_type(type);
    Values factor = between(power_of_two((int)right.least), power_of_two((int)right.most));
    return operation == ACCC_TERM_SHIFT_LEFT ? product(left, factor) : quotient(left, factor, type);
}

static uint64_t bits_of(Exact value) {
    return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
}

static Values bitwise(int operation, Values left, Values right, int type) {
    uint64_t a = bits_of(left.most), b = bits_of(right.most);
    if (values_are_one(left) && values_are_one(right)) {
        uint64_t bits = operation == ACCC_TERM_BIT_AND ? a & b : operation == ACCC_TERM_BIT_OR ? a | b : a ^ b;
        return between((Exact)bits, (Exact)bits);
    }
    if (operation == ACCC_TERM_BIT_AND && (left.least >= 0 || right.least >= 0))
        return between(0, left.least < 0 ? right.most : right.least < 0 ? left.most : lesser(left.most, right.most));
    if (left.least < 0 || right.least < 0)
        return values_of_type(type);
    return between(0, lesser(left.most + right.most, power_of_two(64 - __builtin_clzll(a | b | 1)) - 1));
}

static Values range_after(int operation, int type, Values left, Values right) {
    bool may_be_no_number = left.most >= DBL_MAX || right.most >= DBL_MAX;
    if (may_be_no_number)
        return operation == ACCC_TERM_LESS || operation == ACCC_TERM_EQUAL ? between(0, 1) : values_of_type(type);
    switch (operation) {
    case ACCC_TERM_CONVERT:
        return between(left.least, left.most);
    case ACCC_TERM_ADD:
        return between(left.least + right.least, left.most + right.most);
    case ACCC_TERM_SUBTRACT:
        return between(left.least - right.most, left.most - right.least);
    case ACCC_TERM_MULTIPLY:
        return product(left, right);
    case ACCC_TERM_DIVIDE:
        return quotient(left, right, type);
    case ACCC_TERM_REMAINDER:
        return remainder_of(left, right, type);
    case ACCC_TERM_SHIFT_LEFT:
    case ACCC_TERM_SHIFT_RIGHT:
        return shifted(operation, left, right, type);
    case ACCC_TERM_LESS:
        return between(left.most < right.least, left.least < right.most);
    case ACCC_TERM_EQUAL:
        return between(left.least == right.most && left.most == right.least,
                       left.least <= right.most && right.least <= left.most);
    case ACCC_TERM_NOT:
        return between(1 - left.most, 1 - left.least);
    case ACCC_TERM_AND:
        return between(left.least * right.least, left.most * right.most);
    default:
        return bitwise(operation, left, right, type);
    }
}

static Degree degree_after(int operation, Values left, Values right) {
    Degree higher = left.degree > right.degree ? left.degree : right.degree;
    bool is_scaling =
        operation == ACCC_TERM_MULTIPLY && (left.degree == DEGREE_CONSTANT || right.degree == DEGREE_CONSTANT);
    bool stays_linear = operation == ACCC_TERM_CONVERT || operation == ACCC_TERM_ADD || operation == ACCC_TERM_SUBTRACT;
    return higher == DEGREE_CONSTANT || stays_linear || is_scaling ? higher : DEGREE_OTHER;
}

static Values blamed_on(Values result, Values left, Values right) {
    bool is_right = left.culprit == NO_COUNTER;
    if (!is_right && right.culprit != NO_COUNTER && !left.is_urgent)
        is_right = right.is_urgent || right.most - right.least > left.most - left.least;
    Values blamed = values_are_one(result) ? between(0, 0) : is_right ? right : left;
    result.culprit = blamed.culprit;
    result.is_urgent = blamed.is_urgent;
    return result;
}

Values values_after(int operation, int type, Values left, Values right) {
    Values exact = range_after(operation, type, left, right);
    Values result = exact;
    if (type & ACCC_TYPE_REAL)
        result = rounded(exact, type);
    else if (operation == ACCC_TERM_CONVERT || !surely_fits(exact, type))
        result = wrapped(exact, type);
    bool is_undistorted = result.most - result.least == exact.most - exact.least;
    result.degree = is_undistorted ? degree_after(operation, left, right) : DEGREE_OTHER;
    result.degree = result.degree == DEGREE_CONSTANT && !values_are_one(result) ? DEGREE_OTHER : result.degree;
    result = blamed_on(result, left, right);
    result.is_urgent |= !is_undistorted && !(type & ACCC_TYPE_REAL) && result.culprit != NO_COUNTER;
    return result;
}

Values values_chosen(Values condition, Values first, Values second) {
    Values result = condition.most ? first : second;
    if (!values_are_one(condition)) {
        result = blamed_on(between(lesser(first.least, second.least), greater(first.most, second.most)), first, second);
        result = condition.culprit == NO_COUNTER ? result : blamed_on(result, condition, condition);
    }
    result.degree = condition.degree == DEGREE_CONSTANT ? result.degree : DEGREE_OTHER;
    return result;
}
