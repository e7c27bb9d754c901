#include "simulators/mncore/engine/singles.h"

#include "simulators/mncore/engine/fused.h"

#include <math.h>

enum {
    REACH = 43, /* An addend this many binades below the product is lost. */
    BIAS = 127,
    TOP = 255,
};

/* The product of the significands' lowest bits. */
#define UNIT 0x1p-46F

PER_LANE int32_t exponent_of(uint32_t number) {
    return (int32_t)(number << 1 >> 24);
}

/* What the multiplier adds to the product's magnitude, in its lowest unit. */
PER_LANE float change_of(uint32_t x, uint32_t y) {
    int inexact_bits = format_of(32).inexact_bits;
    int32_t omitted = (int32_t)((x & (uint32_t)low_bits(inexact_bits)) * (y & (uint32_t)low_bits(inexact_bits)));
    return (float)(((1 << (2 * inexact_bits - 2)) - omitted) & (int32_t)word_if(omitted != 0));
}

/* The inputs, with +0 for those that do not count. */
typedef struct Terms {
    uint32_t x, y, z;
} Terms;

PER_LANE Terms terms_of(uint32_t x, uint32_t y, uint32_t z) {
    uint32_t has_product = word_if(exponent_of(x) != 0) & word_if(exponent_of(y) != 0);
    int32_t product_exponent = (exponent_of(x) + exponent_of(y) - BIAS) & (int32_t)has_product;
    int32_t lost_exponent = product_exponent > REACH ? product_exponent - REACH : 0;
    lost_exponent = lost_exponent < TOP ? lost_exponent : TOP - 1;
    return (Terms){x & has_product, y & has_product, z & word_if(exponent_of(z) > lost_exponent)};
}

/* The host would round what is just below the range as a denormal. */
PER_LANE uint32_t rounded(double x, Rounding rounding) {
    if (rounding == ROUND_TO_ODD)
        x = as_double((bits_of(x) | ((bits_of(x) & low_bits(29)) + low_bits(29))) & ~low_bits(29));
    return word_of((float)as_double(bits_of(x) & ones_if(fabs(x) >= 0x1.ffffffp-127)));
}

/* A double holds the product exactly, whatever its size. */
PER_LANE uint32_t fused_any(Terms terms, Rounding rounding) {
    double x = as_single(terms.x), y = as_single(terms.y);
    double product = x * y + without_fraction(x) * without_fraction(y) * (change_of(terms.x, terms.y) * UNIT);
    uint32_t finite = rounded(sum_to_odd(product, as_single(terms.z)), rounding);

    uint32_t infinite_product = word_if(exponent_of(terms.x) == TOP) | word_if(exponent_of(terms.y) == TOP);
    uint32_t infinite_addend = word_if(exponent_of(terms.z) == TOP), infinite = infinite_product | infinite_addend;
    uint32_t sign = ((terms.x ^ terms.y) | ~infinite_product) & (terms.z | ~infinite_addend) & SINGLE_SIGN;
    return ((sign | SINGLE_INFINITY) & infinite) | (finite & ~infinite);
}

/* The true products, each as a sum of two singles. A scale is the product of the factors' binades. They have a loop of
 * their own, since the processor overlaps few iterations of a long one. */
typedef struct Products {
    float high[L1B_WORDS], low[L1B_WORDS], scales[L1B_WORDS];
} Products;

PER_LANE void multiply(const Word *x, const Word *y, Products *products) {
    FOR_EACH (i, L1B_WORDS) {
        float scale = as_single(x[i] & SINGLE_INFINITY) * as_single(y[i] & SINGLE_INFINITY);
        float a = as_single(x[i]), b = as_single(y[i] & word_if(scale != 0));
        products->high[i] = a * b;
        products->low[i] = fmaf(a, b, -(a * b));
        products->scales[i] = scale;
    }
}

/* Keeps track of the least size that is not 0. */
PER_LANE uint32_t lowered(uint32_t least, float size) {
    return word_of(size) - 1 < least ? word_of(size) - 1 : least;
}

/* The multiplier's change is at most 705 units, and a lost addend 16, so they seldom show. This rounds the true sum
 * with a margin of 768 on either side, and fails if the two differ. The sum's share of the margin covers the rounding
 * of `rest`. A product that fits a single is not changed, and needs no margin. */
