#include "simulators/mncore/numbers.h"

#include <math.h>

Wide number_shift_right(Wide magnitude, int count, Rounding rounding) {
    if (count == 0)
        return magnitude;
    if (count >= 127)
        return rounding == ROUND_TO_ODD && magnitude != 0;
    Wide kept = magnitude >> count;
    Wide lost = magnitude - (kept << count);
    if (rounding == ROUND_TO_ODD)
        return kept | (lost != 0);
    return kept + (lost + (kept & 1) > (Wide)1 << (count - 1));
}

int number_highest_bit(Wide value) {
    Wide magnitude = value < 0 ? -value : value;
    uint64_t high = (uint64_t)(magnitude >> 64);
    return high ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll((uint64_t)magnitude);
}

uint64_t number_round(Wide value, int scale, Format format, Rounding rounding) {
    if (value == 0)
        return 0;
    Wide magnitude = value < 0 ? -value : value;
    int excess = number_highest_bit(value) - format.fraction_bits;
    uint64_t significand = excess > 0 ? number_shift_right(magnitude, excess, rounding) : magnitude << -excess;
    int carry = (int)(significand >> (format.fraction_bits + 1));
    Fields fields = {value < 0, scale + excess + carry + format.fraction_bits + format.bias,
                     significand & low_bits(format.fraction_bits)};
    if (fields.exponent <= 0)
        return 0;
    if (fields.exponent >= format.top)
        fields = (Fields){fields.negative, format.top, 0};
    return number_of_fields(fields, format);
}

double number_value(uint64_t number, Format format) {
    Fields fields = number_fields(number, format);
    double significand = (double)number_significand(fields, format);
    double magnitude = fields.exponent == format.top
                           ? INFINITY
                           : ldexp(significand, fields.exponent - format.bias - format.fraction_bits);
    return fields.negative ? -magnitude : magnitude;
}
