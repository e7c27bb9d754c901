/* The intrinsics on bits. They work on 64 bits without a sign, and the result is cut to its kind. Fortran allows a
 * shift by the whole width, which C does not. */
#include "frontend/fortran/lower/expressions/arrays.h"

#include <limits.h>
#include <string.h>

enum { WORD_BITS = 64 };

static Node *word(FLowering *l, int64_t value) {
    return fl_integer(l, type_basic(BASIC_UNSIGNED_LONG), value);
}

static int width_of_argument(const FIntrinsicCall *call) {
    return call->arguments[0].type->kind * CHAR_BIT;
}

static Node *shifted(FLowering *l, NodeKind direction, Node *bits, Node *count) {
    count = fl_once(l, count);
    if (count->kind == NODE_INTEGER)
        return count->integer < WORD_BITS ? fl_binary(l, direction, bits, count) : word(l, 0);
    return fl_select(l, fl_binary(l, NODE_LESS, count, word(l, WORD_BITS)), fl_binary(l, direction, bits, count),
                     word(l, 0));
}

static Node *low_mask(FLowering *l, Node *count) {
    return fl_unary(l, NODE_COMPLEMENT, shifted(l, NODE_SHIFT_LEFT, word(l, -1), count));
}

/* Fit for several uses. */
static Node *bits_of(const FIntrinsicCall *call, int index) {
    static const BasicType by_kind[] = {
        [1] = BASIC_UNSIGNED_CHAR, [2] = BASIC_UNSIGNED_SHORT, [4] = BASIC_UNSIGNED, [8] = BASIC_UNSIGNED_LONG};
    int kind = call->arguments[index].type->kind;
    if (kind >= COUNT_OF(by_kind))
        fl_error(call->l, call->source->loc, "device code cannot use '%s' of an integer of kind %d", call->source->text,
                 kind);
    return fl_convert(call->l, type_basic(BASIC_UNSIGNED_LONG),
                      fl_convert(call->l, type_basic(by_kind[kind]), fl_argument(call, index)));
}

static Node *bit_at(const FIntrinsicCall *call) {
    return fl_binary(call->l, NODE_SHIFT_LEFT, word(call->l, 1), call->arguments[1].place);
}

static Node *choose_bits(FLowering *l, Node *mask, Node *if_set, Node *if_clear) {
    return fl_binary(l, NODE_BIT_OR, fl_binary(l, NODE_BIT_AND, if_set, mask),
                     fl_binary(l, NODE_BIT_AND, if_clear, fl_unary(l, NODE_COMPLEMENT, mask)));
}

static Node *lower_bitwise(const FIntrinsicCall *call) {
    NodeKind kind = *call->detail == '&' ? NODE_BIT_AND : *call->detail == '|' ? NODE_BIT_OR : NODE_BIT_XOR;
    return fl_binary(call->l, kind, call->arguments[0].place, call->arguments[1].place);
}

static Node *lower_not(const FIntrinsicCall *call) {
    return fl_unary(call->l, NODE_COMPLEMENT, call->arguments[0].place);
}

static Node *lower_btest(const FIntrinsicCall *call) {
    return fl_binary(call->l, NODE_NOT_EQUAL, fl_binary(call->l, NODE_BIT_AND, bits_of(call, 0), bit_at(call)),
                     word(call->l, 0));
}

static Node *lower_ibset(const FIntrinsicCall *call) {
    return fl_binary(call->l, NODE_BIT_OR, bits_of(call, 0), bit_at(call));
}

static Node *lower_ibclr(const FIntrinsicCall *call) {
    return fl_binary(call->l, NODE_BIT_AND, bits_of(call, 0), fl_unary(call->l, NODE_COMPLEMENT, bit_at(call)));
}

static Node *lower_shift(const FIntrinsicCall *call) {
    return shifted(call->l, *call->detail == '<' ? NODE_SHIFT_LEFT : NODE_SHIFT_RIGHT, bits_of(call, 0),
                   call->arguments[1].place);
}

static Node *lower_ibits(const FIntrinsicCall *call) {
    Node *field = lower_shift(call);
    return fl_binary(call->l, NODE_BIT_AND, field, low_mask(call->l, call->arguments[2].place));
}

static Node *lower_shifta(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    Node *count = fl_extreme(l, false, call->arguments[1].place, fl_index(l, WORD_BITS - 1));
    return fl_binary(l, NODE_SHIFT_RIGHT, fl_as_index(l, call->arguments[0].place), count);
}

static Node *lower_ishft(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    Node *bits = bits_of(call, 0), *count = fl_argument(call, 1), *left = shifted(l, NODE_SHIFT_LEFT, bits, count);
    Node *right = shifted(l, NODE_SHIFT_RIGHT, bits, fl_unary(l, NODE_NEGATE, count));
    return fl_select(l, fl_binary(l, NODE_LESS, count, fl_index(l, 0)), right, left);
}

