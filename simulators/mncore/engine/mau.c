/* The MAU: which arithmetic an expression needs, and its flags. */
#include "simulators/mncore/engine/conversions.h"
#include "simulators/mncore/engine/fused.h"
#include "simulators/mncore/engine/lanes.h"
#include "simulators/mncore/engine/units.h"

static Row *multiply_add(Rows *rows, const Expression *expression, Row *x, Row *y, Row *z) {
    bool doubles = expression->type == 'd';
    Rounding rounding = expression->narrows ? ROUND_TO_ODD : ROUND_TO_NEAREST;
    if (expression->opcode == OP_VADD || expression->opcode == OP_VPASSA) {
        if (rounding == ROUND_TO_NEAREST || !z)
            return doubles ? added_doubles(rows, x, z) : added_singles(rows, x, z);
        Format format = format_of(doubles ? 64 : 32);
        y = row_constant(rows,
                         in_all_elements(number_of_fields((Fields){.exponent = format.bias}, format), format.bits));
    }
    return doubles ? fused_doubles(rows, x, y, z, expression->multipliers, rounding)
                   : fused_singles(rows, x, y, z, rounding);
}

/* Halves multiply exactly, and so they do as singles. */
static Bus vector_result(Rows *rows, const Expression *expression, const Bus inputs[]) {
    Bus x = inputs[0], y = inputs[1], z = inputs[2];
    if (expression->opcode == OP_VADD) {
        z = y;
        y = (Bus){0};
    }
    if (expression->type != 'h')
        return (Bus){multiply_add(rows, expression, x.high, y.high, z.high), NULL};
    x = bus_widened(rows, x.high, 16);
    y = bus_widened(rows, y.high, 16);
    return (Bus){multiply_add(rows, expression, x.high, y.high, z.high),
                 multiply_add(rows, expression, x.low, y.low, z.low)};
}

typedef struct Elements {
    int count, bits;
} Elements;

/* Four singles share the flags of one long word. */
KERNEL(flag_signs) {
    Elements elements = *(const Elements *)context;
    int flag_bits = elements.count == 4 ? 16 : elements.bits;
    memset(out[0], 0, L1B_PES * sizeof *out[0]);
    for (int i = 0; i < elements.count; i++) {
        const uint64_t *source = in[i * elements.bits / 64];
        uint64_t sign = SIGN_BIT >> i * elements.bits % 64, flag = as_element(low_bits(flag_bits), i, flag_bits);
        FOR_LANES (lane)
            out[0][lane] |= flag & ones_if((source[lane] & sign) == 0);
    }
}

Result mau_compute(Engine *engine, const Expression *expression, const Bus inputs[]) {
    Rows *rows = &engine->rows;
    bool matrix = expression->opcode == OP_MFMA || expression->opcode == OP_MMUL;
    Bus value =
        matrix ? matrix_product(engine, expression, inputs[1], inputs[2]) : vector_result(rows, expression, inputs);
    Elements elements = {64 / type_bits(expression->type), sum_bits(expression->type)};
    if (expression->narrows) {
        value = (Bus){bus_narrowed(rows, value, elements.bits), NULL};
        elements.bits /= 2;
    }
    return (Result){value,
                    writes_mask(expression) ? ROW_MAP(rows, flag_signs, &elements, value.high, value.low) : NULL};
}
