/* The machine's floating-point formats. They have no denormals and no NaN: an exponent of 0 is zero, and one of all
 * ones is infinity, whatever the fraction. */
#ifndef ACCC_SIMULATORS_MNCORE_NUMBERS_H
#define ACCC_SIMULATORS_MNCORE_NUMBERS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Format {
    int bits;
    int fraction_bits;
    int top; /* The exponent of infinity. */
    int bias;
    int inexact_bits; /* The multiplier leaves out the product of this many low bits of its factors. */
} Format;

static inline Format format_of(int bits) {
    switch (bits) {
    case 64:
        return (Format){64, 52, 2047, 1023, 16};
    case 32:
        return (Format){32, 23, 255, 127, 5};
    default:
        return (Format){16, 9, 63, 31, 0};
    }
}

static inline uint64_t low_bits(int count) {
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

/* Element 0 is at the high end. */
static inline uint64_t element_of(uint64_t long_word, int index, int bits) {
    return long_word >> (64 - bits * (index + 1)) & low_bits(bits);
}

static inline uint64_t as_element(uint64_t value, int index, int bits) {
    return value << (64 - bits * (index + 1));
}

/* A long word with `value` in every element. */
static inline uint64_t in_all_elements(uint64_t value, int bits) {
    return (value & low_bits(bits)) * (UINT64_MAX / low_bits(bits));
}

typedef struct Fields {
    bool negative;
    int exponent;
    uint64_t fraction;
} Fields;

static inline Fields number_fields(uint64_t number, Format format) {
    return (Fields){number >> (format.bits - 1) & 1, (int)(number >> format.fraction_bits) & format.top,
                    number & low_bits(format.fraction_bits)};
}

static inline uint64_t number_of_fields(Fields fields, Format format) {
    return (uint64_t)fields.negative << (format.bits - 1) | (uint64_t)fields.exponent << format.fraction_bits |
           fields.fraction;
}

/* With the hidden bit. */
static inline uint64_t number_significand(Fields fields, Format format) {
    return fields.exponent == 0 ? 0 : fields.fraction | (uint64_t)1 << format.fraction_bits;
}

/* The machine rounds once, even to a narrower format. To round to odd first, and then narrow, gives the same. */
typedef enum Rounding { ROUND_TO_NEAREST, ROUND_TO_ODD } Rounding;

__extension__ typedef __int128 Wide;

/* `magnitude` is not negative, and `count` may be any number that is not. */
Wide number_shift_right(Wide magnitude, int count, Rounding rounding);

/* Of the magnitude, which is not 0. */
int number_highest_bit(Wide value);

/* Rounds value * 2^scale. Zero is always +0. */
uint64_t number_round(Wide value, int scale, Format format, Rounding rounding);

double number_value(uint64_t number, Format format);

#endif
