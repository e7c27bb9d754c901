/* The loops under a loop directive, and whether their ranges can be computed before it. */
#include "frontend/fortran/xmp/outliner.h"

#include <string.h>

typedef struct Nest {
    Outliner *o;
    XmpPlace *place;
    const FStmt *first_loop; /* If the directive's code stands right before it. */
    Map changed;             /* Names. */
    bool has_unknown_effects;
} Nest;

static void note_change(Nest *nest, const FExpr *designator) {
    if (designator_root_name(designator))
        map_put_name(nest->o->arena, &nest->changed, designator_root_name(designator), nest);
}

static bool note_changes(const FStmt *statement, void *state) {
    Nest *nest = state;
    LIST_FOR (control, statement->controls)
        note_change(nest, control.variable);
    LIST_FOR (declarator, statement->declarators)
        map_put_name(nest->o->arena, &nest->changed, declarator->name, nest);
    if (statement->kind == FS_ASSIGN)
        note_change(nest, statement->expressions.items[0]);
    FStmtKind kind = statement->kind;
    nest->has_unknown_effects |= kind == FS_CALL || kind == FS_OTHER || kind == FS_POINTER_ASSIGN ||
                                 kind == FS_ALLOCATE || kind == FS_ASSOCIATE ||
                                 (fo_is_xmp_directive(statement) && statement->directive->xmp_kind != XMP_LOOP);
    return true;
}

typedef struct Range {
    const Nest *nest;
    FScope *scope;
    bool may_vary;
} Range;

static void check_name(const FExpr *name, void *state) {
    Range *range = state;
    const FEntity *entity = sema_find(range->scope, name->text);
    if (entity && entity_has(entity, F_PARAMETER))
        return;
    range->may_vary |= range->nest->has_unknown_effects || map_get_name(&range->nest->changed, name->text) ||
                       (entity && (entity->kind != FE_VARIABLE || entity_has(entity, F_POINTER)));
}

static bool is_invariant(const Nest *nest, const FStmt *loop, const Line *line, const FExpr *bounds) {
    Range range = {nest, line->scope, false};
    walk_names(bounds, check_name, &range);
    return loop == nest->first_loop || !range.may_vary;
}

typedef struct Copies {
    Arena *arena;
    XmpLoop *loop;
} Copies;

static bool note_copy(const FStmt *statement, void *state) {
    Copies *copies = state;
    const FExpr *value = statement->kind == FS_ASSIGN ? statement->expressions.items[1] : NULL;
    if (value && value->kind == FX_NAME && strcmp(value->text, copies->loop->index) == 0 &&
        statement->expressions.items[0]->spelling)
        LIST_PUSH(copies->arena, copies->loop->copies, statement->expressions.items[0]->spelling);
    return true;
}

static XmpLoop *add_loop(Nest *nest, const FStmt *statement, FControl control, XmpLoop *outer) {
    Outliner *o = nest->o;
    Line *line = fo_line_at(o, statement->begin);
    FExpr *const *parts = control.range->operands;
    FScope *scope = statement->scope ? statement->scope : line->scope;
    const FEntity *index = scope_lookup(scope, control.variable->text, control.variable->loc);
    bool is_integer = index && index->type && index->type->base == F_INTEGER;
    FXmpLoop *source = ARENA_NEW(o->arena, FXmpLoop);
    *source = (FXmpLoop){&line->outline, fo_line_span(line, control.range->begin, control.range->end),
                         is_integer ? index->type->kind : 0, statement->kind == FS_CONCURRENT};
    XmpLoop *loop = ARENA_NEW(o->arena, XmpLoop);
    *loop = (XmpLoop){.loc = statement->loc,
                      .outer = outer,
                      .index = control.variable->text,
                      .problem = is_integer ? NULL : "its index is not known to be an integer",
                      .first = fo_line_text(o, line, parts[0]),
                      .bound = fo_line_text(o, line, parts[1]),
                      .step = fo_line_text(o, line, parts[2]),
                      .is_invariant = is_invariant(nest, statement, line, control.range),
                      .source = source};
    walk_statements(statement->body, note_copy, &(Copies){o->arena, loop});
    LIST_PUSH(o->arena, nest->place->loops, loop);
    return loop;
}

static int count_actions(FStmtList statements) {
    int count = 0;
    LIST_FOR (statement, statements)
        count += statement->kind != FS_CONTINUE;
    return count;
}

static void find_loops(Nest *nest, FStmtList statements, XmpLoop *outer, bool is_tight) {
    is_tight &= count_actions(statements) == 1;
    LIST_FOR (statement, statements) {
        if (fo_is_xmp_directive(statement) && statement->directive->xmp_kind == XMP_LOOP)
            continue;
        XmpLoop *inner = outer;
        for (int i = statement->kind == FS_FORALL ? -1 : statement->controls.count - 1; i >= 0; i--) {
            bool is_in_same_header = inner != outer;
            inner = add_loop(nest, statement, statement->controls.items[i], inner);
            inner->is_tight = is_tight || is_in_same_header;
        }
        find_loops(nest, statement->body, inner, inner != outer || (is_tight && statement->directive));
        LIST_FOR (branch, statement->branches)
            find_loops(nest, branch->body, outer, false);
    }
}

void fo_outline_loops(Outliner *o, XmpPlace *place, const FStmt *directive, const FStmt *whole) {
    const FStmt *first_loop = directive;
    while (first_loop->directive)
        first_loop = first_loop->body.items[0];
    Nest nest = {.o = o, .place = place, .first_loop = place->is_in_compute_region ? NULL : first_loop};
    walk_statements(whole->body, note_changes, &nest);
    find_loops(&nest, directive->body, NULL, false);
}
