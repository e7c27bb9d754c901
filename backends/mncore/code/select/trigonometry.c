#include "backends/mncore/code/select/trigonometry.h"

#include "backends/mncore/code/select/conversions.h"
#include "backends/mncore/code/select/pairs.h"
#include "backends/mncore/code/select/polynomials.h"
#include "backends/mncore/code/select/quotients.h"

#include <math.h>

/* The first two have 37 bits, with which the machine's products are exact. */
static const double half_pi_parts[] = {0x1.921fb5444p0, 0x1.68c234c4cp-39, 0x1.98a2e03707345p-77};

static const double largest_angle = 0x1p45;

/* An angle as whole quarter turns and a rest. */
typedef struct Turned {
    PeRef quarters; /* In the low bits. */
    PeRef sine, cosine;
    PeRef is_too_large;
} Turned;

static long double sine_ratio(int k) {
    return -1.0L / ((2 * k + 2) * (2 * k + 3));
}

/* (sin r - r) / r^3 */
static long double sine_tail(long double square) {
    return pe_power_series(square, -1 / 6.0L, sine_ratio);
}

static long double cosine_ratio(int k) {
    return -1.0L / ((2 * k + 1) * (2 * k + 2));
}

/* (cos r - 1) / r^2 */
static long double cosine_tail(long double square) {
    return pe_power_series(square, -0.5L, cosine_ratio);
}

static PePair less_quarter_turns(PeBuilder b, PeRef x, PeRef k) {
    PeRef rest = pe_fma(b, k, pe_real(b, -half_pi_parts[0]), x);
    if (b.is_for_float)
        return (PePair){pe_fma(b, k, pe_real(b, -half_pi_parts[2]), pe_fma(b, k, pe_real(b, -half_pi_parts[1]), rest)),
                        0};
    PePair second = pe_pair_product(b, (PePair){k, 0}, (PePair){pe_real(b, -half_pi_parts[1]), 0});
    PePair sum = pe_pair_plus(b, pe_exact_sum(b, rest, second.high), second.low);
    return pe_ordered_sum(b, sum.high, pe_fma(b, k, pe_real(b, -half_pi_parts[2]), sum.low));
}

static Turned turn(PeBuilder b, PeRef x) {
    static const PeCurve sine = {sine_tail, 0, 0.625, 7, 4}, cosine = {cosine_tail, 0, 0.625, 7, 4};
    PeRef rounded = pe_fma(b, x, pe_real(b, M_2_PI), pe_real(b, PE_ROUNDER));
    PePair r = less_quarter_turns(b, x, pe_plus(b, rounded, -PE_ROUNDER));
    PeRef square = pe_multiply(b, r.high, r.high), cube = pe_multiply(b, square, r.high);
    PeRef odd = pe_polynomial(b, &sine, square), even = pe_polynomial(b, &cosine, square);
    Turned turned = {.quarters = rounded,
                     .is_too_large = pe_at_least(b, pe_magnitude(b, x), pe_real(b, largest_angle))};
    if (r.low) {
        turned.sine = pe_add(b, r.high, pe_fma(b, cube, odd, r.low));
        turned.cosine = pe_plus(b, pe_fma(b, square, even, -pe_multiply(b, r.high, r.low)), 1);
    } else {
        turned.sine = pe_fma(b, cube, odd, r.high);
        turned.cosine = pe_fma(b, square, even, pe_real(b, 1));
    }
    return turned;
}

static PeRef is_even(PeBuilder b, PeRef integer) {
    return pe_test(b, OP_ARE_DISJOINT, integer, pe_cell(b.graph, 1));
}

static PeRef sine_of_turned(PeBuilder b, Turned turned) {
    PeRef half_turn = pe_with_cell(b, OP_SHIFT_LEFT, turned.quarters, PE_CELL_BITS - 2);
    PeRef size = pe_choose(b, is_even(b, turned.quarters), turned.sine, turned.cosine);
    return pe_nan_if(b, turned.is_too_large, pe_flip_sign(b, size, half_turn));
}

PeRef pe_sin(PeBuilder b, PeRef x) {
    return sine_of_turned(b, turn(b, x));
}

