#include "translator/lower/lowering.h"

#include <string.h>

enum { LONGEST_SPELLING = 80 };

static const IrType *pointer_to(Lowering *l, const Type *type) {
    return ir_pointer_type(l->arena, lower_type(l, type));
}

IrExpr *decay_array(Lowering *l, IrExpr *array, const Type *type) {
    IrExpr *first = is_flat_array(type) ? array : ir_element(l->b, array, ir_i32(l->b, 0));
    return ir_address(l->b, first);
}

IrExpr *advance_pointer(Lowering *l, IrExpr *pointer, const Type *pointee, IrExpr *index) {
    if (!is_flat_array(pointee)) {
        lower_type(l, pointee); /* A pointer to what cannot be lowered is a void pointer, which moves by bytes. */
        return ir_offset(l->b, pointer, index);
    }
    IrExpr *row_size = lower_element_count(l, pointee);
    IrExpr *row =
        ir_offset(l->b, pointer, ir_binary(l->b, IR_MULTIPLY, ir_convert(l->b, ir_type(IR_I64), index), row_size));
    if (row != pointer && row->kind == IR_OFFSET)
        row->row_size = row_size;
    return row;
}

Place member_place(Lowering *l, IrExpr *record, const Type *record_type, const Member *member) {
    const IrField *field = lower_member(l, record_type, member);
    if (field)
        return (Place){ir_field(l->b, record, field), NULL};
    const IrType *type = member->bit_width ? ir_type(IR_U8) : lower_type(l, member->type);
    if (!ir_is_place(record))
        record = ir_temporary(l->b, "record", record);
    IrExpr *address = ir_offset_bytes(l->b, ir_address(l->b, record), ir_i64(l->b, member->offset), type);
    return (Place){ir_dereference(l->b, address), member->bit_width ? member : NULL};
}

static IrExpr *lower_subscript(Lowering *l, const Node *node) {
    const Node *base = node->kids[0];
    bool is_array = base->type->kind == TYPE_ARRAY && !is_flat_array(base->type);
    IrExpr *from = is_array ? lower_object(l, base) : lower_value(l, base);
    IrExpr *index = lower_value_as(l, node->kids[1], lower_type(l, type_promoted(l->arena, node->kids[1]->type)));
    if (is_array)
        return ir_element(l->b, from, index);
    return ir_dereference(l->b, advance_pointer(l, from, node->type, index));
}

static IrExpr *lower_compound_literal(Lowering *l, const Node *node) {
    IrExpr *object = ir_local(ir_within(l->b, l->frame->scope), "literal", lower_type(l, node->type));
    lower_initializer(l, (Place){object, NULL}, node->type, node->kids[0]);
    return object;
}

static IrExpr *find_override(Lowering *l, const Node *node) {
    for (int i = l->frame->overrides.count - 1; i >= 0; i--)
        if (node_equal(l->frame->overrides.items[i].pattern, node))
            return l->frame->overrides.items[i].place;
    return NULL;
}

static IrExpr *lower_whole_place(Lowering *l, const Node *node) {
    switch (node->kind) {
    case NODE_VAR:
        return symbol_place(l, node);
    case NODE_STRING:
        return constant_bytes(l, "string", lower_type(l, node->type), node->text);
    case NODE_SUBSCRIPT:
        return lower_subscript(l, node);
    case NODE_DEREFERENCE:
        return ir_dereference(l->b, lower_value_as(l, node->kids[0], pointer_to(l, node->type)));
    case NODE_COMPOUND_LITERAL:
        return lower_compound_literal(l, node);
    case NODE_REAL_PART:
        return ir_real_part(l->b, lower_object(l, node->kids[0]));
    case NODE_IMAGINARY_PART:
        return ir_imaginary_part(l->b, lower_object(l, node->kids[0]));
    default: {
        IrExpr *value = lower_value(l, node);
        if (!value)
            lower_error(l, node->loc, "this expression has no value");
        return ir_temporary(l->b, "value", value);
    }
    }
}

