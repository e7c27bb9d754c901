#include "simulators/mncore/engine/fused.h"
#include "simulators/mncore/engine/lanes.h"

#include <math.h>

/* An addend this many binades below the product is lost. */
enum { REACH = 90 };

PER_LANE double low_part(double x) {
    return x - as_double(bits_of(x) & ~low_bits(format_of(64).inexact_bits));
}

/* The result is their exact sum. */
typedef struct Terms {
    double product, rest, addend;
} Terms;

/* For zeros, and for numbers far from the ends of the range. */
PER_LANE Terms terms_of(double x, double y, double z) {
    double scale = without_fraction(x) * without_fraction(y), omitted = low_part(x) * low_part(y);
    double change = as_double(bits_of(scale * 0x1p-74) & ones_if(omitted != 0)) - omitted;
    double reach = as_double((1023 + REACH - 1) * DOUBLE_BINADE);
    return (Terms){x * y, fma(x, y, -(x * y)) + change,
                   as_double(bits_of(z) & ones_if(fabs(z) * reach >= fabs(scale)))};
}

PER_LANE double sum_of(Terms terms, Rounding rounding) {
    double sum = terms.product + terms.addend;
    double rest = sum_to_odd(SUM_ERROR(terms.product, terms.addend, sum), terms.rest);
    return rounding == ROUND_TO_ODD ? sum_to_odd(sum, rest) : sum + rest;
}

/* The top two bits are 0 for a zero, and for an exponent within 256 of that of 1. */
PER_LANE uint64_t distance_from_one(uint64_t number) {
    return ((number << 1) - ((uint64_t)(1024 - 256) << 53)) & ones_if(number << 1 != 0);
}

PER_LANE double without_exponent(uint64_t number) {
    return as_double((number & ~DOUBLE_INFINITY) | bits_of(1));
}

/* The sum is formed near 1 and scaled back. A product far below the addend is moved up to 64 binades below it, which
 * rounds the same. */
PER_LANE uint64_t fused_any(uint64_t x, uint64_t y, uint64_t z, Rounding rounding) {
    int64_t x_exponent = double_exponent(x), y_exponent = double_exponent(y), z_exponent = double_exponent(z);
    uint64_t no_product = ones_if(x_exponent == 0) | ones_if(y_exponent == 0);
    int64_t product_power = x_exponent + y_exponent - 2 * 1023, least_power = z_exponent - 1023 - 64;
    int64_t power = (int64_t)blend(no_product | ones_if(least_power > product_power), least_power, product_power);
    uint64_t has_addend = ones_if(z_exponent > 0) & ones_if(power - least_power < 64 + REACH);
    Terms terms = terms_of(as_double(bits_of(without_exponent(x)) & ~no_product), without_exponent(y),
                           as_double((z - power * DOUBLE_BINADE) & has_addend));
    uint64_t near_one = bits_of(sum_of(terms, rounding));

    uint64_t infinite_product = (ones_if(x_exponent == 0x7ff) | ones_if(y_exponent == 0x7ff)) & ~no_product;
    uint64_t infinite_addend = ones_if(z_exponent == 0x7ff);
    uint64_t sign = ((x ^ y) | ~infinite_product) & (z | ~infinite_addend) & SIGN_BIT;
    return blend(infinite_product | infinite_addend, sign | DOUBLE_INFINITY, double_scaled(near_one, power));
}

PER_LANE uint64_t normal(uint64_t number) {
    uint64_t exponent = number & DOUBLE_INFINITY;
    return number & ones_if(exponent != 0) & ~(low_bits(52) & ones_if(exponent == DOUBLE_INFINITY));
}

enum { PAIR = MAB_PES / 2, PAIRED_LANES = L1B_PES / 2 };

typedef struct Settings {
    Multipliers multipliers;
    Rounding rounding;
} Settings;

