#include "translator/analysis/accesses.h"

#include "translator/analysis/places.h"

typedef struct Collector {
    Arena *arena;
    AccessList *accesses;
    IrStmt *statement;
    const Scope *scope;
} Collector;

const Scope *nested_scope(Arena *arena, Scope scope) {
    Scope *copy = ARENA_NEW(arena, Scope);
    *copy = scope;
    return copy;
}

const Scope *scope_in_loop(Arena *arena, const Scope *outer, const IrLoop *loop) {
    LIST_FOR (dimension, loop->dimensions)
        outer = nested_scope(arena, (Scope){.outer = outer, .dimension = dimension});
    return outer;
}

const Scope *scope_of_index(const Scope *scope, const IrVar *variable) {
    while (scope && !(scope->dimension && scope->dimension->index == variable))
        scope = scope->outer;
    return scope;
}

static Collector under(Collector collector, IrExpr *condition, bool holds) {
    collector.scope = nested_scope(collector.arena, (Scope){collector.scope, NULL, condition, holds});
    return collector;
}

static const void *narrow_scope(void *collector, const void *scope, IrExpr *condition, bool holds) {
    return nested_scope(((Collector *)collector)->arena, (Scope){scope, NULL, condition, holds});
}

static void add_access(void *state, const void *scope, IrExpr *place, bool is_store) {
    const Collector *collector = state;
    Base base = place ? base_of(place) : (Base){0};
    if (base.object && base.object->source != SOURCE_ASSIGNED)
        return;
    Access *access = ARENA_NEW(collector->arena, Access);
    *access = (Access){place, base, collector->statement, scope, is_store};
    LIST_PUSH(collector->arena, *collector->accesses, access);
}

static void collect_block(Collector collector, const IrBlock *block);

/* `may_be_entered` says that a jump may lead into the statement, past its condition. */
static void collect_statement(Collector collector, IrStmt *statement, bool may_be_entered) {
    collector.statement = statement;
    const IrFunction *callee = statement->callee;
    if (statement->kind == IR_CALL && (!callee || !callee->body || callee->has_effects || callee->reads_memory))
        add_access(&collector, collector.scope, NULL, !callee || callee->has_effects);
    visit_places(statement, (PlaceVisitor){add_access, narrow_scope, &collector, collector.scope});
    if (statement->kind == IR_IF || statement->kind == IR_REPEAT) {
        IrExpr *condition = statement->kind == IR_IF && !may_be_entered ? statement->value : NULL;
        collect_block(under(collector, condition, true), statement->body);
        collect_block(under(collector, condition, false), statement->other);
        return;
    }
    if (statement->loop)
        collector.scope = scope_in_loop(collector.arena, collector.scope, statement->loop);
    collect_block(collector, statement->body);
}

static bool jumps_if_true(const IrStmt *statement) {
    const IrBlock *body = statement->body;
    return statement->kind == IR_IF && body->statements.count &&
           body->statements.items[body->statements.count - 1]->kind == IR_GOTO;
}

static void collect_block(Collector collector, const IrBlock *block) {
    if (!block)
        return;
    Collector at_start = collector;
    LIST_FOR (statement, block->statements) {
        bool is_closed = is_self_contained(collector.arena, statement);
        bool has_label = !is_closed && ir_holds(statement, IR_LABEL);
        if (has_label)
            collector = under(at_start, NULL, true);
        collect_statement(collector, statement, has_label);
        if (is_closed || has_label)
            continue;
        collector = under(collector, NULL, true);
        if (jumps_if_true(statement))
            collector = under(collector, statement->value, false);
    }
}

AccessList accesses_in_block(Arena *arena, const IrBlock *block, const Scope *scope) {
    AccessList accesses = {0};
    collect_block((Collector){arena, &accesses, NULL, scope}, block);
    return accesses;
}

AccessList accesses_in_statement(Arena *arena, IrStmt *statement, const Scope *scope) {
    return accesses_in_block(arena, &(IrBlock){.statements = {&statement, 1, 1}}, scope);
}

IrExpr *row_number(IrBuilder b, Step step) {
    IrExpr *index = step.index;
    if (ir_same_expression(index, step.node->row_size))
        return ir_i64(b, 1);
    bool is_product = index->kind == IR_MULTIPLY && ir_same_expression(index->operands[1], step.node->row_size);
    return is_product ? index->operands[0] : NULL;
}

static void add_step(IrBuilder b, Path *path, Step step) {
    LIST_FOR (earlier, path->steps) {
        bool are_rows = step.kind == STEP_ROW && earlier.kind == STEP_ROW;
        path->is_plain &= !(step.kind < STEP_ELEMENT && earlier.kind > step.kind) &&
                          !(are_rows && ir_same_expression(earlier.node->row_size, step.node->row_size));
    }
    path->is_plain &= step.kind != STEP_ROW || row_number(b, step);
    LIST_PUSH(b.module->arena, path->steps, step);
}

static void follow_place(IrBuilder b, Path *path, IrExpr *place);

static void follow_pointer(IrBuilder b, Path *path, IrExpr *pointer) {
    IrExpr *from = pointer->operands[0];
    if (pointer->kind == IR_OFFSET) {
        follow_pointer(b, path, from);
        add_step(b, path,
                 (Step){pointer->row_size ? STEP_ROW : STEP_OFFSET, pointer->operands[1], pointer->type->base->size,
                        pointer});
    } else if (pointer->kind == IR_CONVERT && from->type->kind == IR_POINTER) {
        follow_pointer(b, path, from);
        path->is_plain &= !path->steps.count;
    } else if (pointer->kind == IR_ADDRESS) {
        follow_place(b, path, from);
        path->is_plain = false;
    }
}

static void follow_place(IrBuilder b, Path *path, IrExpr *place) {
    if (place->kind == IR_DEREFERENCE) {
        follow_pointer(b, path, place->operands[0]);
    } else if (place->kind == IR_ELEMENT) {
        follow_place(b, path, place->operands[0]);
        add_step(b, path, (Step){STEP_ELEMENT, place->operands[1], place->type->size, place});
    } else if (place->kind == IR_FIELD) {
        follow_place(b, path, place->operands[0]);
        add_step(b, path, (Step){STEP_FIELD, ir_i64(b, place->field->offset), 1, place});
        path->is_plain &= !place->operands[0]->type->is_union;
    }
}

Path path_to(IrBuilder b, IrExpr *place) {
    Path path = {.is_plain = true};
    follow_place(b, &path, place);
    return path;
}

const char *title_of_base(Arena *arena, Base base) {
    const IrVar *variable = base.object                         ? base.object
                            : base.pointer->kind == IR_VARIABLE ? base.pointer->variable
                                                                : NULL;
    if (variable)
        return arena_format(arena, "'%s'", variable->spelling ? variable->spelling : variable->name);
    if (base.pointer->spelling)
        return arena_format(arena, "'%s'", base.pointer->spelling);
    return ir_is_place(base.pointer) ? title_of_base(arena, base_of(base.pointer)) : "data behind a pointer";
}

const char *title_of(Arena *arena, const Access *access) {
    if (access->place && access->place->spelling)
        return arena_format(arena, "'%s'", access->place->spelling);
    if (access->place)
        return title_of_base(arena, access->base);
    const IrFunction *callee = access->statement->callee;
    return callee ? arena_format(arena, "memory in the call of '%s'", callee->title) : "memory in a call";
}
