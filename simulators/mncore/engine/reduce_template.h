/* Defines REDUCE_ELEMENTS of reduce_elements.h, for the integer types Element and Signed. With REAL, the host's
 * floating-point type of that width, it also adds ordinary numbers. */
#include "simulators/mncore/engine/lanes.h"
#include "simulators/mncore/engine/reduce_elements.h"

#define BITS ((int)(8 * sizeof(Element)))
#define ELEMENTS (RUN * 64 / BITS)

typedef Element __attribute__((may_alias)) Stored;

PER_LANE Element element_at(const uint64_t *run, int index) {
    return ((const Stored *)run)[index];
}

/* Orders sign and magnitude as a signed integer, with -0 below +0. */
PER_LANE Signed rank(Element number) {
    return (Signed)(number ^ (Element)(0 - (Element)((Signed)number < 0)) >> 1);
}

PER_LANE Element combined(Reducer reducer, Element a, Element b) {
    switch (reducer) {
    case REDUCE_MAX:
        return rank(b) > rank(a) ? b : a;
    case REDUCE_MIN:
        return rank(b) < rank(a) ? b : a;
    case REDUCE_IADD:
        return a + b;
    case REDUCE_BAND:
        return a & b;
    case REDUCE_BOR:
        return a | b;
    case REDUCE_AND:
        return (a != 0) & (b != 0);
    default:
        return (a | b) != 0;
    }
}

/* All but `iadd` leave an element that is combined with itself as it is, or make it 0 or 1. */
PER_LANE void fold(Reducer reducer, const uint64_t *const sources[], int source_count, Stored *results) {
    const uint64_t *first = sources[0];
    FOR_EACH (i, ELEMENTS)
        results[i] = combined(reducer, reducer == REDUCE_IADD ? 0 : element_at(first, i), element_at(first, i));
    for (int source = 1; source < source_count; source++) {
        const uint64_t *run = sources[source];
        FOR_EACH (i, ELEMENTS)
            results[i] = combined(reducer, results[i], element_at(run, i));
    }
}

#ifdef REAL
#define FORMAT format_of(BITS)
#define EXPONENT ((Element)FORMAT.top << FORMAT.fraction_bits)

typedef union Number {
    Element bits;
    REAL value;
} Number;

PER_LANE REAL value_of(Element bits) {
    return (Number){.bits = bits}.value;
}

PER_LANE REAL binade_of(Element bits) {
    return value_of(bits & EXPONENT);
}

/* To add a number of a fixed binade rounds to that binade's last place. A large one cuts off each input's high part,
 * and a small one rounds the rest to the guard bits. Both sums are exact, so only the last addition rounds.
 * Returns false if a largest input is near an end of the range. */
PER_LANE bool add_ordinary(const uint64_t *const sources[], int source_count, Stored *results) {
    const REAL least = value_of((Element)(2 * FORMAT.fraction_bits) << FORMAT.fraction_bits);
    const uint64_t *runs[L2B_L1BS];
    FOR_UNROLLED (source, source_count)
        runs[source] = sources[source];
    Element doubt = 0;
    FOR_EACH (i, ELEMENTS) {
        REAL binade = binade_of(element_at(runs[0], i));
        FOR_UNROLLED (other, source_count - 1) {
            REAL next = binade_of(element_at(runs[other + 1], i));
            binade = next > binade ? next : binade;
        }
        REAL large = binade * (REAL)(1.5 * 8 * L2B_L1BS), small = binade * (REAL)(1.5 / (1 << GUARD_BITS));
        REAL high = large, low = 0;
        FOR_UNROLLED (source, source_count) {
            REAL input = value_of(element_at(runs[source], i)), next = high + input;
            low += (input - (next - high) + small) - small;
            high = next;
        }
        Element sum = (Number){.value = (high - large) + low}.bits, counts = 0 - (Element)(binade != 0);
        results[i] = sum & counts;
        doubt |= (counts & (0 - (Element)(binade < least))) | (0 - (Element)((sum & EXPONENT) == EXPONENT));
    }
    return !doubt;
}

PER_LANE bool add(const Stage *stage, const uint64_t *const sources[], Stored *results) {
    if (stage->reduction.rounding != ROUND_TO_NEAREST)
        return false;
    switch (stage->source_count) {
    case 2:
        return add_ordinary(sources, 2, results);
    case 4:
        return add_ordinary(sources, 4, results);
    case 8:
        return add_ordinary(sources, 8, results);
    default:
        return false;
    }
}
#endif

KERNEL(reduce_run) {
    const Stage *stage = context;
    Stored *results = (Stored *)out[0];
#define FOLD(reducer)                                    \
    case reducer:                                        \
        fold(reducer, in, stage->source_count, results); \
        return;
    switch (stage->reduction.reducer) {
        FOLD(REDUCE_MAX)
        FOLD(REDUCE_MIN)
        FOLD(REDUCE_IADD)
        FOLD(REDUCE_BAND)
        FOLD(REDUCE_BOR)
        FOLD(REDUCE_AND)
        FOLD(REDUCE_OR)
    default:
#ifdef REAL
        if (add(stage, in, results))
            return;
#endif
        reduce_any_sum(stage, in, out);
    }
}

Kernel *const REDUCE_ELEMENTS = reduce_run;
