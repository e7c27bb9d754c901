/* The functions of stdlib.h, string.h, openacc.h and the host compiler that device code can call. */
#include "translator/lower/lowering.h"

#include <string.h>

/* The values of acc_device_t that stand for several devices or none. */
enum { DEVICE_HOST = 2, DEVICE_NOT_HOST = 4 };

static IrExpr *argument(Lowering *l, const Node *call, int index, const IrType *type) {
    IrExpr *value = lower_value_as(l, call_argument(l, call, index), type);
    return ir_snapshot(l->b, "argument", value);
}

static IrExpr *bytes_argument(Lowering *l, const Node *call, int index) {
    return argument(l, call, index, ir_pointer_type(l->arena, ir_type(IR_U8)));
}

static IrExpr *lower_abs(Lowering *l, const Node *call) {
    IrExpr *x = argument(l, call, 0, lower_type(l, call->type));
    return ir_select(l->b, ir_binary_number(l->b, IR_LESS, x, 0), ir_unary(l->b, IR_NEGATE, x), x);
}

static IrExpr *lower_on_device(Lowering *l, const Node *call) {
    IrExpr *type = argument(l, call, 0, ir_type(IR_I32));
    const TargetFacts *target = l->translation->target;
    IrExpr *is_own = ir_binary_number(l->b, IR_EQUAL, type, target->device_type);
    if (target->device_type == DEVICE_HOST)
        return is_own;
    return ir_binary(l->b, IR_OR, is_own, ir_binary_number(l->b, IR_EQUAL, type, DEVICE_NOT_HOST));
}

static IrExpr *lower_first_argument(Lowering *l, const Node *call) {
    return lower_value(l, call_argument(l, call, 0));
}

static IrExpr *lower_hint(Lowering *l, const Node *call) {
    for (int i = 1; i < call->kid_count; i++)
        lower_effects(l, call->kids[i]);
    return NULL;
}

/* From the top down if the destination lies above the source, which makes it a memmove. */
static IrExpr *copy_bytes(Lowering *l, const Node *call, bool may_overlap) {
    IrExpr *to = bytes_argument(l, call, 0), *from = bytes_argument(l, call, 1),
           *size = argument(l, call, 2, ir_type(IR_I64));
    IrExpr *index;
    IrBuilder b = ir_open_range(l->b, size, &index);
    if (may_overlap) {
        IrExpr *mirrored = ir_binary(b, IR_SUBTRACT, ir_binary_number(b, IR_SUBTRACT, size, 1), index);
        index = ir_select(b, ir_binary(b, IR_GREATER, to, from), mirrored, index);
    }
    ir_assign(b, ir_subscript(b, to, index), ir_subscript(b, from, index));
    return to;
}

static IrExpr *lower_memcpy(Lowering *l, const Node *call) {
    return copy_bytes(l, call, false);
}

static IrExpr *lower_memmove(Lowering *l, const Node *call) {
    return copy_bytes(l, call, true);
}

static IrExpr *lower_memset(Lowering *l, const Node *call) {
    IrExpr *to = bytes_argument(l, call, 0), *byte = argument(l, call, 1, ir_type(IR_U8));
    IrExpr *index;
    IrBuilder b = ir_open_range(l->b, argument(l, call, 2, ir_type(IR_I64)), &index);
    ir_assign(b, ir_subscript(b, to, index), byte);
    return to;
}

IrExpr *string_length(Lowering *l, IrExpr *bytes) {
    IrBuilder b = l->b;
    IrExpr *length = ir_temporary(b, "length", ir_i64(b, 0));
    ir_assign(ir_open_repeat(b, ir_truth(b, ir_subscript(b, bytes, length))), length,
              ir_binary_number(b, IR_ADD, length, 1));
    return length;
}

static IrExpr *lower_strlen(Lowering *l, const Node *call) {
    return string_length(l, bytes_argument(l, call, 0));
}

static IrExpr *compare_bytes(Lowering *l, const Node *call, bool are_strings) {
    IrExpr *left = bytes_argument(l, call, 0), *right = bytes_argument(l, call, 1);
    IrExpr *size = call->kid_count > 3 ? argument(l, call, 2, ir_type(IR_I64)) : ir_i64(l->b, INT64_MAX);
    IrExpr *difference = ir_temporary(l->b, "difference", ir_i32(l->b, 0)), *index;
    IrLabel *done = ir_new_label(l->b);
    IrBuilder b = ir_open_range(l->b, size, &index);
    IrExpr *byte = ir_convert(b, difference->type, ir_subscript(b, left, index));
    ir_assign(b, difference, ir_binary(b, IR_SUBTRACT, byte, ir_convert(b, byte->type, ir_subscript(b, right, index))));
    IrExpr *differs = ir_truth(b, difference);
    ir_goto(ir_open_if(b, are_strings ? ir_binary(b, IR_OR, differs, ir_unary(b, IR_NOT, byte)) : differs), done);
    ir_place_label_if_used(l->b, done);
    return difference;
}

