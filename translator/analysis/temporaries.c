#include "translator/analysis/temporaries.h"

#include <limits.h>

/* A chain of definitions can double in size with each link. */
enum { LARGEST_DEFINITION = 200 };

typedef struct Definition {
    IrExpr *as_written, *value;
    bool is_in_force, is_refuted;
    bool has_left_block; /* The braces around the assignment have closed. */
    bool is_used_outside;
} Definition;

typedef struct Scan {
    Temporaries *temporaries;
    LIST(Definition *) in_force;
    LIST(IrVar *) assigned; /* In the order of the text. */
    int before_first_jump;  /* How many of those in force no jump can have skipped. */
} Scan;

static Definition *definition_of(Temporaries *temporaries, const IrVar *variable) {
    Arena *arena = temporaries->usage.arena;
    Definition *definition = map_get(&temporaries->definitions, variable);
    if (!definition) {
        definition = ARENA_NEW(arena, Definition);
        map_put(arena, &temporaries->definitions, variable, definition);
    }
    return definition;
}

static void note_uses(Scan *scan, const IrExpr *expression) {
    for (int i = 0; i < expression->operand_count; i++)
        note_uses(scan, expression->operands[i]);
    if (expression->kind == IR_VARIABLE) {
        Definition *definition = definition_of(scan->temporaries, expression->variable);
        definition->is_refuted |= !definition->is_in_force;
        definition->is_used_outside |= definition->has_left_block;
    }
}

static void note_operand(IrExpr **slot, IrAccess access, void *state) {
    Scan *scan = state;
    note_uses(scan, *slot);
    if (access != ACCESS_READ && (*slot)->kind == IR_VARIABLE)
        definition_of(scan->temporaries, (*slot)->variable)->is_refuted = true;
}

static void expire_from(Scan *scan, int count) {
    while (scan->in_force.count > count)
        scan->in_force.items[--scan->in_force.count]->is_in_force = false;
    if (scan->before_first_jump != INT_MAX && scan->before_first_jump > count)
        scan->before_first_jump = count;
}

static void define(Scan *scan, const IrStmt *assignment) {
    Arena *arena = scan->temporaries->usage.arena;
    note_uses(scan, assignment->value);
    Definition *definition = definition_of(scan->temporaries, assignment->target->variable);
    definition->is_refuted |= definition->value != NULL;
    definition->as_written = definition->value = assignment->value;
    definition->is_in_force = true;
    LIST_PUSH(arena, scan->in_force, definition);
    LIST_PUSH(arena, scan->assigned, assignment->target->variable);
}

static void scan_block(Scan *scan, const IrBlock *block) {
    LIST_FOR (statement, block->statements) {
        int count = scan->in_force.count;
        if (statement->kind == IR_ASSIGN && statement->target->kind == IR_VARIABLE)
            define(scan, statement);
        else
            ir_visit_operands(statement, note_operand, scan);
        if (statement->kind == IR_GOTO && scan->before_first_jump > count)
            scan->before_first_jump = count;
        if (statement->kind == IR_LABEL)
            expire_from(scan, scan->before_first_jump);
        const IrBlock *parts[] = {statement->body, statement->other};
        for (int i = 0; i < COUNT_OF(parts); i++) {
            if (parts[i])
                scan_block(scan, parts[i]);
            if (parts[i] && statement->kind != IR_BLOCK)
                expire_from(scan, count);
        }
        for (int i = count; statement->kind == IR_BLOCK && i < scan->in_force.count; i++)
            scan->in_force.items[i]->has_left_block = true;
    }
}

static bool has_variable_used_as(const Usage *usage, const IrExpr *expression, unsigned uses) {
    for (int i = 0; i < expression->operand_count; i++)
        if (has_variable_used_as(usage, expression->operands[i], uses))
            return true;
    return expression->kind == IR_VARIABLE && (uses_of(usage, expression->variable) & uses);
}

static IrExpr *value_of(IrBuilder b, IrVar *variable, void *definitions) {
    (void)b;
    const Definition *definition = map_get(definitions, variable);
    return definition && !definition->is_refuted ? definition->value : NULL;
}

IrExpr *resolve_temporaries(const Temporaries *temporaries, IrExpr *expression) {
    Map definitions = temporaries->definitions;
    return ir_replace_variables(temporaries->b, expression, value_of, &definitions);
}

IrExpr *harmless_definition(const Temporaries *temporaries, const IrVar *variable) {
    const Definition *definition = map_get(&temporaries->definitions, variable);
    if (!definition || definition->is_refuted || !is_harmless(definition->value))
        return NULL;
    /* It may be written with variables that end with its block. */
    return definition->is_used_outside ? definition->value : definition->as_written;
}

Temporaries temporaries_of(IrBuilder b, const IrBlock *block) {
    Temporaries temporaries = {b, usage_of_block(b.module->arena, block), {0}};
    Scan scan = {.temporaries = &temporaries, .before_first_jump = INT_MAX};
    scan_block(&scan, block);
    LIST_FOR (variable, scan.assigned) {
        Definition *definition = definition_of(&temporaries, variable);
        bool is_subscript = ir_is_integer(variable->type) || variable->type->kind == IR_POINTER;
        unsigned uses = uses_of(&temporaries.usage, variable);
        definition->is_refuted |= !is_subscript || variable->length || !(uses & USE_DECLARE) || (uses & USE_ADDRESS);
        if (definition->is_refuted)
            continue;
        definition->value = resolve_temporaries(&temporaries, definition->value);
        definition->is_refuted = ir_expression_size(definition->value, LARGEST_DEFINITION) > LARGEST_DEFINITION ||
                                 has_variable_used_as(&temporaries.usage, definition->value, USE_WRITE | USE_ADDRESS);
    }
    return temporaries;
}

bool is_fixed_in_block(const Temporaries *temporaries, const IrExpr *expression) {
    return !has_variable_used_as(&temporaries->usage, expression, USE_DECLARE | USE_WRITE | USE_ADDRESS);
}

bool resolve_fixed_bounds(const Temporaries *body, IrDimension *dimension) {
    IrExpr **bounds[] = {&dimension->first, &dimension->step, &dimension->count};
    for (int i = 0; i < COUNT_OF(bounds); i++) {
        *bounds[i] = resolve_temporaries(body, *bounds[i]);
        if (!is_fixed_in_block(body, *bounds[i]) || !is_harmless(*bounds[i]))
            return false;
    }
    return true;
}
