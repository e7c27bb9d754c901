/* The intrinsics on characters. */
#include "frontend/fortran/lower/expressions/arrays.h"

#include <string.h>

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
    Node *byte = fl_byte_at(l, string, begin_search(l, &search, string->length));
    return end_search(l, &search, fl_binary(l, NODE_NOT_EQUAL, byte, fl_blank(l)), fl_index(l, wants_last));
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
    FObject result = fl_new_string(l, string->type, string->length);
    result.length = string->length;
    FObject text = fl_string_part(l, string, blanks, fl_binary(l, NODE_SUBTRACT, string->length, blanks));
    fl_store_characters(l, &result, &text);
    return result;
}

static FObject lower_adjustr(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    FObject text = lower_trim(call), result = fl_new_string(l, call->arguments[0].type, call->arguments[0].length);
    result.length = call->arguments[0].length;
    Node *blanks = fl_binary(l, NODE_SUBTRACT, result.length, text.length);
    fl_call_on_bytes(l, "memset", result.place, fl_blank(l), blanks);
    fl_call_on_bytes(l, "memcpy", fl_string_part(l, &result, blanks, NULL).place, text.place, text.length);
    return result;
}

static FObject lower_repeat(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    const FObject *string = &call->arguments[0];
    Node *copies = fl_stable(l, fl_as_index(l, call->arguments[1].place));
    FObject result = fl_new_string(l, call->source->type, fl_binary(l, NODE_MULTIPLY, string->length, copies));
    FNest nest;
    fl_begin_nest(l, &nest, 1, &copies);
    FObject copy =
        fl_string_part(l, &result, fl_binary(l, NODE_MULTIPLY, nest.offsets[0], string->length), string->length);
    fl_call_on_bytes(l, "memcpy", copy.place, string->place, copy.length);
    fl_emit(l, fl_end_nest(l, &nest, false));
    return result;
}

static Node *lower_index(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    const FObject *string = &call->arguments[0], *wanted = &call->arguments[1];
    Node *wants_last = fl_argument(call, 2), *spare = fl_binary(l, NODE_SUBTRACT, string->length, wanted->length);
    Search search;
    FObject candidate = fl_string_part(
        l, string, begin_search(l, &search, fl_binary(l, NODE_ADD, spare, fl_index(l, 1))), wanted->length);
    return end_search(l, &search, fl_unary(l, NODE_NOT, fl_compare_characters(l, &candidate, wanted)), wants_last);
}

/* scan finds a character that is in the set, and verify one that is not. */
static Node *lower_scan(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    const FObject *string = &call->arguments[0], *set = &call->arguments[1];
    Node *wants_last = fl_argument(call, 2);
    Search in_string, in_set;
    Node *byte = fl_byte_at(l, string, begin_search(l, &in_string, string->length));
    Node *member = fl_byte_at(l, set, begin_search(l, &in_set, set->length));
    Node *found = end_search(l, &in_set, fl_binary(l, NODE_EQUAL, byte, member), NULL);
    return end_search(l, &in_string, call->detail ? fl_unary(l, NODE_NOT, found) : found, wants_last);
}

static Node *lower_ichar(const FIntrinsicCall *call) {
    return fl_byte_at(call->l, &call->arguments[0], fl_index(call->l, 0));
}

static FObject lower_char(const FIntrinsicCall *call) {
    FLowering *l = call->l;
    FObject result = fl_new_string(l, call->source->type, fl_index(l, 1));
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
