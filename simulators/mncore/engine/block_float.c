#include "simulators/mncore/engine/block_float.h"

enum { PSEUDO_SINGLE_BITS = 18 };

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
    for (int i = 0; i < block_size(conversion->type); i++)
        carries |= block->numbers[i].exponent == block->exponent && rounds_up_a_binade(conversion, block->numbers[i]);
    return block->exponent == 0 ? 0
                                : block->exponent + carries + (conversion->type == 'h' ? conversion->unused_bits : 0);
}

static Fields converted(const Conversion *conversion, Fields number, int common) {
    if (common >= conversion->format.top)
        return (Fields){number.negative, conversion->format.top, 0};
    int distance = common - number.exponent, low_zeros = conversion->type == 'g' ? conversion->unused_bits : 0;
    bool extended = conversion->extends &&
                    distance >= BLOCK_EXTENSION + conversion->unused_bits + rounds_up_a_binade(conversion, number);
    int shift = distance - (extended ? BLOCK_EXTENSION : 0) + 1 + low_zeros;
    uint64_t fraction = number_shift_right(number_significand(number, conversion->format), shift, ROUND_TO_NEAREST);
    bool exponent_is_0 = extended || (conversion->extends && fraction == 0);
    return (Fields){number.negative, exponent_is_0 ? 0 : common, fraction << low_zeros};
}

static void convert(const void *context, const uint64_t *const in[], uint64_t *const out[]) {
    const Conversion *conversion = context;
    int bits = conversion->format.bits, in_pe = block_size(conversion->type) / MAB_PES;
    for (int first = 0; first < L1B_PES; first += MAB_PES) {
        uint64_t *pes = out[0] + first;
        pes[0] = pes[1] = pes[2] = pes[3] = 0;
        for (int which = 0; which < 64 / bits / in_pe; which++) {
            Block block;
            block_load(&block, conversion->type, in[0] + first, which);
            int common = common_exponent(conversion, &block);
            for (int i = 0; i < block_size(conversion->type); i++) {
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