PER_LANE bool add_within_margin(const Products *products, const Word *z, Word *results) {
    const float width = 3 * UNIT;
    uint32_t doubt = 0, least = UINT32_MAX;
    FOR_EACH (i, L1B_WORDS) {
        float addend = as_single(z[i]), sum = products->high[i] + addend;
        float rest = SUM_ERROR(products->high[i], addend, sum) + products->low[i];
        float size = fmaf(products->scales[i], 256, fabsf(sum));
        float margin = as_single(word_of(size) & word_if(products->low[i] != 0));
        float above = sum + fmaf(margin, width, rest), below = sum + fmaf(margin, -width, rest);
        results[i] = word_of(above);
        doubt |= word_if(above != below);
        least = lowered(least, size);
    }
    return !doubt && least >= word_of(0x1p-52F);
}

/* For sums that cancel or tie. */
PER_LANE bool add_with_change(const Products *products, const Word *x, const Word *y, const Word *z, Word *results) {
    const float reach = as_single((uint32_t)(BIAS + REACH - 1) << 23);
    float rests[L1B_WORDS], addends[L1B_WORDS];
    uint32_t doubt = 0, least = UINT32_MAX;
    FOR_EACH (i, L1B_WORDS) {
        float scale = products->scales[i], addend_size = fabsf(as_single(z[i]));
        rests[i] = fmaf(change_of(x[i], y[i]), as_single(word_of(scale * UNIT) | ((x[i] ^ y[i]) & SINGLE_SIGN)),
                        products->low[i]);
        addends[i] = as_single(z[i] & ~word_if(addend_size * reach < scale));
        least = lowered(lowered(least, scale), addend_size);
    }
    FOR_EACH (i, L1B_WORDS) {
        float sum = products->high[i] + addends[i], error = SUM_ERROR(products->high[i], addends[i], sum);
        float rest = error + rests[i];
        uint32_t may_tie = word_if(word_of(rest) << (9 + TIE_BITS) == 0) & word_if(error != 0) & word_if(rests[i] != 0);
        results[i] = word_of(sum + rest);
        doubt |= may_tie | word_if((results[i] & SINGLE_INFINITY) == SINGLE_INFINITY);
    }
    return !doubt && least >= word_of(0x1p-78F);
}

PER_LANE void fuse_any(const Word *x, const Word *y, const Word *z, Word *results, Rounding rounding) {
    FOR_EACH (i, L1B_WORDS)
        results[i] = fused_any(terms_of(x[i], y[i], z[i]), rounding);
}

KERNEL(fuse) {
    const Word *x = (const Word *)in[0], *y = (const Word *)in[1], *z = (const Word *)in[2];
    Word *results = (Word *)out[0];
    if (*(const Rounding *)context == ROUND_TO_ODD) {
        fuse_any(x, y, z, results, ROUND_TO_ODD);
        return;
    }
    Products products;
    multiply(x, y, &products);
    if (!add_within_margin(&products, z, results) && !add_with_change(&products, x, y, z, results))
        fuse_any(x, y, z, results, ROUND_TO_NEAREST);
}

PER_LANE uint32_t normal(uint32_t number) {
    uint32_t exponent = number & SINGLE_INFINITY;
    return number & word_if(exponent != 0) & ~((uint32_t)low_bits(23) & word_if(exponent == SINGLE_INFINITY));
}

/* The host's only invalid sum is that of opposite infinities. */
KERNEL(add) {
    const Word *x = (const Word *)in[0], *z = (const Word *)in[1];
    Word *results = (Word *)out[0];
    FOR_EACH (i, L1B_WORDS) {
        float sum = as_single(normal(x[i])) + as_single(normal(z[i]));
        results[i] = (SINGLE_INFINITY & word_if(isnan(sum))) | (word_of(sum) & word_if(fabsf(sum) >= FLT_MIN));
    }
}

Row *fused_singles(Rows *rows, Row *x, Row *y, Row *z, Rounding rounding) {
    return x && y ? ROW_MAP(rows, fuse, &rounding, x, y, z) : added_singles(rows, NULL, z);
}

Row *added_singles(Rows *rows, Row *x, Row *z) {
    return x || z ? ROW_MAP(rows, add, NULL, x, z) : NULL;
}
