/* printf and assert. Device code only stores a record in the AcccMessageBuffer, and the host formats it. */
#include "translator/lower/lowering.h"

#include <string.h>

enum { USED_WORD, CAPACITY_WORD, FAILED_WORD, HEAD_WORDS, WORD_SIZE = 8 };

static IrExpr *buffer_word(Lowering *l, IrExpr *index) {
    if (!l->messages)
        l->messages = ir_new_variable(l->b, "messages", ir_pointer_type(l->arena, ir_type(IR_I64)), SOURCE_MESSAGES);
    return ir_subscript(l->b, ir_variable(l->b, l->messages), index);
}

/* Returns what a record calls the message by. */
static IrExpr *add_message(Lowering *l, IrMessage message) {
    LIST_PUSH(l->arena, l->b.module->messages, message);
    return ir_i64(l->b, l->b.module->messages.count);
}

static const char *literal_text(Lowering *l, const Node *node, const char *what) {
    while (node->kind == NODE_CAST)
        node = node->kids[0];
    if (node->kind != NODE_STRING || type_size(node->type->base) != 1)
        lower_error(l, node->loc, "in device code, %s must be a string literal", what);
    return arena_copy(l->arena, node->text, node->text_length);
}

/* A letter of AcccMessage.arguments for each value that the format takes. */
static const char *argument_kinds(Lowering *l, const char *format) {
    Buffer kinds = buffer_new(l->arena);
    for (const char *at = strchr(format, '%'); at; at = strchr(at + 1, '%')) {
        for (at++; *at && strchr("-+ #0123456789.*'hljztLq", *at); at++)
            if (*at == '*')
                buffer_putc(&kinds, 'i');
        if (!*at || !strchr("%diouxXcpsfFeEgGaA", *at))
            lower_error(l, l->b.loc, "device code cannot print the conversion '%%%.1s'", at);
        if (*at != '%')
            buffer_putc(&kinds, *at == 's' ? 's' : strchr("fFeEgGaA", *at) ? 'f' : 'i');
    }
    return kinds.bytes;
}

typedef struct RecordItem {
    IrExpr *word;  /* A number, or a string's length. */
    IrExpr *bytes; /* Of a string. */
} RecordItem;

static RecordItem lower_item(Lowering *l, const Node *argument, char kind) {
    if (kind == 's') {
        IrExpr *bytes =
            ir_snapshot(l->b, "text", lower_value_as(l, argument, ir_pointer_type(l->arena, ir_type(IR_U8))));
        return (RecordItem){string_length(l, bytes), bytes};
    }
    IrExpr *value = lower_value_as(l, argument, ir_type(kind == 'f' ? IR_F64 : IR_I64));
    return (RecordItem){ir_snapshot(l->b, "word", kind == 'f' ? ir_to_bits(l->b, value) : value), NULL};
}

static IrExpr *item_words(IrBuilder b, RecordItem item) {
    return item.bytes ? ir_binary_number(b, IR_ADD, ir_divide_up(b, item.word, ir_i64(b, WORD_SIZE)), 1) : ir_i64(b, 1);
}

/* The old value of a word of the head, to which `value` is added or which it replaces. */
static IrExpr *update_head(Lowering *l, int word, IrExpr *value, bool adds) {
    IrBuilder b = l->b;
    IrStmt *atomic = ir_emit_atomic(b, buffer_word(l, ir_i32(b, word)), value->type, true);
    IrExpr *old = atomic->arguments.items[0];
    ir_assign(ir_within(b, atomic->body), atomic->value, adds ? ir_binary(b, IR_ADD, old, value) : value);
    return old;
}

static void store_item(Lowering *l, IrBuilder b, IrExpr *at, RecordItem item) {
    ir_assign(b, buffer_word(l, at), item.word);
    if (item.bytes) {
        IrExpr *to = ir_offset_bytes(b, ir_address(b, buffer_word(l, at)), ir_i32(b, WORD_SIZE), ir_type(IR_U8));
        ir_copy(b, ir_dereference(b, to), ir_dereference(b, item.bytes), item.word);
    }
    ir_assign(b, at, ir_binary(b, IR_ADD, at, item_words(b, item)));
}

static void lower_print(Lowering *l, const Node *call, const char *format, int first_argument) {
    if (l->translation->target->is_lockstep)
        lower_obstacle(l, call->loc,
                       "the machine has no input or output; store the values, and print them on the host");
    IrBuilder outer = l->b;
    IrBuilder b = l->b = ir_open_block(outer);
    const char *kinds = argument_kinds(l, format);
    LIST(RecordItem) items = {0};
    LIST_PUSH(l->arena, items, ((RecordItem){add_message(l, (IrMessage){format, kinds, false}), NULL}));
    for (int i = 0; kinds[i]; i++)
        LIST_PUSH(l->arena, items, lower_item(l, call_argument(l, call, first_argument + i), kinds[i]));
    IrExpr *size = ir_i64(b, 0);
    LIST_FOR (item, items)
        size = ir_binary(b, IR_ADD, size, item_words(b, item));
    IrExpr *start = update_head(l, USED_WORD, size, true), *capacity = buffer_word(l, ir_i32(b, CAPACITY_WORD));
    IrExpr *at = ir_temporary(b, "at", ir_binary_number(b, IR_ADD, start, HEAD_WORDS));
    IrBuilder fits = ir_open_if(b, ir_binary(b, IR_LESS_EQUAL, ir_binary(b, IR_ADD, start, size), capacity));
    LIST_FOR (item, items)
        store_item(l, fits, at, item);
    ir_assign(ir_open_if(ir_open_other(b), ir_binary(b, IR_LESS, start, capacity)), buffer_word(l, at), ir_i64(b, 0));
    l->b = outer;
}

static void lower_failure(Lowering *l, Location loc, const char *what) {
    const char *text = arena_format(l->arena, "%s:%d: %s", loc.file, loc.line, what);
    update_head(l, FAILED_WORD, add_message(l, (IrMessage){text, "", true}), false);
    if (l->frame->abandon_label)
        ir_goto(l->b, l->frame->abandon_label);
}

bool lower_message_call(Lowering *l, const Node *call, const char *name, IrExpr **result) {
    bool is_fortified = strcmp(name, "__printf_chk") == 0;
    if (is_fortified || strcmp(name, "printf") == 0) {
        lower_print(l, call, literal_text(l, call_argument(l, call, is_fortified), "the format"), is_fortified + 1);
    } else if (strcmp(name, "puts") == 0) {
        lower_print(l, call, "%s\n", 0);
    } else if (strcmp(name, "putchar") == 0) {
        lower_print(l, call, "%c", 0);
    } else if (strcmp(name, "__assert_fail") == 0) {
        const char *condition = literal_text(l, call_argument(l, call, 0), "the text of an assertion");
        lower_failure(l, call->loc, arena_format(l->arena, "Assertion `%s' failed.", condition));
    } else if (strcmp(name, "abort") == 0 || strcmp(name, "trap") == 0) {
        lower_failure(l, call->loc, "device code called abort");
    } else {
        return false;
    }
    *result = ir_i32(l->b, 0);
    return true;
}
