/* The ALU. An element is worked on at the high end of a long word, with zeros below it, where signs, carries and
 * comparisons are the same for every width. */
#include "simulators/mncore/engine/block_float.h"
#include "simulators/mncore/engine/lanes.h"
#include "simulators/mncore/engine/units.h"

typedef struct Operation {
    Opcode opcode;
    int bits;
    uint64_t is_unsigned, is_float; /* All ones or 0. */
} Operation;

typedef struct Outcome {
    uint64_t value;
    uint64_t flag; /* All ones or 0. */
} Outcome;

/* The fields of a floating-point element. */
typedef struct Float {
    int64_t exponent;
    uint64_t magnitude;
    int fraction_at; /* The number of bits below the exponent. */
} Float;

PER_LANE Float float_of(uint64_t x, Format format) {
    int fraction_at = 64 - format.bits + format.fraction_bits;
    return (Float){(int64_t)((x & ~SIGN_BIT) >> fraction_at), x & ~SIGN_BIT, fraction_at};
}

PER_LANE uint64_t is_negative(uint64_t x) {
    return ones_if((int64_t)x < 0);
}

PER_LANE Outcome flagging_zero(uint64_t value, int bits) {
    return (Outcome){value, ones_if(value >> (64 - bits) == 0)};
}

PER_LANE Outcome flagging_overflow(uint64_t value, bool wrapped, Operation operation) {
    return (Outcome){value, ~blend(operation.is_unsigned, ones_if(wrapped), is_negative(value))};
}

/* These give 0 for a count of 64 to 127. */
PER_LANE uint64_t shifted_left(uint64_t x, uint64_t count) {
    return x << (count & 63) & ((count >> 6) - 1);
}

PER_LANE uint64_t shifted_right(uint64_t x, uint64_t count) {
    return x >> (count & 63) & ((count >> 6) - 1);
}

PER_LANE uint64_t rotated_left(uint64_t x, uint64_t count, int bits) {
    count &= bits - 1;
    return x << count | x >> 1 >> (bits - 1 - count);
}

/* A signed integer that orders elements of any type. All floating-point zeros are equal. */
PER_LANE int64_t rank(uint64_t x, Operation operation, Format format) {
    Float number = float_of(x, format);
    uint64_t magnitude = number.magnitude & ones_if(number.exponent != 0);
    return (int64_t)blend(operation.is_float, (magnitude ^ is_negative(x)) - is_negative(x),
                          x ^ (operation.is_unsigned & SIGN_BIT));
}

PER_LANE Outcome choice(bool takes_x, uint64_t x, uint64_t y) {
    return (Outcome){blend(ones_if(takes_x), x, y), ones_if(takes_x)};
}

PER_LANE uint64_t floored(uint64_t x, Format format) {
    Float number = float_of(x, format);
    int64_t power = number.exponent - format.bias;
    uint64_t fraction = low_bits(number.fraction_at) >> (power & 63) & ones_if(power < format.fraction_bits);
    uint64_t minus_one = SIGN_BIT | (uint64_t)format.bias << number.fraction_at;
    uint64_t below_one = blend(ones_if(number.exponent == 0), x, minus_one & is_negative(x));
    return blend(ones_if(power < 0), below_one, (x + (fraction & is_negative(x))) & ~fraction);
}

PER_LANE uint64_t truncated(uint64_t x, Operation operation, Format format) {
    Float number = float_of(x, format);
    int64_t power = number.exponent - format.bias;
    uint64_t significand = SIGN_BIT | x << (63 - number.fraction_at);
    uint64_t magnitude = (significand >> ((63 - power) & 63) & ones_if(power >= 0)) << (64 - format.bits);
    uint64_t negative = is_negative(x) & ~operation.is_unsigned;
    uint64_t too_large = ones_if(power >= format.bits - 1 + (int64_t)(operation.is_unsigned & 1));
    return blend(too_large, (~SIGN_BIT ^ negative) | operation.is_unsigned, (magnitude ^ negative) - negative);
}

