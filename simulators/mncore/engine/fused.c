/* The machine's product is the exact one with a small part replaced, so it can be held exactly: in one double for
 * singles, and in two for doubles. Rounding the partial sums to odd then makes the last rounding the only one. */
#include "simulators/mncore/engine/fused.h"

#include "simulators/mncore/engine/lanes.h"

#include <float.h>
#include <math.h>

_Static_assert(FLT_EVAL_METHOD == 0 || FLT_EVAL_METHOD == 16, "each operation must round to its own type");

/* An addend this many binades below the product is lost. */
enum { DOUBLE_REACH = 90, SINGLE_REACH = 43 };

#define SINGLE_SIGN 0x80000000U
#define SINGLE_INFINITY 0x7f800000U

typedef uint32_t __attribute__((may_alias)) Word;

/* What rounding took from `sum`, which is a + b. */
PER_LANE double sum_error(double a, double b, double sum) {
    double b_part = sum - a;
    return (a - (sum - b_part)) + (b - b_part);
}

PER_LANE double sum_to_odd(double a, double b) {
    double sum = a + b, error = sum_error(a, b, sum);
    uint64_t inexact = ones_if(error != 0) & 1, overshot = (bits_of(sum) ^ bits_of(error)) >> 63;
    return as_double((bits_of(sum) - (inexact & overshot)) | inexact);
}

/* It leaves a rest of 26 bits, so products of the parts are exact. */
PER_LANE double upper_part(double x) {
    return as_double((bits_of(x) + ((uint64_t)1 << 26)) & ~low_bits(27));
}

/* The machine's product of two numbers from 1 to 2 in magnitude, less `rounded`, which is the host's. */
PER_LANE double product_rest(double x, double y, double rounded) {
    double x1 = upper_part(x), x0 = x - x1, y1 = upper_part(y), y0 = y - y1;
    double rest = x1 * y1 - rounded + x1 * y0 + x0 * y1 + x0 * y0;
    uint64_t exact_bits = ~low_bits(format_of(64).inexact_bits);
    double omitted = (x - as_double(bits_of(x) & exact_bits)) * (y - as_double(bits_of(y) & exact_bits));
    uint64_t stand_in = ((bits_of(rounded) & SIGN_BIT) | bits_of(0x1p-74)) & ones_if(omitted != 0);
    return rest + (as_double(stand_in) - omitted);
}

PER_LANE uint64_t without_exponent(uint64_t number) {
    return (number & ~DOUBLE_INFINITY) | bits_of(1);
}

/* The sum is formed near 1, where nothing leaves the range, and scaled back. A product far below the addend is moved
 * up to 64 binades below it, which rounds the same. */
PER_LANE uint64_t fused_double(uint64_t x, uint64_t y, uint64_t z, Rounding rounding) {
    int64_t x_exponent = double_exponent(x), y_exponent = double_exponent(y), z_exponent = double_exponent(z);
    uint64_t no_product = ones_if(x_exponent == 0) | ones_if(y_exponent == 0);
    int64_t product_power = x_exponent + y_exponent - 2 * 1023, least_power = z_exponent - 1023 - 64;
    int64_t power = (int64_t)blend(no_product | ones_if(least_power > product_power), least_power, product_power);
    uint64_t has_addend = ones_if(z_exponent > 0) & ones_if(power - least_power < DOUBLE_REACH - 64);

    double a = as_double(without_exponent(x) & ~no_product), b = as_double(without_exponent(y));
    double c = as_double((z - ((uint64_t)power << 52)) & has_addend);
    double product = a * b, sum = product + c;
    double rest = sum_to_odd(sum_error(product, c, sum), product_rest(a, b, product));
    uint64_t finite = double_scaled(bits_of(rounding == ROUND_TO_ODD ? sum_to_odd(sum, rest) : sum + rest), power);

    uint64_t infinite_product = (ones_if(x_exponent == 0x7ff) | ones_if(y_exponent == 0x7ff)) & ~no_product;
    uint64_t infinite_addend = ones_if(z_exponent == 0x7ff);
    uint64_t sign = ((x ^ y) | ~infinite_product) & (z | ~infinite_addend) & SIGN_BIT;
    return blend(infinite_product | infinite_addend, sign | DOUBLE_INFINITY, finite);
}

