#include "backends/mncore/preview/dump.h"

enum { INDENT = 4 };

static const char *type_name(IrTypeKind type) {
    return type == IR_POINTER ? "pointer" : ir_type(type)->name;
}

static const char *text_of(Arena *arena, const MnExpr *expression);

static const char *text_of_constant(Arena *arena, const MnExpr *constant) {
    if (constant->type == IR_F32 || constant->type == IR_F64)
        return arena_format(arena, "%g%s", mn_cell_to_real(constant->type, constant->constant),
                            constant->type == IR_F32 ? "f" : "d");
    return arena_format(arena, "%lld", (long long)constant->constant);
}

static const char *text_of_operation(Arena *arena, const MnExpr *expression) {
    const char *operands[IR_MAX_OPERANDS] = {"", "", ""};
    for (int i = 0; i < expression->operand_count; i++)
        operands[i] = text_of(arena, expression->operands[i]);
    const char *symbol = ir_operator_symbol(expression->operation);
    if (expression->operation == IR_SELECT)
        return arena_format(arena, "(%s ? %s : %s)", operands[0], operands[1], operands[2]);
    if (expression->operation >= IR_ADD)
        return arena_format(arena, "(%s %s %s)", operands[0], symbol, operands[1]);
    if (expression->operation >= IR_NEGATE)
        return arena_format(arena, "%s%s", symbol, operands[0]);
    return arena_format(arena, "%s(%s%s%s%s%s)",
                        expression->operation == IR_MATH ? expression->function : type_name(expression->type),
                        operands[0], *operands[1] ? ", " : "", operands[1], *operands[2] ? ", " : "", operands[2]);
}

static const char *text_of(Arena *arena, const MnExpr *expression) {
    static const char letters[] = {[MN_PARAMETER] = 'p', [MN_COUNTER] = 'c', [MN_VARIABLE] = 'v'};
    switch (expression->kind) {
    case MN_CONSTANT:
        return text_of_constant(arena, expression);
    case MN_LOAD:
        return arena_format(arena, "%s:%s[%s]", expression->name ? expression->name : "", type_name(expression->type),
                            text_of(arena, expression->operands[0]));
    case MN_OPERATION:
        return text_of_operation(arena, expression);
    default:
        return arena_format(arena, "%c%d", letters[expression->kind], expression->number);
    }
}

static const char *text_of_statement(Arena *arena, const MnStmt *statement) {
    const char *name = statement->name ? statement->name : "";
    switch (statement->kind) {
    case MN_ASSIGN:
        return arena_format(arena, "v%d = %s", statement->variable, text_of(arena, statement->value));
    case MN_STORE:
        return arena_format(arena, "%s:%s[%s] = %s", name, type_name(statement->type),
                            text_of(arena, statement->address), text_of(arena, statement->value));
    case MN_LOOKUP:
        return arena_format(arena, "v%d = look up %s:%s[%s] at %s", statement->variable, name,
                            type_name(statement->type), text_of(arena, statement->address),
                            text_of(arena, statement->index));
    case MN_READ_PRIVATE:
        return arena_format(arena, "v%d = a%d[%s]", statement->variable, statement->array,
                            text_of(arena, statement->index));
    case MN_WRITE_PRIVATE:
        return arena_format(arena, "a%d[%s] = %s", statement->array, text_of(arena, statement->index),
                            text_of(arena, statement->value));
    case MN_FOR:
        return arena_format(arena, "for c%d < %s", statement->counter, text_of(arena, statement->count));
    default:
        return arena_format(arena, "repeat c%d", statement->counter);
    }
}

static void dump_statements(MnStmtList statements, int depth, Buffer *out) {
    LIST_FOR (statement, statements) {
        buffer_printf(out, "%*s%s", depth * INDENT, "", text_of_statement(out->arena, statement));
        if (statement->condition)
            buffer_printf(out, " if %s", text_of(out->arena, statement->condition));
        buffer_putc(out, '\n');
        dump_statements(statement->body, depth + 1, out);
    }
}

static void dump_types(char letter, const IrTypeKind *types, int count, Buffer *out) {
    for (int i = 0; i < count; i++)
        buffer_printf(out, "%*s%c%d:%s%s", i ? 1 : INDENT, "", letter, i, type_name(types[i]),
                      i + 1 == count ? "\n" : "");
}

void mn_kernel_dump(const MnKernel *kernel, Buffer *out) {
    Arena *arena = out->arena;
    buffer_printf(out, "kernel at %s:%d\n", kernel->file, kernel->line);
    dump_types('p', kernel->parameters.items, kernel->parameters.count, out);
    dump_types('v', kernel->variables.items, kernel->variables.count, out);
    LIST_FOR (array, kernel->arrays)
        buffer_printf(out, "%*sa%d:%s[%s]\n", INDENT, "", array_index, type_name(array.type),
                      text_of(arena, array.length));
    LIST_FOR (count, kernel->counts)
        buffer_printf(out, "%*slanes c%d < %s\n", INDENT, "", count_index, text_of(arena, count));
    LIST_FOR (apart, kernel->aparts)
        buffer_printf(out, "%*sapart %s, %s\n", INDENT, "", text_of(arena, apart.stored), text_of(arena, apart.loaded));
    dump_statements(kernel->body, 1, out);
    LIST_FOR (reduction, kernel->reductions)
        buffer_printf(out, "%*sreduce %s %c%d into %s[%s]\n", INDENT, "", reduction_name(reduction.operation),
                      reduction.is_array ? 'a' : 'v', reduction.source, type_name(reduction.type),
                      text_of(arena, reduction.target));
}