static IrExpr *lower_memcmp(Lowering *l, const Node *call) {
    return compare_bytes(l, call, false);
}

static IrExpr *lower_strcmp(Lowering *l, const Node *call) {
    return compare_bytes(l, call, true);
}

/* The operand of a bit-counting built-in, whose name ends in l or ll for 64 bits. */
static IrExpr *bits_argument(Lowering *l, const Node *call) {
    const char *name = call->kids[0]->symbol->name;
    return argument(l, call, 0, ir_type(name[strlen(name) - 1] == 'l' ? IR_U64 : IR_U32));
}

static IrExpr *count_bits(IrBuilder b, const char *builtin, IrExpr *bits) {
    return ir_function(b, IR_BUILTIN, builtin, ir_type(IR_I32),
                       (IrExpr *[IR_MAX_OPERANDS]){ir_convert(b, ir_type(IR_U64), bits)});
}

static IrExpr *trailing_zeros(IrBuilder b, IrExpr *bits) {
    IrExpr *below =
        ir_binary(b, IR_BIT_AND, ir_unary(b, IR_COMPLEMENT, bits), ir_binary_number(b, IR_SUBTRACT, bits, 1));
    return count_bits(b, "accc_count_ones", below);
}

static IrExpr *lower_popcount(Lowering *l, const Node *call) {
    return count_bits(l->b, "accc_count_ones", bits_argument(l, call));
}

static IrExpr *lower_parity(Lowering *l, const Node *call) {
    return ir_binary_number(l->b, IR_BIT_AND, lower_popcount(l, call), 1);
}

static IrExpr *lower_clz(Lowering *l, const Node *call) {
    IrExpr *bits = bits_argument(l, call);
    return ir_binary_number(l->b, IR_SUBTRACT, count_bits(l->b, "accc_leading_zeros", bits), 64 - 8 * bits->type->size);
}

static IrExpr *lower_ctz(Lowering *l, const Node *call) {
    return trailing_zeros(l->b, bits_argument(l, call));
}

static IrExpr *lower_ffs(Lowering *l, const Node *call) {
    IrExpr *bits = bits_argument(l, call);
    IrBuilder b = l->b;
    return ir_select(b, ir_truth(b, bits), ir_binary_number(b, IR_ADD, trailing_zeros(b, bits), 1), ir_i32(b, 0));
}

static IrExpr *lower_bswap(Lowering *l, const Node *call) {
    IrExpr *value = argument(l, call, 0, ir_type(IR_U64));
    IrBuilder b = l->b;
    IrExpr *swapped = ir_number(b, value->type, 0);
    for (int64_t i = 0; i < type_size(call->type); i++) {
        IrExpr *byte = ir_binary_number(b, IR_BIT_AND, ir_binary_number(b, IR_SHIFT_RIGHT, value, 8 * i), 0xff);
        swapped = ir_binary(b, IR_BIT_OR, ir_binary_number(b, IR_SHIFT_LEFT, swapped, 8), byte);
    }
    return swapped;
}

static const struct {
    const char *names;
    IrExpr *(*lower)(Lowering *l, const Node *call);
} functions[] = {
    {" abs labs llabs imaxabs ", lower_abs},
    {" acc_on_device ", lower_on_device},
    {" expect expect_with_probability assume_aligned ", lower_first_argument},
    {" prefetch unreachable ", lower_hint},
    {" memcpy ", lower_memcpy},
    {" memmove ", lower_memmove},
    {" memset ", lower_memset},
    {" memcmp ", lower_memcmp},
    {" strlen ", lower_strlen},
    {" strcmp strncmp ", lower_strcmp},
    {" popcount popcountl popcountll ", lower_popcount},
    {" parity parityl parityll ", lower_parity},
    {" clz clzl clzll ", lower_clz},
    {" ctz ctzl ctzll ", lower_ctz},
    {" ffs ffsl ffsll ", lower_ffs},
    {" bswap16 bswap32 bswap64 ", lower_bswap},
};

bool lower_library_call(Lowering *l, const Node *call, const char *name, IrExpr **result) {
    const char *word = arena_format(l->arena, " %s ", name);
    for (int i = 0; i < COUNT_OF(functions); i++) {
        if (strstr(functions[i].names, word)) {
            *result = functions[i].lower(l, call);
            return true;
        }
    }
    return false;
}