PER_LANE uint64_t normal_double(uint64_t number) {
    uint64_t exponent = number & DOUBLE_INFINITY;
    return number & ones_if(exponent != 0) & ~(low_bits(52) & ones_if(exponent == DOUBLE_INFINITY));
}

typedef struct Settings {
    Multipliers multipliers;
    Rounding rounding;
} Settings;

enum { PAIR = MAB_PES / 2, PAIRED_LANES = L1B_PES / 2 };

/* Computes two PEs of each MAB, from `first` on. They are packed, so that no lane of a vector is wasted. */
PER_LANE void fuse_pairs(int first, Rounding rounding, const uint64_t *const in[], uint64_t *out) {
    uint64_t packed[3][PAIRED_LANES], results[PAIRED_LANES];
    for (int i = 0; i < 3; i++)
        for (int mab = 0; mab < L1B_MABS; mab++)
            memcpy(&packed[i][PAIR * mab], &in[i][MAB_PES * mab + first], PAIR * sizeof *out);
    FOR_EACH (lane, PAIRED_LANES)
        results[lane] = fused_double(packed[0][lane], packed[1][lane], packed[2][lane], rounding);
    for (int mab = 0; mab < L1B_MABS; mab++)
        memcpy(&out[MAB_PES * mab + first], &results[PAIR * mab], PAIR * sizeof *out);
}

VECTORISED static void fuse_doubles(const void *context, const uint64_t *const in[], uint64_t *const out[]) {
    Settings settings = *(const Settings *)context;
    FOR_LANES (lane)
        out[0][lane] = normal_double(in[2][lane]);
    int end = settings.multipliers == UPPER_PES ? PAIR : MAB_PES;
    for (int first = settings.multipliers == LOWER_PES ? PAIR : 0; first < end; first += PAIR) {
        if (settings.rounding == ROUND_TO_ODD)
            fuse_pairs(first, ROUND_TO_ODD, in, out[0]);
        else
            fuse_pairs(first, ROUND_TO_NEAREST, in, out[0]);
    }
}

/* The host's only invalid sum is that of opposite infinities. */
VECTORISED static void add_doubles(const void *context, const uint64_t *const in[], uint64_t *const out[]) {
    (void)context;
    FOR_LANES (lane) {
        double sum = as_double(normal_double(in[0][lane])) + as_double(normal_double(in[1][lane]));
        out[0][lane] = blend(ones_if(isnan(sum)), DOUBLE_INFINITY, bits_of(sum) & ones_if(fabs(sum) >= DBL_MIN));
    }
}

