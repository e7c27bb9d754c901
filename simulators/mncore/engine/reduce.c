#include "simulators/mncore/engine/reduce.h"

#include "simulators/mncore/engine/lanes.h"

enum { GUARD_BITS = 3, LONGEST_SHIFT = 60 };

/* One element of each long word of a stage's sources. */
typedef struct Stage {
    const uint64_t *const *sources;
    int source_count;
    int shift; /* Right, which brings the element to the low end. */
} Stage;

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

PER_LANE void add_floats(Stage stage, Format format, Rounding rounding, uint64_t results[RUN]) {
    int64_t largest[RUN], common[RUN], sums[RUN];
    FOR_EACH (lane, RUN)
        largest[lane] = size_of(element_at(stage.sources[0] + lane, stage.shift, format.bits), format);
    for (int i = 1; i < stage.source_count; i++)
        FOR_EACH (lane, RUN) {
            int64_t size = size_of(element_at(stage.sources[i] + lane, stage.shift, format.bits), format);
            largest[lane] = (int64_t)blend(ones_if(size > largest[lane]), size, largest[lane]);
        }
    FOR_EACH (lane, RUN) {
        common[lane] = (int64_t)((uint64_t)largest[lane] >> 1);
        sums[lane] = aligned(element_at(stage.sources[0] + lane, stage.shift, format.bits), common[lane], format);
    }
    for (int i = 1; i < stage.source_count; i++)
        FOR_EACH (lane, RUN)
            sums[lane] += aligned(element_at(stage.sources[i] + lane, stage.shift, format.bits), common[lane], format);
    FOR_EACH (lane, RUN) {
        int64_t power = common[lane] - format.bias - format.fraction_bits - GUARD_BITS;
        uint64_t sum = blend(ones_if(common[lane] == format.top), DOUBLE_INFINITY | ~(uint64_t)largest[lane] << 63,
                             double_scaled(bits_of(nearest_double(sums[lane])), power));
        results[lane] = format.bits == 64 ? sum : narrowed(sum, format_of(64), format, rounding);
    }
}

/* Orders sign and magnitude as a signed integer, with -0 below +0. */
PER_LANE int64_t rank(uint64_t number, int bits) {
    uint64_t high = number << (64 - bits);
    return (int64_t)(high ^ ones_if((int64_t)high < 0) >> 1);
}

PER_LANE uint64_t combined(Reducer reducer, int bits, uint64_t a, uint64_t b) {
    switch (reducer) {
    case REDUCE_MAX:
        return blend(ones_if(rank(b, bits) > rank(a, bits)), b, a);
    case REDUCE_MIN:
        return blend(ones_if(rank(b, bits) < rank(a, bits)), b, a);
    case REDUCE_IADD:
        return (a + b) & low_bits(bits);
    case REDUCE_BAND:
        return a & b;
    case REDUCE_BOR:
        return a | b;
    case REDUCE_AND:
        return ones_if(a != 0) & ones_if(b != 0) & 1;
    default:
        return ones_if((a | b) != 0) & 1;
    }
}

/* All but `iadd` leave an element that is combined with itself as it is, or make it 0 or 1. */
PER_LANE void fold(Stage stage, Reducer reducer, int bits, uint64_t results[RUN]) {
    FOR_EACH (lane, RUN)
        results[lane] = reducer == REDUCE_IADD ? 0 : element_at(stage.sources[0] + lane, stage.shift, bits);
    for (int i = 0; i < stage.source_count; i++)
        FOR_EACH (lane, RUN)
            results[lane] =
                combined(reducer, bits, results[lane], element_at(stage.sources[i] + lane, stage.shift, bits));
}

PER_LANE void reduce_element(Stage stage, Reduction reduction, uint64_t results[RUN]) {
#define FOLD(reducer)                                  \
    case reducer:                                      \
        fold(stage, reducer, reduction.bits, results); \
        break;
    switch (reduction.reducer) {
        FOLD(REDUCE_MAX)
        FOLD(REDUCE_MIN)
        FOLD(REDUCE_IADD)
        FOLD(REDUCE_BAND)
        FOLD(REDUCE_BOR)
        FOLD(REDUCE_AND)
        FOLD(REDUCE_OR)
    default:
        if (reduction.bits == 64)
            add_floats(stage, format_of(64), ROUND_TO_NEAREST, results);
        else if (reduction.bits == 32)
            add_floats(stage, format_of(32), reduction.rounding, results);
        else
            add_floats(stage, format_of(16), reduction.rounding, results);
    }
}

typedef struct Work {
    Reduction reduction;
    int source_count;
} Work;

KERNEL(reduce_run) {
    const Work *work = context;
    int bits = work->reduction.bits;
    for (int shift = 0; shift < 64; shift += bits) {
        uint64_t results[RUN];
        reduce_element((Stage){in, work->source_count, shift}, work->reduction, results);
        FOR_EACH (lane, RUN)
            out[0][lane] = shift ? out[0][lane] | results[lane] << shift : results[lane];
    }
}

void reduce_stage(Reduction reduction, const uint64_t *const sources[], int source_count, uint64_t out[RUN]) {
    reduce_run(&(Work){reduction, source_count}, sources, &out);
}
