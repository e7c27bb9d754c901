/* What the instruction sequences are written in: single instructions, truths and choices. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SELECT_BUILDER_H
#define ACCC_BACKENDS_MNCORE_CODE_SELECT_BUILDER_H

#include "backends/mncore/code/graph.h"

typedef struct PeFormat {
    IrTypeKind type;
    int precision; /* The bits of a significand, its leading one included. */
    MnCell exponent_bits, fraction_bits;
    PeOpcode add, multiply, fma, max, min, floor;
} PeFormat;

extern const PeFormat pe_double;

/* A double's fields. */
enum { PE_EXPONENT_SHIFT = 52 };
#define PE_EXPONENT_UNIT ((MnCell)1 << PE_EXPONENT_SHIFT)

static inline MnCell pe_double_bits(double value) {
    return mn_cell_of_real(IR_F64, value);
}

typedef struct PeBuilder {
    PeGraph *graph;
    const PeFormat *format; /* Of the reals that it works on. */
    bool is_for_float;      /* A function's result will be narrowed, so its series can be short. */
} PeBuilder;

PeBuilder pe_builder_for(PeBuilder b, IrTypeKind type);

PeRef pe_unary(PeBuilder b, PeOpcode opcode, PeRef x);
PeRef pe_binary(PeBuilder b, PeOpcode opcode, PeRef x, PeRef y);
PeRef pe_with_cell(PeBuilder b, PeOpcode opcode, PeRef x, MnCell y);

/* A truth is a cell that holds 0 or 1. Where it comes from a flag its users take the mask, and the cell is dropped. */
PeRef pe_test(PeBuilder b, PeOpcode gives_mask, PeRef x, PeRef y);
PeRef pe_not(PeBuilder b, PeRef truth);
PeRef pe_both(PeBuilder b, PeRef first, PeRef second);
PeRef pe_either(PeBuilder b, PeRef first, PeRef second);
PeRef pe_mask_of(PeBuilder b, PeRef truth);
PeRef pe_choose(PeBuilder b, PeRef truth, PeRef if_true, PeRef if_false);
PeRef pe_zero_unless(PeBuilder b, PeRef truth, PeRef x);

PeRef pe_real(PeBuilder b, double value);
PeRef pe_add(PeBuilder b, PeRef x, PeRef y);
PeRef pe_multiply(PeBuilder b, PeRef x, PeRef y);
PeRef pe_fma(PeBuilder b, PeRef x, PeRef y, PeRef addend);
PeRef pe_plus(PeBuilder b, PeRef x, double y);
PeRef pe_times(PeBuilder b, PeRef x, double y);
PeRef pe_max(PeBuilder b, PeRef x, PeRef y);
PeRef pe_min(PeBuilder b, PeRef x, PeRef y);
PeRef pe_clamp(PeBuilder b, PeRef x, double low, double high);

PeRef pe_at_least(PeBuilder b, PeRef x, PeRef y);
PeRef pe_equal(PeBuilder b, PeRef x, PeRef y);
PeRef pe_is_below(PeBuilder b, PeRef x, double bound);
PeRef pe_has_sign(PeBuilder b, PeRef x);
PeRef pe_is_zero(PeBuilder b, PeRef x);
PeRef pe_is_infinite(PeBuilder b, PeRef x);

/* To the machine a NaN is an infinity. Its bits last as long as it is only moved, and the host then sees a NaN. */
PeRef pe_is_nan(PeBuilder b, PeRef x);
PeRef pe_nan_if(PeBuilder b, PeRef truth, PeRef x);

PeRef pe_magnitude(PeBuilder b, PeRef x);
/* `x`, with its sign changed where the top bit of `signs` is set. */
PeRef pe_flip_sign(PeBuilder b, PeRef x, PeRef signs);
PeRef pe_negate_if(PeBuilder b, PeRef truth, PeRef x);

#endif