PER_LANE float as_single(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

PER_LANE uint32_t bits_of_single(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

PER_LANE uint32_t word_if(bool condition) {
    return -(uint32_t)condition;
}

PER_LANE uint32_t normal_single(uint32_t number) {
    uint32_t exponent = number & SINGLE_INFINITY;
    return number & word_if(exponent != 0) & ~((uint32_t)low_bits(23) & word_if(exponent == SINGLE_INFINITY));
}

PER_LANE double without_fraction(double x) {
    return as_double(bits_of(x) & ~low_bits(52));
}

PER_LANE double single_product(uint32_t x, uint32_t y) {
    int inexact_bits = format_of(32).inexact_bits;
    int32_t omitted = (int32_t)((x & (uint32_t)low_bits(inexact_bits)) * (y & (uint32_t)low_bits(inexact_bits)));
    int32_t change = ((1 << (2 * inexact_bits - 2)) - omitted) & (int32_t)word_if(omitted != 0);
    double a = as_single(x), b = as_single(y);
    return a * b + without_fraction(a) * without_fraction(b) * ((float)change * 0x1p-46F);
}

/* The host would round what is just below the range as a denormal. */
PER_LANE uint32_t rounded_single(double x, Rounding rounding) {
    if (rounding == ROUND_TO_ODD)
        x = as_double((bits_of(x) | ((bits_of(x) & low_bits(29)) + low_bits(29))) & ~low_bits(29));
    return bits_of_single((float)as_double(bits_of(x) & ones_if(fabs(x) >= 0x1.ffffffp-127)));
}

PER_LANE uint32_t fused_single(uint32_t x, uint32_t y, uint32_t z, Rounding rounding) {
    int32_t x_exponent = x >> 23 & 0xff, y_exponent = y >> 23 & 0xff, z_exponent = z >> 23 & 0xff;
    uint32_t no_product = word_if(x_exponent == 0) | word_if(y_exponent == 0);
    uint32_t in_reach = no_product | word_if(x_exponent + y_exponent - 127 - z_exponent < SINGLE_REACH);
    double product = single_product(x & ~no_product, y & ~no_product);
    uint32_t finite = rounded_single(sum_to_odd(product, as_single(z & in_reach & word_if(z_exponent > 0))), rounding);

    uint32_t infinite_product = (word_if(x_exponent == 0xff) | word_if(y_exponent == 0xff)) & ~no_product;
    uint32_t infinite_addend = word_if(z_exponent == 0xff), infinite = infinite_product | infinite_addend;
    uint32_t sign = ((x ^ y) | ~infinite_product) & (z | ~infinite_addend) & SINGLE_SIGN;
    return ((sign | SINGLE_INFINITY) & infinite) | (finite & ~infinite);
}

PER_LANE void fuse_words(Rounding rounding, const uint64_t *const in[], uint64_t *out) {
    const Word *x = (const Word *)in[0], *y = (const Word *)in[1], *z = (const Word *)in[2];
    Word *results = (Word *)out;
    FOR_EACH (word, 2 * L1B_PES)
        results[word] = fused_single(x[word], y[word], z[word], rounding);
}

VECTORISED static void fuse_singles(const void *context, const uint64_t *const in[], uint64_t *const out[]) {
    if (*(const Rounding *)context == ROUND_TO_ODD)
        fuse_words(ROUND_TO_ODD, in, out[0]);
    else
        fuse_words(ROUND_TO_NEAREST, in, out[0]);
}

VECTORISED static void add_singles(const void *context, const uint64_t *const in[], uint64_t *const out[]) {
    (void)context;
    const Word *x = (const Word *)in[0], *z = (const Word *)in[1];
    Word *results = (Word *)out[0];
    FOR_EACH (word, 2 * L1B_PES) {
        float sum = as_single(normal_single(x[word])) + as_single(normal_single(z[word]));
        results[word] =
            (SINGLE_INFINITY & word_if(isnan(sum))) | (bits_of_single(sum) & word_if(fabsf(sum) >= FLT_MIN));
    }
}

Row *fused_doubles(Rows *rows, Row *x, Row *y, Row *z, Multipliers multipliers, Rounding rounding) {
    Settings settings = {multipliers, rounding};
    return x && y ? ROW_MAP(rows, fuse_doubles, &settings, x, y, z) : added_doubles(rows, NULL, z);
}

Row *fused_singles(Rows *rows, Row *x, Row *y, Row *z, Rounding rounding) {
    return x && y ? ROW_MAP(rows, fuse_singles, &rounding, x, y, z) : added_singles(rows, NULL, z);
}

Row *added_doubles(Rows *rows, Row *x, Row *z) {
    return x || z ? ROW_MAP(rows, add_doubles, NULL, x, z) : NULL;
}

Row *added_singles(Rows *rows, Row *x, Row *z) {
    return x || z ? ROW_MAP(rows, add_singles, NULL, x, z) : NULL;
}