PeRef pe_cos(PeBuilder b, PeRef x) {
    Turned turned = turn(b, x);
    turned.quarters = pe_with_cell(b, OP_ADD, turned.quarters, 1);
    return sine_of_turned(b, turned);
}

PeRef pe_tan(PeBuilder b, PeRef x) {
    Turned turned = turn(b, x);
    PeRef even = is_even(b, turned.quarters);
    PeRef above = pe_choose(b, even, turned.sine, -turned.cosine),
          below = pe_choose(b, even, turned.cosine, turned.sine);
    return pe_nan_if(b, turned.is_too_large, pe_divide(b, above, below));
}

static long double arctangent_ratio(int k) {
    return -(2 * k + 1) / (2.0L * k + 3);
}

/* (atan z - z) / z^3 */
static long double arctangent_tail(long double square) {
    return pe_power_series(square, -1 / 3.0L, arctangent_ratio);
}

/* An angle as whole eighths of a turn and a rest. */
typedef struct Angle {
    PeRef eighths, rest;
} Angle;

/* Of the point (large, small), which lies in the first octant. */
static Angle angle_in_octant(PeBuilder b, PeRef small, PeRef large) {
    static const PeCurve tail = {arctangent_tail, 0, 0.1716, 11, 6};
    const double tangent_of_sixteenth = M_SQRT2 - 1;
    PeScale scale = pe_scale_for(b, large);
    PeRef instead_of_infinity = pe_real(b, 0x1p1000);
    small = pe_min(b, pe_multiply(b, small, scale.down), instead_of_infinity);
    large = pe_min(b, pe_multiply(b, large, scale.down), instead_of_infinity);
    PeRef is_steep = pe_not(b, pe_at_least(b, pe_times(b, large, tangent_of_sixteenth), small));
    PeRef z = pe_divide(b, pe_add(b, small, -pe_zero_unless(b, is_steep, large)),
                        pe_add(b, large, pe_zero_unless(b, is_steep, small)));
    PeRef square = pe_multiply(b, z, z);
    return (Angle){pe_zero_unless(b, is_steep, pe_real(b, 1)),
                   pe_fma(b, pe_multiply(b, z, square), pe_polynomial(b, &tail, square), z)};
}

/* Where `truth` holds, so many eighths less the angle. */
static Angle mirrored_if(PeBuilder b, PeRef truth, double eighths, Angle angle) {
    return (Angle){pe_choose(b, truth, pe_plus(b, -angle.eighths, eighths), angle.eighths),
                   pe_negate_if(b, truth, angle.rest)};
}

PeRef pe_atan2(PeBuilder b, PeRef y, PeRef x) {
    PeRef width = pe_magnitude(b, x), height = pe_magnitude(b, y);
    Angle angle = angle_in_octant(b, pe_min(b, width, height), pe_max(b, width, height));
    angle = mirrored_if(b, pe_not(b, pe_at_least(b, width, height)), 2, angle);
    angle = mirrored_if(b, pe_has_sign(b, x), 4, angle);
    PePair eighth = pe_pair_of(b, M_PI_4l);
    return pe_flip_sign(b, pe_fma(b, angle.eighths, eighth.high, pe_fma(b, angle.eighths, eighth.low, angle.rest)), y);
}

PeRef pe_atan(PeBuilder b, PeRef x) {
    return pe_atan2(b, x, pe_real(b, 1));
}

static PeRef other_side_squared(PeBuilder b, PeRef x) {
    return pe_multiply(b, pe_plus(b, -x, 1), pe_plus(b, x, 1));
}

PeRef pe_asin(PeBuilder b, PeRef x) {
    PeRef square = other_side_squared(b, x);
    return pe_nan_if(b, pe_is_below(b, square, 0), pe_atan2(b, x, pe_sqrt(b, square)));
}

PeRef pe_acos(PeBuilder b, PeRef x) {
    PeRef square = other_side_squared(b, x);
    return pe_nan_if(b, pe_is_below(b, square, 0), pe_atan2(b, pe_sqrt(b, square), x));
}
