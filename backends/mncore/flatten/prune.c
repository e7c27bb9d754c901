/* Most variables only served to trace addresses, or belong to a round that was tried out. */
#include "backends/mncore/flatten/flattener.h"

/* Each variable or array has its new number plus one, or 0 while nothing needs it. */
typedef struct Numbering {
    int *numbers;
    int count;
} Numbering;

typedef struct Pruner {
    Arena *arena;
    Numbering variables, arrays;
    Map is_needed; /* Statements and expressions. */
    LIST(MnExpr *) reads;
    bool has_grown;
} Pruner;

static void need(Pruner *pruner, Numbering *numbering, int old) {
    if (!numbering->numbers[old]) {
        numbering->numbers[old] = ++numbering->count;
        pruner->has_grown = true;
    }
}

static void need_expression(Pruner *pruner, MnExpr *expression) {
    if (!expression || map_get(&pruner->is_needed, expression))
        return;
    map_put(pruner->arena, &pruner->is_needed, expression, expression);
    for (int i = 0; i < expression->operand_count; i++)
        need_expression(pruner, expression->operands[i]);
    if (expression->kind == MN_VARIABLE) {
        need(pruner, &pruner->variables, expression->number);
        LIST_PUSH(pruner->arena, pruner->reads, expression);
    }
}

/* Returns whether any of them is needed. */
static bool find_needs(Pruner *pruner, MnStmtList statements) {
    bool is_any_needed = false;
    for (int i = statements.count - 1; i >= 0; i--) {
        MnStmt *statement = statements.items[i];
        bool is_needed = find_needs(pruner, statement->body) || statement->kind == MN_STORE ||
                         (mn_sets_variable(statement) && pruner->variables.numbers[statement->variable]) ||
                         (statement->kind == MN_WRITE_PRIVATE && pruner->arrays.numbers[statement->array]);
        if (!is_needed)
            continue;
        is_any_needed = true;
        map_put(pruner->arena, &pruner->is_needed, statement, statement);
        need_expression(pruner, statement->condition);
        need_expression(pruner, statement->value);
        need_expression(pruner, statement->index);
        if (statement->kind == MN_READ_PRIVATE)
            need(pruner, &pruner->arrays, statement->array);
    }
    return is_any_needed;
}

static void keep_needed(const Pruner *pruner, MnStmtList *statements) {
    int kept = 0;
    LIST_FOR (statement, *statements) {
        if (!map_get(&pruner->is_needed, statement))
            continue;
        statements->items[kept++] = statement;
        if (mn_sets_variable(statement))
            statement->variable = pruner->variables.numbers[statement->variable] - 1;
        if (statement->kind == MN_READ_PRIVATE || statement->kind == MN_WRITE_PRIVATE)
            statement->array = pruner->arrays.numbers[statement->array] - 1;
        keep_needed(pruner, &statement->body);
    }
    statements->count = kept;
}

static void renumber_tables(const Pruner *pruner, MnKernel *kernel) {
    IrTypeKind *types = arena_alloc(pruner->arena, (size_t)pruner->variables.count * sizeof *types);
    MnArray *arrays = arena_alloc(pruner->arena, (size_t)pruner->arrays.count * sizeof *arrays);
    LIST_FOR (type, kernel->variables)
        if (pruner->variables.numbers[type_index])
            types[pruner->variables.numbers[type_index] - 1] = type;
    LIST_FOR (array, kernel->arrays)
        if (pruner->arrays.numbers[array_index])
            arrays[pruner->arrays.numbers[array_index] - 1] = array;
    kernel->variables.items = types;
    kernel->variables.count = kernel->variables.capacity = pruner->variables.count;
    kernel->arrays.items = arrays;
    kernel->arrays.count = kernel->arrays.capacity = pruner->arrays.count;
}

void prune_kernel(Arena *arena, MnKernel *kernel) {
    Pruner pruner = {.arena = arena,
                     .variables.numbers = arena_alloc(arena, (size_t)kernel->variables.count * sizeof(int)),
                     .arrays.numbers = arena_alloc(arena, (size_t)kernel->arrays.count * sizeof(int))};
    for (int i = 0; i < kernel->reductions.count; i++) {
        MnReduction *reduction = &kernel->reductions.items[i];
        Numbering *numbering = reduction->is_array ? &pruner.arrays : &pruner.variables;
        need(&pruner, numbering, reduction->source);
        reduction->source = numbering->numbers[reduction->source] - 1;
    }
    do {
        pruner.has_grown = false;
        find_needs(&pruner, kernel->body);
    } while (pruner.has_grown);
    keep_needed(&pruner, &kernel->body);
    LIST_FOR (read, pruner.reads)
        read->number = pruner.variables.numbers[read->number] - 1;
    renumber_tables(&pruner, kernel);
}