/* The top four bits of the fraction pick a hex digit, the first at the high end. For an odd exponent the result is
 * 16 more, but for the last three. */
PER_LANE uint64_t reciprocal_root(uint64_t x, Format format) {
    Float number = float_of(x, format);
    uint64_t odd = ones_if(number.exponent & 1), index = x >> (number.fraction_at - 4) & 15;
    uint64_t digit = blend(odd, 0xfeca976543210fed, 0xdba9876544322110) << 4 * index >> 60;
    uint64_t fraction = digit + (16 & odd & ones_if((int64_t)index < 13));
    uint64_t exponent = (3 * format.bias - 1) / 2 - (((uint64_t)number.exponent + 1) >> 1);
    return exponent << number.fraction_at | fraction << (number.fraction_at - 5);
}

/* y where the bit of x is 0, and otherwise `leaked`. */
PER_LANE Outcome rectified(uint64_t x, int bit, uint64_t y, uint64_t leaked) {
    return choice((int64_t)(x << bit) >= 0, y, leaked);
}

PER_LANE uint64_t times_power_of_two(uint64_t y, int power, Format format) {
    Float number = float_of(y, format);
    int64_t exponent = number.exponent + power;
    uint64_t infinite = ones_if(exponent >= format.top) | ones_if(number.exponent == format.top);
    uint64_t magnitude = blend(infinite, (uint64_t)format.top << number.fraction_at,
                               number.magnitude + ((uint64_t)power << number.fraction_at));
    return (y & SIGN_BIT) | (magnitude & ones_if(exponent > 0) & ones_if(number.exponent > 0));
}

/* Bits of the outcome below the element are ignored. */
PER_LANE Outcome operate(Operation operation, Format format, uint64_t x, uint64_t y) {
    int bits = operation.bits;
    uint64_t one = (uint64_t)1 << (64 - bits), count = y >> (64 - bits) & (2 * bits - 1);
    uint64_t extension = is_negative(x) & ~operation.is_unsigned;
    switch (operation.opcode) {
    case OP_ADD:
        return flagging_overflow(x + y, x + y < x, operation);
    case OP_SUB:
        return flagging_overflow(x - y, x < y, operation);
    case OP_INC:
        return flagging_overflow(x + one, x + one == 0, operation);
    case OP_DEC:
        return flagging_overflow(x - one, x == 0, operation);
    case OP_AND:
        return flagging_zero(x & y, bits);
    case OP_OR:
        return flagging_zero(x | y, bits);
    case OP_XOR:
        return flagging_zero(x ^ y, bits);
    case OP_NOT:
        return flagging_zero(~x, bits);
    case OP_LNOT:
        return flagging_zero(one & ones_if(x == 0), bits);
    case OP_LSL:
        return flagging_zero(shifted_left(x, count), bits);
    case OP_LSR:
        return flagging_zero(shifted_right(x ^ extension, count) ^ extension, bits);
    case OP_BSL:
        return flagging_zero(rotated_left(x, count, bits), bits);
    case OP_BSR:
        return flagging_zero(rotated_left(x, -count, bits), bits);
    case OP_MAX:
        return choice(rank(x, operation, format) >= rank(y, operation, format), x, y);
    case OP_MIN:
        return choice(rank(x, operation, format) <= rank(y, operation, format), x, y);
    case OP_FLOOR:
        return (Outcome){floored(x, format), 0};
    case OP_FTOI:
        return (Outcome){truncated(x, operation, format), 0};
    case OP_RSQRT:
        return (Outcome){reciprocal_root(x, format), ~is_negative(x)};
    case OP_PACKBIT:
        return (Outcome){x << 1 | (one & is_negative(y)), ~is_negative(y)};
    case OP_RELU:
    case OP_RELU0:
        return rectified(x, 0, y, SIGN_BIT);
    case OP_RELU1:
        return rectified(x, 1, y, SIGN_BIT);
    case OP_RELU2:
        return rectified(x, 2, y, SIGN_BIT);
    case OP_RELU3:
        return rectified(x, 3, y, SIGN_BIT);
    case OP_LRELUD:
        return rectified(x, 0, y, times_power_of_two(y, -1, format));
    case OP_LRELUO:
        return rectified(x, 0, y, times_power_of_two(y, -3, format));
    case OP_ILRELUD:
        return rectified(x, 0, y, times_power_of_two(y, 1, format));
    default:
        return flagging_zero(x, bits);
    }
}

