/* Expressions of the tree as C. Only those of directives keep their spelling; the text of others may be in a macro. */
#include "translator/host/c/rewriter.h"

#include <math.h>

/* What stands before, between and after the children of a node. */
typedef struct Notation {
    const char *before, *between, *after;
} Notation;

static const Notation notations[NODE_KIND_COUNT] = {
    [NODE_SUBSCRIPT] = {"", "[", "]"},
    [NODE_DEREFERENCE] = {"(*", "", ")"},
    [NODE_ADDRESS] = {"(&", "", ")"},
    [NODE_NEGATE] = {"(-", "", ")"},
    [NODE_NOT] = {"(!", "", ")"},
    [NODE_COMPLEMENT] = {"(~", "", ")"},
    [NODE_REAL_PART] = {"(__real__ ", "", ")"},
    [NODE_IMAGINARY_PART] = {"(__imag__ ", "", ")"},
    [NODE_PRE_INCREMENT] = {"(++", "", ")"},
    [NODE_PRE_DECREMENT] = {"(--", "", ")"},
    [NODE_POST_INCREMENT] = {"(", "", "++)"},
    [NODE_POST_DECREMENT] = {"(", "", "--)"},
};

static const char *const binary_operators[NODE_KIND_COUNT] = {
    [NODE_ADD] = "+",       [NODE_SUBTRACT] = "-",    [NODE_MULTIPLY] = "*",     [NODE_DIVIDE] = "/",
    [NODE_REMAINDER] = "%", [NODE_SHIFT_LEFT] = "<<", [NODE_SHIFT_RIGHT] = ">>", [NODE_BIT_AND] = "&",
    [NODE_BIT_OR] = "|",    [NODE_BIT_XOR] = "^",     [NODE_EQUAL] = "==",       [NODE_NOT_EQUAL] = "!=",
    [NODE_LESS] = "<",      [NODE_LESS_EQUAL] = "<=", [NODE_GREATER] = ">",      [NODE_GREATER_EQUAL] = ">=",
    [NODE_AND] = "&&",      [NODE_OR] = "||",         [NODE_COMMA] = ",",        [NODE_ASSIGN] = "=",
};

const char *c_operator(NodeKind kind) {
    return binary_operators[kind];
}

const char *c_basic_type(const Type *type) {
#define AS_NAME(id, xml_name, c_name, kind, size, is_unsigned) c_name,
    static const char *const names[] = {BASIC_TYPES(AS_NAME)};
#undef AS_NAME
    return type_is_integer(type) || type->kind == TYPE_FLOAT ? names[type->basic] : NULL;
}

static bool print(Rewriter *rewriter, const Node *node, Buffer *out);

static bool print_kids(Rewriter *rewriter, const Node *node, int first, Notation notation, Buffer *out) {
    buffer_puts(out, notation.before);
    for (int i = first; i < node->kid_count; i++) {
        buffer_puts(out, i > first ? notation.between : "");
        if (!print(rewriter, node->kids[i], out))
            return false;
    }
    buffer_puts(out, notation.after);
    return true;
}

static bool print_converted(Rewriter *rewriter, const Node *node, Buffer *out) {
    const char *type = c_basic_type(node->type);
    if (!type || (node->kind == NODE_REAL && !isfinite(node->real)))
        return false;
    buffer_printf(out, "((%s)", type);
    if (node->kind == NODE_REAL)
        buffer_printf(out, "%.21LeL", node->real);
    else if (node->kind == NODE_INTEGER)
        buffer_printf(out, "%lluULL", (unsigned long long)node->integer);
    return print_kids(rewriter, node, 0, (Notation){"", "", ")"}, out);
}

static bool print_member(Rewriter *rewriter, const Node *node, Buffer *out) {
    const Node *record = node->kids[0];
    while (record->kind == NODE_MEMBER && !record->member->name)
        record = record->kids[0];
    bool is_arrow = record->kind == NODE_DEREFERENCE;
    if (!node->member->name || !print(rewriter, is_arrow ? record->kids[0] : record, out))
        return false;
    buffer_printf(out, "%s%s", is_arrow ? "->" : ".", node->member->name);
    return true;
}

static bool print_conditional(Rewriter *rewriter, const Node *node, Buffer *out) {
    static const char *const separators[] = {"(", " ? ", " : "};
    for (int i = 0; i < COUNT_OF(separators); i++) {
        buffer_puts(out, separators[i]);
        if (node->kids[i] && !print(rewriter, node->kids[i], out))
            return false;
    }
    buffer_putc(out, ')');
    return true;
}

static bool print_operation(Rewriter *rewriter, const Node *node, Buffer *out) {
    if (notations[node->kind].before)
        return print_kids(rewriter, node, 0, notations[node->kind], out);
    NodeKind applied = node_applied_operator(node->kind);
    bool is_compound = applied != NODE_KIND_COUNT;
    const char *symbol = c_operator(is_compound ? applied : node->kind);
    if (!symbol)
        return false;
    const char *between = arena_format(rewriter->arena, " %s%s ", symbol, is_compound ? "=" : "");
    return print_kids(rewriter, node, 0, (Notation){"(", between, ")"}, out);
}

static bool print_by_kind(Rewriter *rewriter, const Node *node, Buffer *out) {
    switch (node->kind) {
    case NODE_VAR:
        rewriter->uses_register_variable |= node->symbol->is_register;
        buffer_puts(out, node->symbol->name);
        return true;
    case NODE_INTEGER:
    case NODE_REAL:
    case NODE_CAST:
        return print_converted(rewriter, node, out);
    case NODE_MEMBER:
        return print_member(rewriter, node, out);
    case NODE_CALL:
        return print(rewriter, node->kids[0], out) && print_kids(rewriter, node, 1, (Notation){"(", ", ", ")"}, out);
    case NODE_CONDITIONAL:
        return print_conditional(rewriter, node, out);
    default:
        return print_operation(rewriter, node, out);
    }
}

/* A reference is taken apart even where it has a spelling, since host_data may replace any part of it. */
static bool print(Rewriter *rewriter, const Node *node, Buffer *out) {
    const char *alias = rewriter->plan ? device_alias(rewriter, rewriter->plan->construct->parent, node) : NULL;
    if (alias)
        buffer_puts(out, alias);
    else if (node->spelling && !reference_root(node))
        buffer_printf(out, "(%s)", node->spelling);
    else
        return print_by_kind(rewriter, node, out);
    return true;
}

const char *c_expression(Rewriter *rewriter, const Node *node) {
    Buffer out = buffer_new(rewriter->arena);
    return print(rewriter, node, &out) ? out.bytes : NULL;
}
