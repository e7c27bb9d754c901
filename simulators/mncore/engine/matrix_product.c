/* The MAU's arithmetic in matrix mode. */
#include "simulators/mncore/engine/block_float.h"
#include "simulators/mncore/engine/lanes.h"
#include "simulators/mncore/engine/units.h"

/* In units of the product of the fractions' lowest bits. */
PER_LANE Wide product_of(char type, Fields a, Fields b) {
    int inexact_bits = format_of(type_bits(type)).inexact_bits;
    uint64_t low = low_bits(inexact_bits), used = type == 'g' ? ~low : UINT64_MAX;
    int64_t sign = -(int64_t)(a.negative != b.negative), x = (int64_t)(a.fraction & used),
            y = (int64_t)(b.fraction & used);
    int64_t omitted = (int64_t)((x & low) * (y & low));
    int64_t change = omitted ? ((int64_t)1 << 2 * inexact_bits >> 2) - omitted : 0;
    if (type == 'h' && (a.exponent == 0 || b.exponent == 0)) {
        int shift = BLOCK_EXTENSION * ((a.exponent == 0) + (b.exponent == 0));
        return (number_shift_right((Wide)x * y, shift, ROUND_TO_NEAREST) ^ sign) - sign;
    }
    return (Wide)((x ^ sign) - sign) * y + ((change ^ sign) - sign);
}

/* value * 2^scale */
typedef struct Term {
    Wide value;
    int scale;
} Term;

/* What falls off the low end leaves a 1 there. */
static Term at_scale(Term term, int scale) {
    if (term.scale >= scale)
        return (Term){term.value * ((Wide)1 << (term.scale - scale)), scale};
    Wide magnitude = number_shift_right(term.value < 0 ? -term.value : term.value, scale - term.scale, ROUND_TO_ODD);
    return (Term){term.value < 0 ? -magnitude : magnitude, scale};
}

/* Each value is below 2^110. */
static uint64_t rounded_sum(Term a, Term b, Format format, Rounding rounding) {
    if (a.value == 0 || b.value == 0)
        return number_round(a.value + b.value, a.value ? a.scale : b.scale, format, rounding);
    enum { HIGHEST_BIT = 124 };
    int a_top = a.scale + number_highest_bit(a.value), b_top = b.scale + number_highest_bit(b.value);
    int scale = (a_top > b_top ? a_top : b_top) - HIGHEST_BIT;
    return number_round(at_scale(a, scale).value + at_scale(b, scale).value, scale, format, rounding);
}

/* The adder ends at the lowest bit that a product can have. Where that is for halves is not known. */
PER_LANE Term in_adder(char type, Term addend, int product_scale) {
    Format format = format_of(type_bits(type));
    int end = product_scale + (type == 'g' ? 2 : 1) * format.inexact_bits;
    if (type == 'h' || addend.scale >= end)
        return addend;
    return addend.scale + format.fraction_bits < end - 1 ? (Term){0} : at_scale(addend, end);
}

/* The sum of the products, plus `addend`, in the type's format for sums. Without `a` there are no products. */
PER_LANE uint64_t multiply_add(char type, const Block *a, const Block *b, uint64_t addend, Rounding rounding) {
    Format factors = format_of(type_bits(type)), sums = format_of(sum_bits(type));
    Fields c = number_fields(addend, sums);
    bool has_product = a && a->exponent != 0 && b->exponent != 0;
    bool infinite_product = has_product && (a->exponent == factors.top || b->exponent == factors.top);
    if (infinite_product || c.exponent == sums.top)
        return number_of_fields((Fields){c.negative && !infinite_product, sums.top, 0}, sums);
    if (!has_product)
        return c.exponent ? addend : 0;
    Term products = {0, a->exponent + b->exponent - 2 * (factors.bias + factors.fraction_bits - 1)};
    for (int i = 0; i < block_size(type); i++)
        products.value += product_of(type, a->numbers[i], b->numbers[i]);
    Wide significand = number_significand(c, sums);
    Term term = {c.negative ? -significand : significand, c.exponent - sums.bias - sums.fraction_bits};
    return rounded_sum(products, in_adder(type, term, products.scale), sums, rounding);
}

PER_LANE bool has_one_exponent(char type, const Block *block) {
    bool alike = true;
    for (int i = 0; i < block_size(type); i++)
        alike &= block->numbers[i].exponent == block->exponent || (type == 'h' && block->numbers[i].exponent == 0);
    return alike;
}

enum { VECTOR, ADDEND_HIGH, ADDEND_LOW, FIRST_ROW };

typedef struct Product {
    const Expression *expression;
    const Operand **unfit_factor;
} Product;

PER_LANE void multiply_in_mab(char type, const Product *product, int first, const uint64_t *const in[],
                              uint64_t *const out[]) {
    const Expression *expression = product->expression;
    int bits = sum_bits(type), in_pe = 64 / type_bits(type), in_long_word = 64 / bits;
    Block vector, row;
    block_load(&vector, type, in[VECTOR] + first, 0);
    if (!has_one_exponent(type, &vector))
        *product->unfit_factor = &expression->operands[1];
    for (int pe = 0; pe < MAB_PES; pe++) {
        bool idle = expression->multipliers == (pe < MAB_PES / 2 ? LOWER_PES : UPPER_PES);
        for (int i = 0; i < in_pe; i++) {
            int half = i / in_long_word, element = i % in_long_word;
            if (!idle) {
                block_load(&row, type, in[FIRST_ROW + pe * in_pe + i] + first, 0);
                if (!has_one_exponent(type, &row))
                    *product->unfit_factor = &expression->operands[0];
            }
            uint64_t sum = multiply_add(type, idle ? NULL : &row, &vector,
                                        element_of(in[ADDEND_HIGH + half][first + pe], element, bits),
                                        expression->narrows ? ROUND_TO_ODD : ROUND_TO_NEAREST);
            out[half][first + pe] |= as_element(sum, element, bits);
        }
    }
}

static void multiply(KERNEL_PARAMETERS) {
    const Product *product = context;
    char type = product->expression->type;
    for (int half = 0; half < 2; half++)
        memset(out[half], 0, L1B_PES * sizeof *out[half]);
    for (int first = 0; first < L1B_PES; first += MAB_PES)
        if (type == 'd')
            multiply_in_mab('d', product, first, in, out);
        else if (type == 'f')
            multiply_in_mab('f', product, first, in, out);
        else if (type == 'g')
            multiply_in_mab('g', product, first, in, out);
        else
            multiply_in_mab('h', product, first, in, out);
}

Bus matrix_product(Engine *engine, const Expression *expression, Bus vector, Bus addend) {
    Row *inputs[MAX_KERNEL_INPUTS] = {[VECTOR] = vector.high, [ADDEND_HIGH] = addend.high, [ADDEND_LOW] = addend.low};
    Row *sums[2];
    int order = matrix_list_rows(engine, expression, inputs + FIRST_ROW);
    rows_map(&engine->rows, multiply, &(Product){expression, &engine->unfit_factor}, inputs, FIRST_ROW + order, sums,
             2);
    return (Bus){sums[0], sums[1]};
}
