#include "backends/mncore/code/select/pairs.h"

PePair pe_pair_of(PeBuilder b, long double value) {
    return (PePair){pe_real(b, (double)value), pe_real(b, (double)(value - (double)value))};
}

PePair pe_ordered_sum(PeBuilder b, PeRef larger, PeRef smaller) {
    PeRef high = pe_add(b, larger, smaller);
    return (PePair){high, pe_add(b, pe_add(b, larger, -high), smaller)};
}

PePair pe_exact_sum(PeBuilder b, PeRef x, PeRef y) {
    PeRef high = pe_add(b, x, y), y_share = pe_add(b, high, -x);
    PeRef x_error = pe_add(b, x, -pe_add(b, high, -y_share));
    return (PePair){high, pe_add(b, x_error, pe_add(b, y, -y_share))};
}

PePair pe_pair_plus(PeBuilder b, PePair x, PeRef small) {
    return (PePair){x.high, x.low && small ? pe_add(b, x.low, small) : x.low ? x.low : small};
}

PePair pe_pair_product(PeBuilder b, PePair x, PePair y) {
    PeRef high = pe_multiply(b, x.high, y.high), low = pe_fma(b, x.high, y.high, -high);
    if (x.low)
        low = pe_fma(b, x.low, y.high, low);
    return (PePair){high, y.low ? pe_fma(b, x.high, y.low, low) : low};
}

PeRef pe_pair_value(PeBuilder b, PePair x) {
    return x.low ? pe_add(b, x.high, x.low) : x.high;
}