static Place with_spelling(Lowering *l, Place place, const Node *node) {
    const Unit *unit = l->frame->acc->unit;
    const char *spelling = node->spelling;
    if (!spelling && node->has_exact_range && node->end <= unit->text_length &&
        node->end - node->begin <= LONGEST_SPELLING && !memchr(unit->text + node->begin, '\n', node->end - node->begin))
        spelling = arena_copy(l->arena, unit->text + node->begin, node->end - node->begin);
    if (spelling && node->kind != NODE_VAR && !place.object->spelling) {
        IrExpr *copy = ARENA_NEW(l->arena, IrExpr);
        *copy = *place.object;
        copy->spelling = reference_title(node, spelling);
        place.object = copy;
    }
    return place;
}

Place lower_place(Lowering *l, const Node *node) {
    IrExpr *override = find_override(l, node);
    if (override)
        return (Place){override, NULL};
    if (node->kind == NODE_MEMBER)
        return with_spelling(l, member_place(l, lower_object(l, node->kids[0]), node->kids[0]->type, node->member),
                             node);
    return with_spelling(l, (Place){lower_whole_place(l, node), NULL}, node);
}

IrExpr *lower_object(Lowering *l, const Node *node) {
    Place place = lower_place(l, node);
    if (place.bits)
        lower_error(l, node->loc, "the bit-field '%s' has no address", place.bits->name);
    return place.object;
}

/* The part of a bit-field that lies in one of its bytes. */
typedef struct BitRun {
    IrExpr *byte;
    int shift_in_byte, shift_in_value;
    int64_t mask; /* In the byte. */
} BitRun;

static int byte_count(const Member *bits) {
    return (bits->bit_offset + bits->bit_width + 7) / 8;
}

static BitRun bit_run(Lowering *l, Place place, int byte) {
    int first = byte ? 0 : place.bits->bit_offset;
    int left = place.bits->bit_offset + place.bits->bit_width - 8 * byte;
    int end = left < 8 ? left : 8;
    return (BitRun){ir_neighbour(l->b, place.object, ir_i32(l->b, byte)), first,
                    8 * byte + first - place.bits->bit_offset, (1 << end) - (1 << first)};
}

IrExpr *load_place(Lowering *l, Place place) {
    if (!place.bits)
        return place.object;
    IrBuilder b = l->b;
    const IrType *word = ir_type(IR_U64);
    IrExpr *value = ir_integer(b, word, 0);
    for (int byte = 0; byte < byte_count(place.bits); byte++) {
        BitRun run = bit_run(l, place, byte);
        IrExpr *bits = ir_binary_number(b, IR_BIT_AND, ir_convert(b, word, run.byte), run.mask);
        bits = ir_binary_number(b, IR_SHIFT_RIGHT, bits, run.shift_in_byte);
        value = ir_binary(b, IR_BIT_OR, value, ir_binary_number(b, IR_SHIFT_LEFT, bits, run.shift_in_value));
    }
    if (!type_is_unsigned(place.bits->type)) {
        int unused = 64 - place.bits->bit_width;
        value = ir_convert(b, ir_type(IR_I64), ir_binary_number(b, IR_SHIFT_LEFT, value, unused));
        value = ir_binary_number(b, IR_SHIFT_RIGHT, value, unused);
    }
    return ir_convert(b, lower_type(l, place.bits->type), value);
}

void store_place(Lowering *l, Place place, IrExpr *value) {
    if (!ir_is_place(place.object) || place.object->type->kind == IR_ARRAY)
        lower_error(l, l->b.loc, "this cannot be assigned to");
    if (!place.bits) {
        ir_assign(l->b, place.object, convert_value(l, value, place.object->type));
        return;
    }
    IrBuilder b = l->b;
    const IrType *word = ir_type(IR_U64);
    value = ir_snapshot(b, "bits", ir_convert(b, word, convert_value(l, value, lower_type(l, place.bits->type))));
    for (int byte = 0; byte < byte_count(place.bits); byte++) {
        BitRun run = bit_run(l, place, byte);
        IrExpr *bits = ir_binary_number(b, IR_SHIFT_RIGHT, value, run.shift_in_value);
        bits = ir_binary_number(b, IR_BIT_AND, ir_binary_number(b, IR_SHIFT_LEFT, bits, run.shift_in_byte), run.mask);
        IrExpr *kept = ir_binary_number(b, IR_BIT_AND, ir_convert(b, word, run.byte), 0xff & ~run.mask);
        ir_assign(b, run.byte, ir_binary(b, IR_BIT_OR, kept, bits));
    }
}
