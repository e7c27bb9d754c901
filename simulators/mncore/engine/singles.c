#include "simulators/mncore/engine/fused.h"
#include "simulators/mncore/engine/lanes.h"

#include <math.h>

enum {
    REACH = 43,       /* An addend this many binades below the product is lost. */
    UNIT_POWER = -46, /* Of the product of the significands' lowest bits. */
    BIAS = 127,
    TOP = 255,
    WORDS = 2 * L1B_PES,
};

#define SIGN 0x80000000U
#define INFINITE 0x7f800000U

typedef uint32_t __attribute__((may_alias)) Word;

PER_LANE float as_single(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

PER_LANE uint32_t word_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

PER_LANE uint32_t word_if(bool condition) {
    return -(uint32_t)condition;
}

PER_LANE int32_t exponent_of(uint32_t number) {
    return (int32_t)(number << 1 >> 24);
}

/* The inputs, with +0 for those that do not count. */
typedef struct Terms {
    uint32_t x, y, z;
    uint32_t no_product; /* All ones or 0. */
    int32_t product_exponent;
    float change; /* What the multiplier adds to the product's magnitude, in its lowest unit. */
} Terms;

PER_LANE Terms terms_of(uint32_t x, uint32_t y, uint32_t z) {
    uint32_t no_product = word_if(exponent_of(x) == 0) | word_if(exponent_of(y) == 0);
    int32_t product_exponent = (exponent_of(x) + exponent_of(y) - BIAS) & (int32_t)~no_product;
    int32_t lost_exponent = product_exponent > REACH ? product_exponent - REACH : 0;
    lost_exponent = lost_exponent < TOP ? lost_exponent : TOP - 1;
    x &= ~no_product;
    y &= ~no_product;
    int inexact_bits = format_of(32).inexact_bits;
    int32_t omitted = (int32_t)((x & (uint32_t)low_bits(inexact_bits)) * (y & (uint32_t)low_bits(inexact_bits)));
    int32_t change = ((1 << (2 * inexact_bits - 2)) - omitted) & (int32_t)word_if(omitted != 0);
    return (Terms){x, y, z & word_if(exponent_of(z) > lost_exponent), no_product, product_exponent, (float)change};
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
    double product = x * y + without_fraction(x) * without_fraction(y) * (terms.change * 0x1p-46F);
    uint32_t finite = rounded(sum_to_odd(product, as_single(terms.z)), rounding);

    uint32_t infinite_product = word_if(exponent_of(terms.x) == TOP) | word_if(exponent_of(terms.y) == TOP);
    uint32_t infinite_addend = word_if(exponent_of(terms.z) == TOP), infinite = infinite_product | infinite_addend;
    uint32_t sign = ((terms.x ^ terms.y) | ~infinite_product) & (terms.z | ~infinite_addend) & SIGN;
    return ((sign | INFINITE) & infinite) | (finite & ~infinite);
}

/* Two loops, since the processor overlaps few iterations of a long one. */
PER_LANE bool fuse_quickly(const Word *x, const Word *y, const Word *z, Word *results) {
    float products[WORDS], rests[WORDS], addends[WORDS];
    uint32_t doubt = 0;
    FOR_EACH (i, WORDS) {
        Terms terms = terms_of(x[i], y[i], z[i]);
        uint32_t unit =
            ((x[i] ^ y[i]) & SIGN) | ((uint32_t)(terms.product_exponent + UNIT_POWER) << 23 & ~terms.no_product);
        products[i] = as_single(terms.x) * as_single(terms.y);
        rests[i] = fmaf(terms.change, as_single(unit), fmaf(as_single(terms.x), as_single(terms.y), -products[i]));
        addends[i] = as_single(terms.z);
        doubt |= word_if(terms.product_exponent + UNIT_POWER <= 1) & ~terms.no_product;
    }
    FOR_EACH (i, WORDS) {
        float sum = products[i] + addends[i], error = SUM_ERROR(products[i], addends[i], sum), rest = error + rests[i];
        uint32_t may_tie = word_if(word_of(rest) << (9 + TIE_BITS) == 0) & word_if(error != 0) & word_if(rests[i] != 0);
        results[i] = word_of(sum + rest);
        doubt |= may_tie | word_if((results[i] & INFINITE) == INFINITE);
    }
    return !doubt;
}

PER_LANE void fuse_any(const Word *x, const Word *y, const Word *z, Word *results, Rounding rounding) {
    FOR_EACH (i, WORDS)
        results[i] = fused_any(terms_of(x[i], y[i], z[i]), rounding);
}

KERNEL(fuse) {
    const Word *x = (const Word *)in[0], *y = (const Word *)in[1], *z = (const Word *)in[2];
    Word *results = (Word *)out[0];
    if (*(const Rounding *)context == ROUND_TO_ODD)
        fuse_any(x, y, z, results, ROUND_TO_ODD);
    else if (!fuse_quickly(x, y, z, results))
        fuse_any(x, y, z, results, ROUND_TO_NEAREST);
}

PER_LANE uint32_t normal(uint32_t number) {
    uint32_t exponent = number & INFINITE;
    return number & word_if(exponent != 0) & ~((uint32_t)low_bits(23) & word_if(exponent == INFINITE));
}

/* The host's only invalid sum is that of opposite infinities. */
KERNEL(add) {
    const Word *x = (const Word *)in[0], *z = (const Word *)in[1];
    Word *results = (Word *)out[0];
    FOR_EACH (i, WORDS) {
        float sum = as_single(normal(x[i])) + as_single(normal(z[i]));
        results[i] = (INFINITE & word_if(isnan(sum))) | (word_of(sum) & word_if(fabsf(sum) >= FLT_MIN));
    }
}

Row *fused_singles(Rows *rows, Row *x, Row *y, Row *z, Rounding rounding) {
    return x && y ? ROW_MAP(rows, fuse, &rounding, x, y, z) : added_singles(rows, NULL, z);
}

Row *added_singles(Rows *rows, Row *x, Row *z) {
    return x || z ? ROW_MAP(rows, add, NULL, x, z) : NULL;
}
