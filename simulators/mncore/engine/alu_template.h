/* Defines the table KERNELS of alu_elements.h, for the integer types Element and Signed. */
#include "simulators/mncore/engine/alu_elements.h"
#include "simulators/mncore/engine/lanes.h"

#define BITS ((int)(8 * sizeof(Element)))
#define FORMAT format_of(BITS)
#define SIGN ((Element)((Element)1 << (BITS - 1)))
#define MAGNITUDE ((Element)(SIGN - 1))

/* Each is all ones or 0, as a flag is. */
typedef struct Kind {
    Element is_unsigned, is_float;
} Kind;

typedef struct Outcome {
    Element value, flag;
} Outcome;

PER_LANE Element flag_if(bool condition) {
    return (Element)(0 - (Element)condition);
}

PER_LANE Element pick(Element flag, Element where_set, Element where_clear) {
    return (where_set & flag) | (where_clear & ~flag);
}

PER_LANE Element is_negative(Element x) {
    return flag_if((Signed)x < 0);
}

PER_LANE Element negated_if(Element flag, Element x) {
    return (x ^ flag) - flag;
}

PER_LANE Signed exponent_of(Element x) {
    return (Signed)((x & MAGNITUDE) >> FORMAT.fraction_bits);
}

PER_LANE Element as_exponent(Element exponent) {
    return exponent << FORMAT.fraction_bits;
}

PER_LANE Outcome flagging_zero(Element value) {
    return (Outcome){value, flag_if(value == 0)};
}

PER_LANE Outcome flagging_overflow(Element value, bool wrapped, Kind kind) {
    return (Outcome){value, ~pick(kind.is_unsigned, flag_if(wrapped), is_negative(value))};
}

/* These take the count modulo the width. AVX2 has no shifts of 16-bit elements by different counts, so those use the
 * upper half of a word, which keeps the compiler from narrowing them again. */
PER_LANE Element left(Element x, Element count) {
    return BITS == 16 ? (Element)((uint32_t)x << (16 + (count & 15)) >> 16) : x << (count & (BITS - 1));
}

PER_LANE Element right(Element x, Element count) {
    return BITS == 16 ? (Element)((uint32_t)x << (16 - (count & 15)) >> 16) : x >> (count & (BITS - 1));
}

/* A count is taken modulo twice the width. */
PER_LANE Element shifted_left(Element x, Element count) {
    return left(x, count) & flag_if((count & BITS) == 0);
}

PER_LANE Element shifted_right(Element x, Element count) {
    return right(x, count) & flag_if((count & BITS) == 0);
}

PER_LANE Element rotated_left(Element x, Element count) {
    return left(x, count) | right(x >> 1, ~count);
}

/* Orders elements of any type. All floating-point zeros are equal. */
PER_LANE Signed rank(Element x, Kind kind) {
    Element magnitude = x & MAGNITUDE & flag_if(exponent_of(x) != 0);
    return (Signed)pick(kind.is_float, negated_if(is_negative(x), magnitude), x ^ (kind.is_unsigned & SIGN));
}

PER_LANE Outcome choice(bool takes_x, Element x, Element y) {
    return (Outcome){pick(flag_if(takes_x), x, y), flag_if(takes_x)};
}

/* The magnitude of a negative number is rounded up. */
PER_LANE Element floored(Element x) {
    Signed power = exponent_of(x) - FORMAT.bias;
    Element count = (FORMAT.fraction_bits - power) & flag_if(power < FORMAT.fraction_bits);
    Element whole = left(right(x + is_negative(x), count) - is_negative(x), count);
    Element minus_one = SIGN | as_exponent(FORMAT.bias);
    return pick(is_negative(power), pick(flag_if(exponent_of(x) == 0), x, minus_one & is_negative(x)), whole);
}

PER_LANE Element truncated(Element x, Kind kind) {
    Signed power = exponent_of(x) - FORMAT.bias;
    Element significand = SIGN | x << (BITS - 1 - FORMAT.fraction_bits);
    Element magnitude = right(significand, ~power) & ~is_negative(power);
    Element negative = is_negative(x) & ~kind.is_unsigned;
    Element too_large = flag_if(power >= (Signed)(BITS - 1 + (kind.is_unsigned & 1)));
    return pick(too_large, (MAGNITUDE ^ negative) | kind.is_unsigned, negated_if(negative, magnitude));
}

/* The top four bits of the fraction pick a hex digit, counting from the left. For an odd exponent the result is 16
 * more, but for the last three. */