/* Two PEs of each MAB. They are packed, so that no lane of a vector is wasted. */
typedef struct Packed {
    _Alignas(32) uint64_t x[PAIRED_LANES], y[PAIRED_LANES], z[PAIRED_LANES], results[PAIRED_LANES];
} Packed;

PER_LANE void pack(uint64_t *packed, const uint64_t *lanes) {
    FOR_EACH (i, L1B_MABS / 2) {
        packed[4 * i] = lanes[8 * i];
        packed[4 * i + 1] = lanes[8 * i + 1];
        packed[4 * i + 2] = lanes[8 * i + MAB_PES];
        packed[4 * i + 3] = lanes[8 * i + MAB_PES + 1];
    }
}

/* Short loops, since the processor overlaps few iterations of a long one. */
PER_LANE bool fuse_quickly(Packed *pairs) {
    double products[PAIRED_LANES], rests[PAIRED_LANES], addends[PAIRED_LANES];
    uint64_t doubt = 0;
    FOR_EACH (i, PAIRED_LANES)
        doubt |= distance_from_one(pairs->x[i]) | distance_from_one(pairs->y[i]) | distance_from_one(pairs->z[i]);
    if (doubt >> 62)
        return false;
    FOR_EACH (i, PAIRED_LANES) {
        Terms terms = terms_of(as_double(pairs->x[i]), as_double(pairs->y[i]), as_double(pairs->z[i]));
        products[i] = terms.product;
        rests[i] = terms.rest;
        addends[i] = terms.addend;
    }
    FOR_EACH (i, PAIRED_LANES) {
        double sum = products[i] + addends[i], error = SUM_ERROR(products[i], addends[i], sum), rest = error + rests[i];
        doubt |= ones_if(bits_of(rest) << (12 + TIE_BITS) == 0) & ones_if(error != 0) & ones_if(rests[i] != 0);
        pairs->results[i] = bits_of(sum + rest);
    }
    return doubt >> 62 == 0;
}

PER_LANE void fuse_any(Packed *pairs, Rounding rounding) {
    FOR_EACH (i, PAIRED_LANES)
        pairs->results[i] = fused_any(pairs->x[i], pairs->y[i], pairs->z[i], rounding);
}

KERNEL(fuse) {
    Settings settings = *(const Settings *)context;
    uint64_t *results = out[0];
    FOR_LANES (lane)
        results[lane] = normal(in[2][lane]);
    int end = settings.multipliers == UPPER_PES ? PAIR : MAB_PES;
    for (int first = settings.multipliers == LOWER_PES ? PAIR : 0; first < end; first += PAIR) {
        Packed pairs;
        pack(pairs.x, in[0] + first);
        pack(pairs.y, in[1] + first);
        pack(pairs.z, in[2] + first);
        if (settings.rounding == ROUND_TO_ODD)
            fuse_any(&pairs, ROUND_TO_ODD);
        else if (!fuse_quickly(&pairs))
            fuse_any(&pairs, ROUND_TO_NEAREST);
        for (int mab = 0; mab < L1B_MABS; mab++)
            memcpy(&results[MAB_PES * mab + first], &pairs.results[PAIR * mab], PAIR * sizeof *results);
    }
}

/* The host's only invalid sum is that of opposite infinities. */
KERNEL(add) {
    FOR_LANES (lane) {
        double sum = as_double(normal(in[0][lane])) + as_double(normal(in[1][lane]));
        out[0][lane] = blend(ones_if(isnan(sum)), DOUBLE_INFINITY, bits_of(sum) & ones_if(fabs(sum) >= DBL_MIN));
    }
}

Row *fused_doubles(Rows *rows, Row *x, Row *y, Row *z, Multipliers multipliers, Rounding rounding) {
    Settings settings = {multipliers, rounding};
    return x && y ? ROW_MAP(rows, fuse, &settings, x, y, z) : added_doubles(rows, NULL, z);
}

Row *added_doubles(Rows *rows, Row *x, Row *z) {
    return x || z ? ROW_MAP(rows, add, NULL, x, z) : NULL;
}
