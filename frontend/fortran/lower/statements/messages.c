/* print and stop, which become calls of C's printf and abort. */
#include "frontend/fortran/lower/program.h"

#include "xcodeml/support/buffer.h"

enum { LONGEST_PRINTED_TEXT = 80 };

typedef struct Line {
    Buffer format;
    NodeList values;
    bool ends_in_text;
} Line;

static Node *string_node(FLowering *l, const char *text, size_t length) {
    Node *node =
        fl_node(l, NODE_STRING, type_array(l->arena, type_basic(BASIC_CHAR), (int64_t)length + 1), NULL, NULL, NULL);
    node->text = arena_copy(l->arena, text, length);
    node->text_length = length + 1;
    return node;
}

static void emit_library_call(FLowering *l, const char *name, NodeList arguments) {
    Type *type = ARENA_NEW(l->arena, Type);
    *type = (Type){.kind = TYPE_FUNCTION, .base = type_basic(BASIC_INT)};
    Symbol *function = fl_new_symbol(l, SYMBOL_FUNCTION, name, type);
    function->storage = STORAGE_EXTERNAL;
    function->is_builtin = function->is_file_scope = true;
    Node *call = node_new(l->arena, NODE_CALL, l->loc, arguments.count + 1);
    call->type = type->base;
    call->kids[0] = fl_symbol(l, function);
    LIST_FOR (argument, arguments)
        call->kids[argument_index + 1] = argument;
    fl_evaluate(l, call);
}

static void add_value(FLowering *l, Line *line, const char *format, Node *value) {
    buffer_puts(&line->format, format);
    LIST_PUSH(l->arena, line->values, value);
}

/* The host cannot read a device's strings, so a variable goes as one value for each character. */
static void add_text(FLowering *l, Line *line, const FExpr *item) {
    int64_t length = item->type->length;
    if (item->kind == FX_CONSTANT) {
        add_value(l, line, "%s", string_node(l, item->value->characters, (size_t)length));
        return;
    }
    if (length == LENGTH_UNKNOWN || length > LONGEST_PRINTED_TEXT)
        fl_error(l, item->loc, "device code can print only text whose length is a constant of at most %d",
                 LONGEST_PRINTED_TEXT);
    Node *bytes = fl_object(l, item).place;
    for (int64_t i = 0; i < length; i++)
        add_value(l, line, "%c", fl_subscript(l, bytes, fl_index(l, i)));
}

/* The standard leaves the layout of list-directed output open. Integers, logicals and text follow gfortran's. */
static void add_item(FLowering *l, Line *line, const FExpr *item) {
    FBaseType base = item->type ? item->type->base : F_NO_TYPE;
    if (item->rank || base == F_NO_TYPE || base >= F_DERIVED)
        fl_error(l, item->loc, "device code can print only numbers, logicals and text, and no arrays");
    bool follows_text = line->ends_in_text;
    line->ends_in_text = base == F_CHARACTER;
    if (base == F_CHARACTER) {
        buffer_puts(&line->format, follows_text ? "" : " ");
        add_text(l, line, item);
        return;
    }
    Node *value = fl_once(l, fl_value(l, item));
    if (base == F_INTEGER) {
        add_value(l, line, item->type->kind == 8 ? " %20ld" : " %11ld", fl_as_index(l, value));
    } else if (base == F_LOGICAL) {
        add_value(l, line, " %c", fl_select(l, value, fl_index(l, 'T'), fl_index(l, 'F')));
    } else if (base == F_REAL) {
        add_value(l, line, item->type->kind == 4 ? " %#16.9g" : " %#25.17g", value);
    } else {
        add_value(l, line, " (%#.17g,", fl_unary(l, NODE_REAL_PART, value));
        add_value(l, line, "%#.17g)", fl_unary(l, NODE_IMAGINARY_PART, value));
    }
}

void fl_print(FLowering *l, const FStmt *statement) {
    Line line = {.format = buffer_new(l->arena)};
    LIST_PUSH(l->arena, line.values, NULL);
    LIST_FOR (item, statement->expressions)
        add_item(l, &line, fl_resolve(l, item));
    buffer_putc(&line.format, '\n');
    line.values.items[0] = string_node(l, line.format.bytes, line.format.length);
    emit_library_call(l, "printf", line.values);
}

void fl_stop(FLowering *l) {
    emit_library_call(l, "abort", (NodeList){0});
}
