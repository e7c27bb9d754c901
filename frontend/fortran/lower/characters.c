/* Character values: bytes and a length. The shorter of two counts as padded with blanks. */
#include "frontend/fortran/lower/arrays.h"

#include <string.h>

static Node *blank(FLowering *l) {
    return fl_integer(l, type_basic(BASIC_INT), ' ');
}

static Node *byte_at(FLowering *l, const FObject *string, Node *offset) {
    const Node *bytes = string->place;
    if (bytes->kind == NODE_STRING && offset->kind == NODE_INTEGER && offset->integer < bytes->text_length)
        return fl_integer(l, type_basic(BASIC_INT), (unsigned char)bytes->text[offset->integer]);
    return fl_subscript(l, string->place, offset);
}

static Node *padded_byte_at(FLowering *l, const FObject *string, Node *offset) {
    return fl_select(l, fl_binary(l, NODE_LESS, offset, string->length), byte_at(l, string, offset), blank(l));
}

static bool is_one(const Node *length) {
    return length->kind == NODE_INTEGER && length->integer == 1;
}

static FObject part_of(FLowering *l, const FObject *string, Node *offset, Node *length) {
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
    return part_of(l, string, fl_binary(l, NODE_SUBTRACT, span.first, whole.lower),
                   is_single ? whole.lower : span.count);
}

static void call_on_bytes(FLowering *l, const char *function, Node *to, Node *source, Node *count) {
    if (count->kind != NODE_INTEGER || count->integer)
        fl_evaluate(l, fl_builtin_call(l, function, type_basic(BASIC_VOID), 3, (Node *[]){to, source, count}));
}

void fl_store_characters(FLowering *l, const FObject *to, const FObject *from) {
    if (is_one(to->length)) {
        fl_assign(l, fl_subscript(l, to->place, fl_index(l, 0)), padded_byte_at(l, from, fl_index(l, 0)));
        return;
    }
    Node *count = fl_stable(l, fl_extreme(l, false, to->length, from->length));
    call_on_bytes(l, from->place->kind == NODE_STRING ? "memcpy" : "memmove", to->place, from->place, count);
    FObject rest = part_of(l, to, count, fl_binary(l, NODE_SUBTRACT, to->length, count));
    call_on_bytes(l, "memset", rest.place, blank(l), rest.length);
}

static FObject new_string(FLowering *l, const FType *type, Node *length) {
    return fl_temporary(l, type, 0, NULL, length);
}

FObject fl_concatenate(FLowering *l, const FType *type, const FObject *left, const FObject *right) {
    Node *length = fl_stable(l, fl_binary(l, NODE_ADD, left->length, right->length));
    fl_limit_extent(l, length,
                    fl_binary(l, NODE_ADD, fl_extent_limit(l, left->length), fl_extent_limit(l, right->length)));
    FObject whole = new_string(l, type, length);
    call_on_bytes(l, "memcpy", whole.place, left->place, left->length);
    call_on_bytes(l, "memcpy", part_of(l, &whole, left->length, NULL).place, right->place, right->length);
    return whole;
}

