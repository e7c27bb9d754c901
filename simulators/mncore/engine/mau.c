/* The MAU: which arithmetic an expression needs, and its flags. */
#include "simulators/mncore/engine/conversions.h"
#include "simulators/mncore/engine/fused.h"
#include "simulators/mncore/engine/lanes.h"
#include "simulators/mncore/engine/units.h"

static Row *row_of_ones(Rows *rows, Format format) {
    return row_constant(rows,
                        in_all_elements(number_of_fields((Fields){.exponent = format.bias}, format), format.bits));
}

static bool multiplies(const Expression *expression) {
    return expression->opcode == OP_VFMA || expression->opcode == OP_VMUL;
}

static Row *multiply_add(Rows *rows, const Expression *expression, Row *x, Row *y, Row *z) {
    bool doubles = expression->type == 'd';
    Rounding rounding = expression->narrows ? ROUND_TO_ODD : ROUND_TO_NEAREST;
    if (!multiplies(expression)) {
        if (rounding == ROUND_TO_NEAREST || !z)
            return doubles ? added_doubles(rows, x, z) : added_singles(rows, x, z);
        y = row_of_ones(rows, format_of(doubles ? 64 : 32));
    }
    return doubles ? fused_doubles(rows, x, y, z, expression->multipliers, rounding)
                   : fused_singles(rows, x, y, z, rounding);
}

/* Halves multiply exactly, and so they do as singles. A lost addend shows only when the sum is narrowed. */
static Bus halves_result(Rows *rows, const Expression *expression, Row *x, Row *y, Bus z) {
    bool has_addend = z.high || z.low;
    if (has_addend && expression->narrows) {
        Bus wide_x = bus_widened(rows, x, 16), wide_y = bus_widened(rows, y, 16);
        return (Bus){multiply_add(rows, expression, wide_x.high, wide_y.high, z.high),
                     multiply_add(rows, expression, wide_x.low, wide_y.low, z.low)};
    }
    Bus products = multiplied_halves(rows, x, multiplies(expression) ? y : row_of_ones(rows, format_of(16)));
    return has_addend ? (Bus){added_singles(rows, products.high, z.high), added_singles(rows, products.low, z.low)}
                      : products;
}

static Bus vector_result(Rows *rows, const Expression *expression, const Bus inputs[]) {
    bool adds = expression->opcode == OP_VADD;
    Row *x = inputs[0].high, *y = adds ? NULL : inputs[1].high;
    Bus z = inputs[adds ? 1 : 2];
    return expression->type == 'h' ? halves_result(rows, expression, x, y, z)
                                   : (Bus){multiply_add(rows, expression, x, y, z.high), NULL};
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