PER_LANE Element reciprocal_root(Element x) {
    uint32_t top = (uint32_t)(x >> (FORMAT.fraction_bits - 4)), odd = -(top >> 4 & 1), late = -(top >> 3 & 1);
    uint32_t digits =
        (((0x43210fed & late) | (0xfeca9765 & ~late)) & odd) | (((0x44322110 & late) | (0xdba98765 & ~late)) & ~odd);
    Element fraction = (digits << 4 * (top & 7) >> 28) + (odd & 16 & ~((top & 15) + 3));
    Element exponent = (3 * FORMAT.bias - 1) / 2 - (((Element)exponent_of(x) + 1) >> 1);
    return as_exponent(exponent) | fraction << (FORMAT.fraction_bits - 5);
}

/* y where that bit of x, counted from the sign, is 0. */
PER_LANE Outcome rectified(Element x, int bit, Element y, Element otherwise) {
    return choice((x & SIGN >> bit) == 0, y, otherwise);
}

PER_LANE Element times_power_of_two(Element y, int power) {
    Signed exponent = exponent_of(y), scaled = exponent + power;
    Element infinite = flag_if(scaled >= FORMAT.top) | flag_if(exponent == FORMAT.top);
    Element magnitude = pick(infinite, as_exponent(FORMAT.top), (y & MAGNITUDE) + as_exponent(power));
    return (y & SIGN) | (magnitude & flag_if(scaled > 0) & flag_if(exponent > 0));
}

PER_LANE Outcome operate(Opcode opcode, Kind kind, Element x, Element y) {
    Element extension = is_negative(x) & ~kind.is_unsigned;
    switch (opcode) {
    case OP_ADD:
        return flagging_overflow(x + y, (Element)(x + y) < x, kind);
    case OP_SUB:
        return flagging_overflow(x - y, x < y, kind);
    case OP_INC:
        return flagging_overflow(x + 1, (Signed)x == -1, kind);
    case OP_DEC:
        return flagging_overflow(x - 1, x == 0, kind);
    case OP_AND:
        return flagging_zero(x & y);
    case OP_OR:
        return flagging_zero(x | y);
    case OP_XOR:
        return flagging_zero(x ^ y);
    case OP_NOT:
        return flagging_zero(~x);
    case OP_LNOT:
        return flagging_zero(x == 0);
    case OP_LSL:
        return flagging_zero(shifted_left(x, y));
    case OP_LSR:
        return flagging_zero(shifted_right(x ^ extension, y) ^ extension);
    case OP_BSL:
        return flagging_zero(rotated_left(x, y));
    case OP_BSR:
        return flagging_zero(rotated_left(x, -y));
    case OP_MAX:
        return choice(rank(x, kind) >= rank(y, kind), x, y);
    case OP_MIN:
        return choice(rank(x, kind) <= rank(y, kind), x, y);
    case OP_FLOOR:
        return (Outcome){floored(x), 0};
    case OP_FTOI:
        return (Outcome){truncated(x, kind), 0};
    case OP_RSQRT:
        return (Outcome){reciprocal_root(x), ~is_negative(x)};
    case OP_PACKBIT:
        return (Outcome){x << 1 | y >> (BITS - 1), ~is_negative(y)};
    case OP_RELU:
    case OP_RELU0:
        return rectified(x, 0, y, SIGN);
    case OP_RELU1:
        return rectified(x, 1, y, SIGN);
    case OP_RELU2:
        return rectified(x, 2, y, SIGN);
    case OP_RELU3:
        return rectified(x, 3, y, SIGN);
    case OP_LRELUD:
        return rectified(x, 0, y, times_power_of_two(y, -1));
    case OP_LRELUO:
        return rectified(x, 0, y, times_power_of_two(y, -3));
    case OP_ILRELUD:
        return rectified(x, 0, y, times_power_of_two(y, 1));
    default:
        return flagging_zero(x);
    }
}

/* A flag lies where its element does, so the host's order of the elements in a long word does not matter. */
PER_LANE void operate_on_lanes(Opcode opcode, KERNEL_PARAMETERS) {
    typedef Element __attribute__((may_alias)) Stored;
    const Expression *expression = context;
    Kind kind = {flag_if(expression->is_unsigned), flag_if(type_is_float(expression->type))};
    _Alignas(64) uint64_t unwanted[L1B_PES];
    const Stored *x = (const Stored *)in[0], *y = (const Stored *)in[1];
    Stored *values = (Stored *)out[0], *flags = (Stored *)(out[1] ? out[1] : unwanted);
    FOR_EACH (i, L1B_PES * 64 / BITS) {
        Outcome outcome = operate(opcode, kind, x[i], y[i]);
        values[i] = outcome.value;
        flags[i] = outcome.flag;
    }
}

#define AS_KERNEL(id, name, types, unsigned_types, inputs) \
    KERNEL(operate_##id) {                                 \
        operate_on_lanes(OP_##id, context, in, out);       \
    }
ALU_LANE_OPERATIONS(AS_KERNEL)

#define AS_ROW(id, name, types, unsigned_types, inputs) operate_##id,
Kernel *const KERNELS[] = {ALU_LANE_OPERATIONS(AS_ROW)};