/* One pass for each element of the long word. The first sets the outputs, and the others add to them. */
PER_LANE void operate_on_lanes(Operation operation, const uint64_t *const in[], uint64_t *values, uint64_t *flags) {
    Format format = format_of(operation.bits);
    uint64_t element = UINT64_MAX << (64 - operation.bits);
    const uint64_t *x = in[0], *y = in[1];
    for (int shift = 0; shift < 64; shift += operation.bits) {
        uint64_t earlier = ones_if(shift > 0);
        FOR_LANES (lane) {
            Outcome outcome = operate(operation, format, x[lane] << shift & element, y[lane] << shift & element);
            values[lane] = (values[lane] & earlier) | (outcome.value & element) >> shift;
            flags[lane] = (flags[lane] & earlier) | (outcome.flag & element) >> shift;
        }
    }
}

/* Each opcode gets loops of its own, and so do whole long words. */
#define AS_KERNEL(id, name, types, unsigned_types, inputs)                                                            \
    VECTORISED static void operate_##id(const void *context, const uint64_t *const in[], uint64_t *const out[]) {     \
        Operation given = *(const Operation *)context;                                                                \
        uint64_t unwanted[L1B_PES], *flags = out[1] ? out[1] : unwanted;                                              \
        if (given.bits == 64)                                                                                         \
            operate_on_lanes((Operation){OP_##id, 64, given.is_unsigned, given.is_float}, in, out[0], flags);         \
        else                                                                                                          \
            operate_on_lanes((Operation){OP_##id, given.bits, given.is_unsigned, given.is_float}, in, out[0], flags); \
    }
ALU_LANE_OPERATIONS(AS_KERNEL)

static Result compute_lanes(Rows *rows, const Expression *expression, const Bus inputs[]) {
#define AS_ROW(id, name, types, unsigned_types, inputs) operate_##id,
    static Kernel *const kernels[] = {ALU_LANE_OPERATIONS(AS_ROW)};
    bool has_flags = writes_mask(expression);
    if (expression->opcode == OP_PASSA && !has_flags)
        return (Result){.value = inputs[0]};
    Operation operation = {expression->opcode, type_bits(expression->type), ones_if(expression->is_unsigned),
                           ones_if(type_is_float(expression->type))};
    Row *outputs[2] = {NULL};
    rows_map(rows, kernels[expression->opcode], &operation, (Row *[]){inputs[0].high, inputs[1].high}, 2, outputs,
             has_flags ? 2 : 1);
    return (Result){{outputs[0], inputs[0].low}, outputs[1]};
}

static Row *shifted_within_mabs(Rows *rows, Row *row, int distance) {
    uint8_t from[L1B_PES];
    for (unsigned lane = 0; lane < L1B_PES; lane++)
        from[lane] = lane / MAB_PES * MAB_PES + (lane + distance) % MAB_PES;
    return row_shuffled(rows, row, from);
}

Result alu_compute(Engine *engine, const Expression *expression, const Bus inputs[]) {
    Rows *rows = &engine->rows;
    switch (expression->opcode) {
    case OP_ZERO:
    case OP_IMM: {
        Row *constant = row_constant(rows, expression->immediate);
        return (Result){.value = {constant, constant}};
    }
    case OP_MSL:
    case OP_MSR:
        return (Result){.value.high = shifted_within_mabs(rows, inputs[0].high, expression->opcode == OP_MSL ? -1 : 1)};
    case OP_BFN:
    case OP_BFE:
        return (Result){.value = block_float(rows, expression, inputs[0])};
    default:
        return compute_lanes(rows, expression, inputs);
    }
}
