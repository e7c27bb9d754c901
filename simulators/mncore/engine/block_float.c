#include "simulators/mncore/engine/block_float.h"

enum {
    PSEUDO_SINGLE_BITS = 18,
    EXTENSION = 6, /* A half with an exponent of 0 in its block counts this many binades lower. */
};

static int numbers_in_pe(char type) {
    return type == 'f' ? 1 : 64 / type_bits(type);
}

void block_load(Block *block, char type, const uint64_t pes[MAB_PES], int which) {
    Format format = format_of(type_bits(type));
    block->count = block->exponent = 0;
    for (int pe = 0; pe < MAB_PES; pe++)
        for (int i = 0; i < numbers_in_pe(type); i++) {
            Fields number = number_fields(element_of(pes[pe], which + i, format.bits), format);
            block->numbers[block->count++] = number;
            block->exponent = number.exponent > block->exponent ? number.exponent : block->exponent;
        }
}

typedef struct Conversion {
    char type;
    Format format;
    int unused_bits; /* Of the fraction: the low ones of a pseudo-single, and the high ones of a half. */
    bool extends;
} Conversion;

static bool rounds_up_a_binade(const Conversion *conversion, Fields number) {
    return number.fraction >> conversion->unused_bits ==
           low_bits(conversion->format.fraction_bits - conversion->unused_bits);
}

static int common_exponent(const Conversion *conversion, const Block *block) {
    bool carries = false;
    for (int i = 0; i < block->count; i++)
        carries |= block->numbers[i].exponent == block->exponent && rounds_up_a_binade(conversion, block->numbers[i]);
    return block->exponent == 0 ? 0
                                : block->exponent + carries + (conversion->type == 'h' ? conversion->unused_bits : 0);
}

static Fields converted(const Conversion *conversion, Fields number, int common) {
    if (common >= conversion->format.top)
        return (Fields){number.negative, conversion->format.top, 0};
    int distance = common - number.exponent, low_zeros = conversion->type == 'g' ? conversion->unused_bits : 0;
    bool extended =
        conversion->extends && distance >= EXTENSION + conversion->unused_bits + rounds_up_a_binade(conversion, number);
    int shift = distance - (extended ? EXTENSION : 0) + 1 + low_zeros;
    uint64_t fraction = number_shift_right(number_significand(number, conversion->format), shift, ROUND_TO_NEAREST);
    bool exponent_is_0 = extended || (conversion->extends && fraction == 0);
    return (Fields){number.negative, exponent_is_0 ? 0 : common, fraction << low_zeros};
}

static void convert(const void *context, const uint64_t *const in[], uint64_t *const out[]) {
    const Conversion *conversion = context;
    int bits = conversion->format.bits, in_pe = numbers_in_pe(conversion->type);
    for (int first = 0; first < L1B_PES; first += MAB_PES) {
        uint64_t *pes = out[0] + first;
        pes[0] = pes[1] = pes[2] = pes[3] = 0;
        for (int which = 0; which < 64 / bits / in_pe; which++) {
            Block block;
            block_load(&block, conversion->type, in[0] + first, which);
            int common = common_exponent(conversion, &block);
            for (int i = 0; i < block.count; i++) {
                uint64_t number = number_of_fields(converted(conversion, block.numbers[i], common), conversion->format);
                pes[i / in_pe] |= as_element(number, which + i % in_pe, bits);
            }
        }
    }
}

Bus block_float(Rows *rows, const Expression *expression, Bus input) {
    char type = expression->type;
    Format format = format_of(type_bits(type));
    int kept_bits = type == 'h' ? expression->kept_bits : type == 'g' ? PSEUDO_SINGLE_BITS : format.fraction_bits;
    Conversion conversion = {type, format, format.fraction_bits - kept_bits, expression->opcode == OP_BFE};
    return (Bus){ROW_MAP(rows, convert, &conversion, input.high),
                 type == 'h' ? ROW_MAP(rows, convert, &conversion, input.low) : NULL};
}

/* In units of the product of the fractions' lowest bits. */
static Wide product_of(char type, Fields a, Fields b) {
    int inexact_bits = format_of(type_bits(type)).inexact_bits;
    uint64_t low = low_bits(inexact_bits), used = type == 'g' ? ~low : UINT64_MAX;
    Wide product = (Wide)(a.fraction & used) * (b.fraction & used);
    uint64_t omitted = (a.fraction & used & low) * (b.fraction & used & low);
    if (omitted)
        product += ((Wide)1 << (2 * inexact_bits - 2)) - omitted;
    if (type == 'h')
        product = number_shift_right(product, EXTENSION * ((a.exponent == 0) + (b.exponent == 0)), ROUND_TO_NEAREST);
    return a.negative != b.negative ? -product : product;
}

static Wide signed_shift_to_odd(Wide value, int count) {
    Wide magnitude = number_shift_right(value < 0 ? -value : value, count, ROUND_TO_ODD);
    return value < 0 ? -magnitude : magnitude;
}

/* Rounds a * 2^a_scale + b * 2^b_scale. Each is below 2^110. */
static uint64_t rounded_sum(Wide a, int a_scale, Wide b, int b_scale, Format format, Rounding rounding) {
    if (a == 0 || b == 0)
        return number_round(a + b, a ? a_scale : b_scale, format, rounding);
    enum { HIGHEST_BIT = 124 };
    int a_top = a_scale + number_highest_bit(a), b_top = b_scale + number_highest_bit(b);
    int scale = (a_top > b_top ? a_top : b_top) - HIGHEST_BIT;
    a = a_scale >= scale ? a * ((Wide)1 << (a_scale - scale)) : signed_shift_to_odd(a, scale - a_scale);
    b = b_scale >= scale ? b * ((Wide)1 << (b_scale - scale)) : signed_shift_to_odd(b, scale - b_scale);
    return number_round(a + b, scale, format, rounding);
}

uint64_t block_multiply_add(char type, const Block *a, const Block *b, uint64_t addend, Rounding rounding) {
    Format factors = format_of(type_bits(type)), sums = format_of(sum_bits(type));
    Fields c = number_fields(addend, sums);
    bool has_product = a->exponent != 0 && b->exponent != 0;
    bool infinite_product = has_product && (a->exponent == factors.top || b->exponent == factors.top);
    if (infinite_product || c.exponent == sums.top)
        return number_of_fields((Fields){c.negative && !infinite_product, sums.top, 0}, sums);
    Wide products = 0, significand = number_significand(c, sums);
    for (int i = 0; has_product && i < a->count; i++)
        products += product_of(type, a->numbers[i], b->numbers[i]);
    return rounded_sum(products, a->exponent + b->exponent - 2 * (factors.bias + factors.fraction_bits - 1),
                       c.negative ? -significand : significand, c.exponent - sums.bias - sums.fraction_bits, sums,
                       rounding);
}
