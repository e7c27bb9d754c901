#include "simulators/mncore/engine/conversions.h"

#include "simulators/mncore/engine/lanes.h"

KERNEL(flip) {
    uint64_t signs = *(const uint64_t *)context;
    FOR_LANES (lane)
        out[0][lane] = in[0][lane] ^ signs;
}

Bus bus_negated(Rows *rows, Bus bus, int bits, int long_words) {
    uint64_t signs = in_all_elements((uint64_t)1 << (bits - 1), bits);
    return (Bus){ROW_MAP(rows, flip, &signs, bus.high), long_words == 2 ? ROW_MAP(rows, flip, &signs, bus.low) : NULL};
}

PER_LANE uint64_t word_widened(uint64_t word, int bits) {
    if (bits == 32)
        return widened(word, format_of(32), format_of(64));
    return widened(word >> 16, format_of(16), format_of(32)) << 32 |
           widened(word & low_bits(16), format_of(16), format_of(32));
}

PER_LANE uint64_t long_word_narrowed(uint64_t long_word, int bits) {
    if (bits == 64)
        return narrowed(long_word, format_of(64), format_of(32), ROUND_TO_NEAREST);
    return narrowed(long_word >> 32, format_of(32), format_of(16), ROUND_TO_NEAREST) << 16 |
           narrowed(long_word & low_bits(32), format_of(32), format_of(16), ROUND_TO_NEAREST);
}

PER_LANE void widen_lanes(int bits, const uint64_t *const in[], uint64_t *const out[]) {
    FOR_LANES (lane) {
        out[0][lane] = word_widened(in[0][lane] >> 32, bits);
        out[1][lane] = word_widened(in[0][lane] & low_bits(32), bits);
    }
}

PER_LANE void narrow_lanes(int bits, const uint64_t *const in[], uint64_t *const out[]) {
    FOR_LANES (lane)
        out[0][lane] = long_word_narrowed(in[0][lane], bits) << 32 | long_word_narrowed(in[1][lane], bits);
}

KERNEL(widen) {
    if (*(const int *)context == 32)
        widen_lanes(32, in, out);
    else
        widen_lanes(16, in, out);
}

KERNEL(narrow) {
    if (*(const int *)context == 64)
        narrow_lanes(64, in, out);
    else
        narrow_lanes(32, in, out);
}

Bus bus_widened(Rows *rows, Row *row, int bits) {
    Row *wide[2];
    rows_map(rows, widen, &bits, &row, 1, wide, 2);
    return (Bus){wide[0], wide[1]};
}

Row *bus_narrowed(Rows *rows, Bus bus, int bits) {
    return ROW_MAP(rows, narrow, &bits, bus.high, bus.low);
}
