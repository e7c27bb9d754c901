/* Character values: bytes and a length. The shorter of two counts as padded with blanks. */
#include "frontend/fortran/lower/expressions/arrays.h"

Node *fl_blank(FLowering *l) {
    return fl_integer(l, type_basic(BASIC_INT), ' ');
}

Node *fl_byte_at(FLowering *l, const FObject *string, Node *offset) {
    const Node *bytes = string->place;
    if (bytes->kind == NODE_STRING && offset->kind == NODE_INTEGER && offset->integer < bytes->text_length)
        return fl_integer(l, type_basic(BASIC_INT), (unsigned char)bytes->text[offset->integer]);
    return fl_subscript(l, string->place, offset);
}

static Node *padded_byte_at(FLowering *l, const FObject *string, Node *offset) {
    return fl_select(l, fl_binary(l, NODE_LESS, offset, string->length), fl_byte_at(l, string, offset), fl_blank(l));
}

static bool is_one(const Node *length) {
    return length->kind == NODE_INTEGER && length->integer == 1;
}

FObject fl_string_part(FLowering *l, const FObject *string, Node *offset, Node *length) {
    FObject part = {.type = string->type, .place = string->place, .length = length, .is_value = string->is_value};
    if (offset->kind != NODE_INTEGER || offset->integer)
        part.place = fl_unary(l, NODE_ADDRESS, fl_subscript(l, string->place, offset));
    return part;
}

FObject fl_substring(FLowering *l, const FObject *string, const FExpr *range) {
    FDimension whole = {.lower = fl_index(l, 1), .extent = string->length};
    FTriplet span = fl_triplet(l, range, &whole);
    const FExpr *first = range->operands[0], *last = range->operands[1];
    bool is_single = first && last && first->kind == FX_NAME && last->kind == FX_NAME && first->entity == last->entity;
    return fl_string_part(l, string, fl_binary(l, NODE_SUBTRACT, span.first, whole.lower),
                          is_single ? whole.lower : span.count);
}

void fl_call_on_bytes(FLowering *l, const char *function, Node *to, Node *source, Node *count) {
    if (count->kind != NODE_INTEGER || count->integer)
        fl_evaluate(l, fl_builtin_call(l, function, type_basic(BASIC_VOID), 3, (Node *[]){to, source, count}));
}

void fl_store_characters(FLowering *l, const FObject *to, const FObject *from) {
    if (is_one(to->length)) {
        fl_assign(l, fl_subscript(l, to->place, fl_index(l, 0)), padded_byte_at(l, from, fl_index(l, 0)));
        return;
    }
    Node *count = fl_stable(l, fl_extreme(l, false, to->length, from->length));
    fl_call_on_bytes(l, from->place->kind == NODE_STRING ? "memcpy" : "memmove", to->place, from->place, count);
    FObject rest = fl_string_part(l, to, count, fl_binary(l, NODE_SUBTRACT, to->length, count));
    fl_call_on_bytes(l, "memset", rest.place, fl_blank(l), rest.length);
}

FObject fl_new_string(FLowering *l, const FType *type, Node *length) {
    return fl_temporary(l, type, 0, NULL, length);
}

FObject fl_concatenate(FLowering *l, const FType *type, const FObject *left, const FObject *right) {
    Node *length = fl_stable(l, fl_binary(l, NODE_ADD, left->length, right->length));
    fl_limit_extent(l, length,
                    fl_binary(l, NODE_ADD, fl_extent_limit(l, left->length), fl_extent_limit(l, right->length)));
    FObject whole = fl_new_string(l, type, length);
    fl_call_on_bytes(l, "memcpy", whole.place, left->place, left->length);
    fl_call_on_bytes(l, "memcpy", fl_string_part(l, &whole, left->length, NULL).place, right->place, right->length);
    return whole;
}

Node *fl_compare_characters(FLowering *l, const FObject *left, const FObject *right) {
    const Type *type = type_basic(BASIC_INT);
    if (is_one(left->length) && is_one(right->length))
        return fl_binary(l, NODE_SUBTRACT, fl_byte_at(l, left, fl_index(l, 0)), fl_byte_at(l, right, fl_index(l, 0)));
    Node *order = fl_declare(l, "order", type, fl_integer(l, type, 0));
    Node *length = fl_stable(l, fl_extreme(l, true, left->length, right->length));
    FNest nest;
    fl_begin_nest(l, &nest, 1, &length);
    Node *difference = fl_binary(l, NODE_SUBTRACT, padded_byte_at(l, left, nest.offsets[0]),
                                 padded_byte_at(l, right, nest.offsets[0]));
    fl_assign(l, order, fl_select(l, order, order, difference));
    fl_emit(l, fl_end_nest(l, &nest, false));
    return order;
}