Node *fl_compare_characters(FLowering *l, const FObject *left, const FObject *right) {
    const Type *type = type_basic(BASIC_INT);
    if (is_one(left->length) && is_one(right->length))
        return fl_binary(l, NODE_SUBTRACT, byte_at(l, left, fl_index(l, 0)), byte_at(l, right, fl_index(l, 0)));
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

/* Finds the first or the last of `count` positions that passes a test, counted from 1; or 0. */
typedef struct Search {
    Node *count, *found;
    FNest nest;
} Search;

/* Returns the offset to test. */
static Node *begin_search(FLowering *l, Search *search, Node *count) {
    search->count = fl_stable(l, count);
    search->found = fl_declare(l, "found", type_basic(BASIC_LONG), fl_index(l, 0));
    fl_begin_nest(l, &search->nest, 1, &search->count);
    return search->nest.offsets[0];
}

static Node *end_search(FLowering *l, Search *search, Node *passes, Node *wants_last) {
    Node *is_wanted = fl_unary(l, NODE_NOT, search->found);
    if (wants_last)
        is_wanted = fl_binary(l, NODE_OR, wants_last, is_wanted);
    Node *position = fl_binary(l, NODE_ADD, search->nest.offsets[0], fl_index(l, 1));
    fl_assign(l, search->found, fl_select(l, fl_binary(l, NODE_AND, passes, is_wanted), position, search->found));
    fl_emit(l, fl_end_nest(l, &search->nest, false));
    return search->found;
}

static Node *find_nonblank(FLowering *l, const FObject *string, bool wants_last) {
    Search search;
    Node *byte = byte_at(l, string, begin_search(l, &search, string->length));
    return end_search(l, &search, fl_binary(l, NODE_NOT_EQUAL, byte, blank(l)), fl_index(l, wants_last));
}

static Node *lower_len_trim(const FIntrinsicCall *call) {
    return find_nonblank(call->l, &call->arguments[0], true);
}

static FObject lower_trim(const FIntrinsicCall *call) {
    Node *length = lower_len_trim(call);
    fl_limit_extent(call->l, length, call->arguments[0].length);
    return fl_character_value(call->source->type, call->arguments[0].place, length);
}

static FObject lower_adjustl(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    const FObject *string = &call->arguments[0];
    Node *one = fl_index(l, 1);
    Node *blanks = fl_binary(l, NODE_SUBTRACT, fl_extreme(l, true, find_nonblank(l, string, false), one), one);
    FObject result = new_string(l, string->type, string->length);
    result.length = string->length;
    FObject text = part_of(l, string, blanks, fl_binary(l, NODE_SUBTRACT, string->length, blanks));
    fl_store_characters(l, &result, &text);
    return result;
}

static FObject lower_adjustr(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    FObject text = lower_trim(call), result = new_string(l, call->arguments[0].type, call->arguments[0].length);
    result.length = call->arguments[0].length;
    Node *blanks = fl_binary(l, NODE_SUBTRACT, result.length, text.length);
    call_on_bytes(l, "memset", result.place, blank(l), blanks);
    call_on_bytes(l, "memcpy", part_of(l, &result, blanks, NULL).place, text.place, text.length);
    return result;
}

static FObject lower_repeat(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    const FObject *string = &call->arguments[0];
    Node *copies = fl_stable(l, fl_as_index(l, call->arguments[1].place));
    FObject result = new_string(l, call->source->type, fl_binary(l, NODE_MULTIPLY, string->length, copies));
    FNest nest;
    fl_begin_nest(l, &nest, 1, &copies);
    FObject copy = part_of(l, &result, fl_binary(l, NODE_MULTIPLY, nest.offsets[0], string->length), string->length);
    call_on_bytes(l, "memcpy", copy.place, string->place, copy.length);
    fl_emit(l, fl_end_nest(l, &nest, false));
    return result;
}

static Node *lower_index(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    const FObject *string = &call->arguments[0], *wanted = &call->arguments[1];
    Node *wants_last = fl_argument(call, 2), *spare = fl_binary(l, NODE_SUBTRACT, string->length, wanted->length);
    Search search;
    FObject candidate =
        part_of(l, string, begin_search(l, &search, fl_binary(l, NODE_ADD, spare, fl_index(l, 1))), wanted->length);
    return end_search(l, &search, fl_unary(l, NODE_NOT, fl_compare_characters(l, &candidate, wanted)), wants_last);
}

/* scan finds a character that is in the set, and verify one that is not. */
static Node *lower_scan(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    const FObject *string = &call->arguments[0], *set = &call->arguments[1];
    Node *wants_last = fl_argument(call, 2);
    Search in_string, in_set;
    Node *byte = byte_at(l, string, begin_search(l, &in_string, string->length));
    Node *member = byte_at(l, set, begin_search(l, &in_set, set->length));
    Node *found = end_search(l, &in_set, fl_binary(l, NODE_EQUAL, byte, member), NULL);
    return end_search(l, &in_string, call->detail ? fl_unary(l, NODE_NOT, found) : found, wants_last);
}

static Node *lower_ichar(const FIntrinsicCall *call) {
    return byte_at(call->l, &call->arguments[0], fl_index(call->l, 0));
}

static FObject lower_char(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    FObject result = new_string(l, call->source->type, fl_index(l, 1));
    fl_assign(l, fl_subscript(l, result.place, fl_index(l, 0)), call->arguments[0].place);
    return result;
}

static Node *lower_lexical_order(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    bool is_less = call->detail[0] == '<', or_equal = strchr(call->detail, '=');
    Node *order = fl_compare_characters(l, &call->arguments[!is_less], &call->arguments[is_less]);
    return fl_binary(l, or_equal ? NODE_LESS_EQUAL : NODE_LESS, order, fl_index(l, 0));
}

const FIntrinsic fl_character_intrinsics[] = {
    {"achar", .object = lower_char},
    {"adjustl", .object = lower_adjustl},
    {"adjustr", .object = lower_adjustr},
    {"char", .object = lower_char},
    {"iachar", .number = lower_ichar},
    {"ichar", .number = lower_ichar},
    {"index", .number = lower_index},
    {"len_trim", .number = lower_len_trim},
    {"lge", .number = lower_lexical_order, .detail = ">="},
    {"lgt", .number = lower_lexical_order, .detail = ">"},
    {"lle", .number = lower_lexical_order, .detail = "<="},
    {"llt", .number = lower_lexical_order, .detail = "<"},
    {"repeat", .object = lower_repeat},
    {"scan", .number = lower_scan},
    {"trim", .object = lower_trim},
    {"verify", .number = lower_scan, .detail = "not"},
    {0},
};
