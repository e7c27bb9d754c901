/* The stores that could leave a stage out of date. The iterations of a parallel loop are independent, so only a store
 * that comes before a read in the program's own order matters. Where the language does not rule out that it hits the
 * staged array, the run looks at its address. */
#include "translator/optimize/staging/stage.h"

typedef struct Numbering {
    Arena *arena;
    const Aliasing *aliasing;
    Lifetime *lifetime;
    Map labels;
    bool jumps_back;
    IrStmt *statement;
    int loop_start; /* Of the outermost sequential loop around it, or 0. */
} Numbering;

static void add_store(Numbering *numbering, IrExpr *place) {
    Store *store = ARENA_NEW(numbering->arena, Store);
    *store = (Store){numbering->statement, place,
                     numbering->loop_start ? numbering->loop_start : numbering->lifetime->count + 1};
    LIST_PUSH(numbering->arena, numbering->lifetime->stores, store);
}

/* No array holds a scalar variable. */
static void note_store(IrExpr **slot, IrAccess access, void *state) {
    Numbering *numbering = state;
    const IrVar *variable = ir_place_variable(*slot);
    if (access != ACCESS_READ && (!variable || (is_reachable(variable) && (variable->length || !variable->home ||
                                                                           !ir_is_scalar(variable->type)))))
        add_store(numbering, *slot);
}

static void note_backward_jump(IrStmt *statement, void *state) {
    Numbering *numbering = state;
    if (statement->kind == IR_LABEL)
        map_put(numbering->arena, &numbering->labels, statement->label, statement);
    numbering->jumps_back |= statement->kind == IR_GOTO && map_get(&numbering->labels, statement->label);
}

static void number_block(Numbering numbering, const IrBlock *block) {
    if (!block)
        return;
    LIST_FOR (statement, block->statements) {
        Numbering own = numbering;
        int *number = ARENA_NEW(own.arena, int);
        *number = ++own.lifetime->count;
        map_put(own.arena, &own.lifetime->numbers, statement, number);
        own.statement = statement;
        if (!own.loop_start && (statement->kind == IR_FOR || statement->kind == IR_REPEAT))
            own.loop_start = *number;
        ir_visit_operands(statement, note_store, &own);
        if (statement->kind == IR_CALL && (!statement->callee || statement->callee->has_effects))
            add_store(&own, NULL);
        number_block(own, statement->body);
        number_block(own, statement->other);
    }
}

Lifetime lifetime_of(const Survey *survey, const IrBlock *block) {
    Lifetime lifetime = {0};
    Numbering numbering = {survey->b.module->arena, &survey->kernel->aliasing, .lifetime = &lifetime};
    ir_walk(block, note_backward_jump, &numbering);
    numbering.loop_start = numbering.jumps_back;
    number_block(numbering, block);
    return lifetime;
}

static IrExpr *resolved_place(const Survey *survey, const Store *store) {
    return resolve_temporaries(&survey->kernel->temporaries, store->place);
}

bool is_written(const Survey *survey, const Lifetime *lifetime, IrExpr *base) {
    LIST_FOR (store, lifetime->stores)
        if (store->place && is_same_base(base_of(resolved_place(survey, store)), (Base){.pointer = base}))
            return true;
    return false;
}

static bool may_change(const Survey *survey, const Lifetime *lifetime, const Store *store, const Site *read) {
    const int *number = map_get(&lifetime->numbers, read->touch.statement);
    return *number >= store->seen_after &&
           (!store->place ||
            may_overlap(&survey->kernel->aliasing, read->touch.resolved, resolved_place(survey, store)));
}

bool can_outlive_stores(const Survey *survey, const Lifetime *lifetime, const Site *read) {
    LIST_FOR (store, lifetime->stores)
        if ((!store->place || ir_place_root(store->place)) && may_change(survey, lifetime, store, read))
            return false;
    return true;
}

void watch_stores(Stage *stage, const Lifetime *lifetime) {
    LIST_FOR (store, lifetime->stores) {
        bool is_watched = false;
        LIST_FOR (read, stage->reads)
            if (may_change(stage->survey, lifetime, store, read->site))
                is_watched = read->is_watched = true;
        if (is_watched)
            LIST_PUSH(stage->survey->b.module->arena, stage->watched, store);
    }
}
