#include "simulators/mncore/engine/reduce.h"

#include "simulators/mncore/engine/lanes.h"
#include "simulators/mncore/engine/reduce_elements.h"

enum { LONGEST_SHIFT = 60 };

/* One element of each long word of a stage's sources. */
typedef struct Addends {
    const uint64_t *const *sources;
    int source_count;
    int shift; /* Right, which brings the element to the low end. */
} Addends;

PER_LANE uint64_t element_at(const uint64_t *source, int shift, int bits) {
    return *source >> shift & low_bits(bits);
}

PER_LANE int64_t exponent_of(uint64_t number, Format format) {
    return (int64_t)(number >> format.fraction_bits & format.top);
}

/* The signed significand with its guard bits, rounded to nearest at the exponent `common`. */
PER_LANE int64_t aligned(uint64_t number, int64_t common, Format format) {
    int64_t exponent = exponent_of(number, format);
    uint64_t shift = blend(ones_if(common - exponent > LONGEST_SHIFT), LONGEST_SHIFT, common - exponent);
    uint64_t significand = ((number & low_bits(format.fraction_bits)) | (uint64_t)1 << format.fraction_bits)
                           << GUARD_BITS;
    uint64_t halves = 2 * significand >> shift, inexact = ones_if(halves << shift != 2 * significand);
    uint64_t magnitude = (halves + ((inexact | halves >> 1) & 1)) >> 1 & ones_if(exponent > 0);
    uint64_t negative = -(number >> (format.bits - 1));
    return (int64_t)((magnitude ^ negative) - negative);
}

/* Each half of the integer is exact as a double, so only their sum rounds. A cast would not vectorise. */
PER_LANE double nearest_double(int64_t integer) {
    uint64_t biased = (uint64_t)integer ^ SIGN_BIT;
    return (as_double(bits_of(0x1p84) | biased >> 32) - (0x1p84 + 0x1p63 + 0x1p52)) +
           as_double(bits_of(0x1p52) | (biased & low_bits(32)));
}

/* The exponent, and below it a 1 if the number is positive: the sum of opposite infinities is. */
PER_LANE int64_t size_of(uint64_t number, Format format) {
    return 2 * exponent_of(number, format) + (int64_t)(~number >> (format.bits - 1) & 1);
}

PER_LANE void add_floats(Addends addends, Format format, Rounding rounding, uint64_t results[RUN]) {
    int64_t largest[RUN], common[RUN], sums[RUN];
    FOR_EACH (lane, RUN)
        largest[lane] = size_of(element_at(addends.sources[0] + lane, addends.shift, format.bits), format);
    for (int i = 1; i < addends.source_count; i++)
        FOR_EACH (lane, RUN) {
            int64_t size = size_of(element_at(addends.sources[i] + lane, addends.shift, format.bits), format);
            largest[lane] = (int64_t)blend(ones_if(size > largest[lane]), size, largest[lane]);
        }
    FOR_EACH (lane, RUN) {
        common[lane] = (int64_t)((uint64_t)largest[lane] >> 1);
        sums[lane] = aligned(element_at(addends.sources[0] + lane, addends.shift, format.bits), common[lane], format);
    }
    for (int i = 1; i < addends.source_count; i++)
        FOR_EACH (lane, RUN)
            sums[lane] +=
                aligned(element_at(addends.sources[i] + lane, addends.shift, format.bits), common[lane], format);
    FOR_EACH (lane, RUN) {
        int64_t power = common[lane] - format.bias - format.fraction_bits - GUARD_BITS;
        uint64_t sum = blend(ones_if(common[lane] == format.top), DOUBLE_INFINITY | ~(uint64_t)largest[lane] << 63,
                             double_scaled(bits_of(nearest_double(sums[lane])), power));
        results[lane] = format.bits == 64 ? sum : narrowed(sum, format_of(64), format, rounding);
    }
}

KERNEL(add_any) {
    const Stage *stage = context;
    int bits = stage->reduction.bits;
    for (int shift = 0; shift < 64; shift += bits) {
        Addends addends = {in, stage->source_count, shift};
        uint64_t results[RUN];
        if (bits == 64)
            add_floats(addends, format_of(64), ROUND_TO_NEAREST, results);
        else if (bits == 32)
            add_floats(addends, format_of(32), stage->reduction.rounding, results);
        else
            add_floats(addends, format_of(16), stage->reduction.rounding, results);
        FOR_EACH (lane, RUN)
            out[0][lane] = shift ? out[0][lane] | results[lane] << shift : results[lane];
    }
}

Kernel *const reduce_any_sum = add_any;

void reduce_stage(Reduction reduction, const uint64_t *const sources[], int source_count, uint64_t out[RUN]) {
    Kernel *kernel = reduction.bits == 64   ? reduce_elements_64
                     : reduction.bits == 32 ? reduce_elements_32
                                            : reduce_elements_16;
    kernel(&(Stage){reduction, source_count}, sources, &out);
}