/* The top of two fields of `size` bits side by side, after a shift to the left. */
static Node *funnel(FLowering *l, Node *high, Node *low, Node *count, Node *size) {
    Node *top = shifted(l, NODE_SHIFT_LEFT, high, count);
    return fl_binary(l, NODE_BIT_OR, top, shifted(l, NODE_SHIFT_RIGHT, low, fl_binary(l, NODE_SUBTRACT, size, count)));
}

static Node *lower_ishftc(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    Node *bits = bits_of(call, 0), *count = fl_argument(call, 1), *size = fl_argument(call, 2);
    size = size ? size : fl_index(l, width_of_argument(call));
    count = fl_once(
        l, fl_select(l, fl_binary(l, NODE_LESS, count, fl_index(l, 0)), fl_binary(l, NODE_ADD, count, size), count));
    Node *mask = fl_once(l, low_mask(l, size)), *field = fl_once(l, fl_binary(l, NODE_BIT_AND, bits, mask));
    return choose_bits(l, mask, funnel(l, field, field, count, size), bits);
}

static Node *lower_dshift(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    Node *high = bits_of(call, 0), *low = bits_of(call, 1), *count = fl_argument(call, 2),
         *size = fl_index(l, width_of_argument(call));
    return funnel(l, high, low, *call->detail == '<' ? count : fl_binary(l, NODE_SUBTRACT, size, count), size);
}

static Node *lower_maskr(const FIntrinsicCall *call) {
    return low_mask(call->l, call->arguments[0].place);
}

static Node *lower_maskl(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    Node *width = fl_index(l, type_size(call->type) * CHAR_BIT);
    return shifted(l, NODE_SHIFT_LEFT, word(l, -1), fl_binary(l, NODE_SUBTRACT, width, call->arguments[0].place));
}

static Node *lower_merge_bits(const FIntrinsicCall *call) {
    return choose_bits(call->l, bits_of(call, 2), call->arguments[0].place, call->arguments[1].place);
}

static Node *count_bits(FLowering *l, const char *builtin, Node *bits) {
    return fl_builtin(l, builtin, type_basic(BASIC_INT), bits, NULL);
}

static Node *lower_count(const FIntrinsicCall *call) {
    return count_bits(call->l, call->detail, bits_of(call, 0));
}

static Node *lower_leadz(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    Node *bits = bits_of(call, 0), *unused = fl_index(l, WORD_BITS - width_of_argument(call));
    return fl_binary(l, NODE_SUBTRACT, fl_select(l, bits, count_bits(l, "clzl", bits), fl_index(l, WORD_BITS)), unused);
}

static Node *lower_trailz(const FIntrinsicCall *call) {
    Node *bits = bits_of(call, 0);
    return fl_select(call->l, bits, count_bits(call->l, "ctzl", bits), fl_index(call->l, width_of_argument(call)));
}

static Node *lower_bit_order(const FIntrinsicCall *call) {
    bool is_less = call->detail[0] == '<';
    Node *smaller = bits_of(call, !is_less);
    return fl_binary(call->l, strchr(call->detail, '=') ? NODE_LESS_EQUAL : NODE_LESS, smaller, bits_of(call, is_less));
}

/* mvbits(from, frompos, len, to, topos) */
static FObject lower_mvbits(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    Node *to = call->arguments[3].place, *position = fl_argument(call, 4);
    Node *field = shifted(l, NODE_SHIFT_LEFT, lower_shift(call), position);
    Node *mask = fl_once(l, shifted(l, NODE_SHIFT_LEFT, low_mask(l, call->arguments[2].place), position));
    fl_assign(l, to, choose_bits(l, mask, field, to));
    return (FObject){0};
}

const FIntrinsic fl_bit_intrinsics[] = {
    {"bge", .number = lower_bit_order, .detail = ">="},
    {"bgt", .number = lower_bit_order, .detail = ">"},
    {"ble", .number = lower_bit_order, .detail = "<="},
    {"blt", .number = lower_bit_order, .detail = "<"},
    {"btest", .number = lower_btest},
    {"dshiftl", .number = lower_dshift, .detail = "<"},
    {"dshiftr", .number = lower_dshift, .detail = ">"},
    {"iand", .number = lower_bitwise, .detail = "&"},
    {"ibclr", .number = lower_ibclr},
    {"ibits", .number = lower_ibits, .detail = ">"},
    {"ibset", .number = lower_ibset},
    {"ieor", .number = lower_bitwise, .detail = "^"},
    {"ior", .number = lower_bitwise, .detail = "|"},
    {"ishft", .number = lower_ishft},
    {"ishftc", .number = lower_ishftc},
    {"leadz", .number = lower_leadz},
    {"maskl", .number = lower_maskl},
    {"maskr", .number = lower_maskr},
    {"merge_bits", .number = lower_merge_bits},
    {"mvbits", .object = lower_mvbits, .detail = ">"},
    {"not", .number = lower_not},
    {"popcnt", .number = lower_count, .detail = "popcountl"},
    {"poppar", .number = lower_count, .detail = "parityl"},
    {"shifta", .number = lower_shifta},
    {"shiftl", .number = lower_shift, .detail = "<"},
    {"shiftr", .number = lower_shift, .detail = ">"},
    {"trailz", .number = lower_trailz},
    {0},
};
