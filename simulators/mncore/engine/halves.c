#include "simulators/mncore/engine/fused.h"
#include "simulators/mncore/engine/singles.h"

#include <math.h>

enum { EXPONENT = 0x7e00, L1B_HALVES = 2 * L1B_WORDS };

typedef uint16_t __attribute__((may_alias)) Half;

/* These take the high half of a word. This only moves its fields, so the result is 2^96 times too small. */
PER_LANE uint32_t spread(uint32_t word) {
    return (uint32_t)((int32_t)word >> 2) & 0x9fffc000;
}

/* x is 0 if either is a zero. y's exponent is raised by 192, which makes up for both. To add 0 makes a zero positive.
 */
PER_LANE uint32_t finite_product(uint32_t x, uint32_t y) {
    return word_of(fmaf(as_single(spread(x)), as_single(spread(y) | 192 << 23), 0));
}

PER_LANE uint32_t any_product(uint32_t x, uint32_t y) {
    bool infinite = ((x >> 16 & EXPONENT) == EXPONENT) | ((y >> 16 & EXPONENT) == EXPONENT);
    return (infinite ? ((x ^ y) & SINGLE_SIGN) | SINGLE_INFINITY : finite_product(x, y)) & word_if(x >> 16 != 0);
}

PER_LANE uint16_t smaller(uint16_t a, uint16_t b) {
    return a < b ? a : b;
}

PER_LANE uint16_t larger(uint16_t a, uint16_t b) {
    return a > b ? a : b;
}

PER_LANE void multiply_words(bool finite, const Word *x, const Word *y, Word *of_high_halves, Word *of_low_halves) {
    FOR_EACH (i, L1B_WORDS) {
        of_high_halves[i] = finite ? finite_product(x[i], y[i]) : any_product(x[i], y[i]);
        of_low_halves[i] = finite ? finite_product(x[i] << 16, y[i] << 16) : any_product(x[i] << 16, y[i] << 16);
    }
}

KERNEL(multiply) {
    _Alignas(64) uint64_t x[L1B_PES], even[L1B_PES], odd[L1B_PES];
    const Half *x_halves = (const Half *)in[0], *y_halves = (const Half *)in[1];
    uint16_t largest = 0;
    FOR_EACH (i, L1B_HALVES) {
        uint16_t x_exponent = x_halves[i] & EXPONENT, y_exponent = y_halves[i] & EXPONENT;
        largest = larger(largest, larger(x_exponent, y_exponent));
        ((Half *)x)[i] = smaller(x_exponent, y_exponent) ? x_halves[i] : 0;
    }
    if (largest < EXPONENT)
        multiply_words(true, (Word *)x, (const Word *)in[1], (Word *)even, (Word *)odd);
    else
        multiply_words(false, (Word *)x, (const Word *)in[1], (Word *)even, (Word *)odd);
    uint64_t *high = out[0], *low = out[1];
    FOR_LANES (lane) {
        high[lane] = (even[lane] & ~low_bits(32)) | odd[lane] >> 32;
        low[lane] = even[lane] << 32 | (odd[lane] & low_bits(32));
    }
}

Bus multiplied_halves(Rows *rows, Row *x, Row *y) {
    Row *products[2];
    rows_map(rows, multiply, NULL, (Row *[]){x, y}, 2, products, 2);
    return (Bus){products[0], products[1]};
}
