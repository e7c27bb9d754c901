#include "frontend/fortran/lower/host/host_flow.h"

#include <string.h>
#include <strings.h>

typedef struct Outliner {
    Unit *unit;
    Arena *arena;
    bool has_openmp;
    LIST(const FProgramUnit *) procedures;
    Map procedure_indices;
    Map expanded; /* A statement function or an associate name, to the last step that took in its expression. */
    FScope *scope;
    bool has_finaliser; /* A variable of the procedure at hand may be finalised. */
} Outliner;

static const char not_understood[] = "code that accc does not understand";

static void note_observer(FlowStep *step, const char *observer) {
    if (!step->observer)
        step->observer = observer;
}

static void note_call_of(Outliner *outliner, FlowStep *step, const char *name) {
    bool is_generated = strncmp(name, "accc_xmp_", strlen("accc_xmp_")) == 0;
    note_observer(step,
                  is_generated ? "an XcalableMP directive" : arena_format(outliner->arena, "a call of '%s'", name));
}

static bool is_listed(const char *name, const char *names) {
    for (const char *found = names; (found = strstr(found + 1, name));)
        if (found[-1] == ' ' && found[strlen(name)] == ' ')
            return true;
    return false;
}

static bool may_be_finalised(const FType *type) {
    if (!type || (type->base != F_DERIVED && type->base != F_POLYMORPHIC))
        return false;
    if (type->base == F_POLYMORPHIC || type_has_bindings(type->derived))
        return true;
    LIST_FOR (member, type->derived->members)
        if (!entity_has(member, F_POINTER) && member->type && member->type->derived &&
            (entity_has(member, F_ALLOCATABLE)
                 ? member->type->base == F_POLYMORPHIC || type_has_bindings(member->type->derived)
                 : may_be_finalised(member->type)))
            return true;
    return false;
}

static void add_resolved(Outliner *outliner, FlowStep *step, const FExpr *expression, bool is_named_only);

static void add_expansion(Outliner *outliner, FlowStep *step, const FEntity *entity) {
    if (map_get(&outliner->expanded, entity) == step)
        return;
    map_put(outliner->arena, &outliner->expanded, entity, step);
    add_resolved(outliner, step, entity->initializer, entity->kind == FE_ASSOCIATE);
}

/* A pure procedure can reach no clock and no file. */
static void add_call(Outliner *outliner, FlowStep *step, const FExpr *call) {
    const FEntity *callee = call->entity;
    bool is_fixed = !callee->is_dummy && !entity_has(callee, F_POINTER);
    const int *index =
        is_fixed && callee->definition ? map_get(&outliner->procedure_indices, callee->definition) : NULL;
    if (callee->kind == FE_STATEMENT_FUNCTION)
        add_expansion(outliner, step, callee);
    else if (index)
        LIST_PUSH(outliner->arena, step->calls, *index);
    else if (entity_has(callee, F_PURE) && !entity_has(callee, F_BIND))
        step->computes = true;
    else
        note_call_of(outliner, step, callee->name);
    if (may_be_finalised(call->type))
        note_call_of(outliner, step, callee->name);
}

/* With `is_named_only`, an array is subscripted, asked about or passed on, and its elements are not gone through. */
static void add_resolved(Outliner *outliner, FlowStep *step, const FExpr *expression, bool is_named_only) {
    if (!expression)
        return;
    bool is_whole = expression->kind == FX_NAME || expression->kind == FX_COMPONENT;
    bool names_arguments =
        expression->kind == FX_CALL && expression->rank == 0 && !entity_has(expression->entity, F_ELEMENTAL);
    step->computes |= expression->rank > 0 && !(is_named_only && is_whole);
    if (is_whole && expression->entity && entity_has(expression->entity, F_VOLATILE))
        note_observer(step, "a volatile access");
    if (is_whole && expression->entity && expression->entity->kind == FE_ASSOCIATE)
        add_expansion(outliner, step, expression->entity);
    if (expression->kind == FX_CALL)
        add_call(outliner, step, expression);
    if (expression->kind == FX_INTRINSIC) {
        names_arguments = is_listed(expression->text, " size lbound ubound allocated associated present move_alloc ");
        if (!expression->type && !is_listed(expression->text, " move_alloc mvbits random_number "))
            note_call_of(outliner, step, expression->text);
    }
    for (int i = 0; i < COUNT_OF(expression->operands); i++)
        add_resolved(outliner, step, expression->operands[i],
                     i == 0 && (is_whole || expression->kind == FX_SUBSCRIPTS));
    LIST_FOR (argument, expression->arguments)
        add_resolved(outliner, step, argument, names_arguments);
}

static FExpr *add_expression(Outliner *outliner, FlowStep *step, const FExpr *expression, bool is_named_only) {
    if (expression && expression->kind == FX_RANGE)
        for (int i = 0; i < COUNT_OF(expression->operands); i++)
            add_expression(outliner, step, expression->operands[i], false);
    if (!expression || expression->kind == FX_RANGE)
        return NULL;
    FExpr *resolved = resolve_expression(outliner->scope, expression, &(FFault){0});
    if (!resolved)
        note_observer(step, not_understood);
    add_resolved(outliner, step, resolved, is_named_only);
    return resolved;
}

static void add_assignment(Outliner *outliner, FlowStep *step, const FStmt *statement) {
    bool is_pointer = statement->kind == FS_POINTER_ASSIGN;
    FExpr *target = add_expression(outliner, step, statement->expressions.items[0], is_pointer);
    FExpr *value = add_expression(outliner, step, statement->expressions.items[1], is_pointer);
    if (is_pointer || !target || !value || !target->type)
        return;
    add_resolved(outliner, step, resolve_defined_assignment(outliner->scope, target, value), false);
    step->computes |= target->type->base == F_DERIVED;
    if (may_be_finalised(target->type))
        note_observer(step, "an assignment that may call a bound procedure");
}

static void add_subroutine_call(Outliner *outliner, FlowStep *step, const FExpr *written) {
    const FExpr *call = resolve_subroutine_call(outliner->scope, written, &(FFault){0});
    const FExpr *name = written->kind == FX_APPLY ? written->operands[0] : written;
    if (call)
        add_resolved(outliner, step, call, false);
    else
        note_call_of(outliner, step, name->text ? name->text : "a procedure");
}

static void add_allocation(Outliner *outliner, FlowStep *step, const FStmt *statement) {
    step->computes = true;
    LIST_FOR (object, statement->expressions) {
        const FExpr *resolved = add_expression(outliner, step, object, true);
        if (resolved && statement->kind == FS_DEALLOCATE && may_be_finalised(resolved->type))
            note_observer(step, "a finaliser");
    }
    LIST_FOR (option, statement->values)
        add_expression(outliner, step, option, true);
}

/* A clause calls a function only where a name is applied that is no variable and no intrinsic. */
static void add_clauses(Outliner *outliner, FlowStep *step, const FDirective *directive) {
    int depth = 0;
    for (const DirectiveToken *token = directive->tokens; token->kind != DIRECTIVE_TOKEN_END; token++) {
        if (token->kind == DIRECTIVE_TOKEN_OTHER) {
            depth += (*token->text == '(') - (*token->text == ')');
        } else if (depth > 0 && token[1].kind == DIRECTIVE_TOKEN_OTHER && *token[1].text == '(' &&
                   *token[-1].text != '%') {
            const FEntity *entity = scope_lookup(outliner->scope, token->text, token->loc);
            bool is_data =
                entity && (entity->kind == FE_ASSOCIATE || (entity->kind == FE_VARIABLE && entity->shape != F_SCALAR));
            if (!is_data &&
                !is_listed(token->text, " size lbound ubound min max mod abs int allocated associated present "))
                note_call_of(outliner, step, token->text);
        }
    }
}

static FlowStep *statement_step(Outliner *outliner, const FStmt *statement);

static bool is_executable(const FStmt *statement) {
    return statement->kind >= FS_ASSIGN && statement->kind != FS_CONTINUE && statement->other_kind != FO_FORMAT;
}

static void look_for_finalisers(Outliner *outliner, const FStmt *declaration) {
    LIST_FOR (declarator, declaration->declarators) {
        if (declarator->type_spec.base != F_DERIVED && declarator->type_spec.base != F_POLYMORPHIC)
            continue;
        const FEntity *entity = scope_lookup(outliner->scope, declarator->name, declarator->loc);
        bool outlives =
            entity && ((entity->attributes & (F_BIT(F_POINTER) | F_BIT(F_SAVE))) ||
                       (entity->is_dummy &&
                        (entity->attributes & (F_BIT(F_INTENT_IN) | F_BIT(F_INTENT_OUT))) != F_BIT(F_INTENT_OUT)));
        bool is_of_main = outliner->scope == scope_program_unit(outliner->scope)->scope &&
                          scope_program_unit(outliner->scope)->kind == FU_PROGRAM;
        outliner->has_finaliser |= !outlives && !is_of_main && (!entity || may_be_finalised(entity->type));
    }
}

/* gfortran's own directives must stand right before their loop. */
static bool follows_compiler_directive(const Outliner *outliner, size_t after, const FStmt *statement) {
    for (size_t i = after; i + strlen("gcc$") <= statement->begin; i++)
        if (strncasecmp(outliner->unit->text + i, "gcc$", strlen("gcc$")) == 0)
            return true;
    return false;
}

/* Statements before `first` are declarations, or define statement functions. `after` is where their construct starts.
 */
static FlowStep *sequence_step(Outliner *outliner, FStmtList statements, Location loc, size_t after, size_t first) {
    FlowStep *step = ARENA_NEW(outliner->arena, FlowStep);
    *step = (FlowStep){.kind = FLOW_SEQUENCE, .loc = loc};
    LIST_FOR (statement, statements) {
        if (statement->kind == FS_DECLARATION)
            look_for_finalisers(outliner, statement);
        if (statement->begin >= first && is_executable(statement)) {
            FlowStep *inner = statement_step(outliner, statement);
            if (follows_compiler_directive(outliner, after, statement))
                inner->place = FLOW_NO_PLACE;
            LIST_PUSH(outliner->arena, step->steps, inner);
        }
        after = statement->end;
    }
    return step;
}

static FlowStep *add_body(Outliner *outliner, FlowStep *step, FStmtList statements, size_t after) {
    FlowStep *body = sequence_step(outliner, statements, step->loc, after, 0);
    LIST_PUSH(outliner->arena, step->steps, body);
    return body;
}

/* What goes before the statement of a one-line if goes before the whole, under the same test. */
static void place_guarded_statement(const FlowStep *whole, const FExpr *test, FlowStep *guarded) {
    bool can_repeat = test->spelling && !whole->observer && !whole->computes && whole->calls.count == 0;
    guarded->place = can_repeat ? FLOW_AMONG_STATEMENTS : FLOW_NO_PLACE;
    guarded->begin = whole->begin;
    guarded->condition = test->spelling;
}

static void add_branches(Outliner *outliner, FlowStep *step, const FStmt *statement) {
    size_t after = statement->begin;
    LIST_FOR (branch, statement->branches) {
        LIST_FOR (test, branch->tests)
            add_expression(outliner, step, test, false);
        FlowStep *body = add_body(outliner, step, branch->body, after);
        const FStmt *last = branch->body.count ? branch->body.items[branch->body.count - 1] : NULL;
        after = last ? last->end : after;
        if (statement->kind == FS_IF && body->steps.count == 1 && last && last->end == statement->end)
            place_guarded_statement(step, branch->tests.items[0], body->steps.items[0]);
    }
}

static void forbid_insertions(FlowStep *step) {
    LIST_FOR (inner, step->steps) {
        inner->place = FLOW_NO_PLACE;
        forbid_insertions(inner);
    }
}

static void outline_construct(Outliner *outliner, FlowStep *step, const FStmt *statement) {
    FScope *outer = outliner->scope;
    bool is_loop = statement->kind == FS_DO || statement->kind == FS_DO_WHILE;
    bool is_on_arrays = statement->kind == FS_WHERE || statement->kind == FS_FORALL || statement->kind == FS_CONCURRENT;
    step->kind = is_loop ? FLOW_LOOP : FLOW_CHOICE;
    step->computes |= is_on_arrays;
    LIST_FOR (control, statement->controls)
        add_expression(outliner, step, control.range, false);
    LIST_FOR (expression, statement->expressions)
        add_expression(outliner, step, expression, false);
    LIST_FOR (declarator, statement->declarators)
        add_expression(outliner, step, declarator->initializer, true);
    outliner->scope = statement->scope ? statement->scope : outer;
    add_branches(outliner, step, statement);
    if (statement->body.count)
        add_body(outliner, step, statement->body, statement->begin);
    outliner->scope = outer;
    if (is_on_arrays)
        forbid_insertions(step);
    /* It may be a declaration. */
    LIST_FOR (inner, statement->body)
        if (statement->kind == FS_BLOCK && inner->kind == FS_OTHER)
            forbid_insertions(step);
}

static void outline_directive(Outliner *outliner, FlowStep *step, const FStmt *statement) {
    DirectiveKind kind = statement->directive->kind;
    add_clauses(outliner, step, statement->directive);
    if (directive_lets_host_observe(kind)) {
        step->observer = arena_format(outliner->arena, "the '%s' directive", directive_name(kind));
    } else if (directive_is_compute(kind)) {
        step->kind = FLOW_REGION;
        step->launches = directive_launches(kind);
    } else if (statement->body.count) {
        step->kind = FLOW_SEQUENCE;
        add_body(outliner, step, statement->body, statement->begin);
    }
}

static FlowStep *statement_step(Outliner *outliner, const FStmt *statement) {
    FlowStep *step = ARENA_NEW(outliner->arena, FlowStep);
    *step = (FlowStep){
        .loc = statement->loc, .place = FLOW_AMONG_STATEMENTS, .begin = statement->begin, .end = statement->end};
    switch (statement->kind) {
    case FS_ASSIGN:
    case FS_POINTER_ASSIGN:
        add_assignment(outliner, step, statement);
        break;
    case FS_CALL:
        add_subroutine_call(outliner, step, statement->expressions.items[0]);
        break;
    case FS_ALLOCATE:
    case FS_DEALLOCATE:
        add_allocation(outliner, step, statement);
        break;
    case FS_IF:
    case FS_SELECT:
    case FS_WHERE:
    case FS_DO:
    case FS_DO_WHILE:
    case FS_CONCURRENT:
    case FS_FORALL:
    case FS_BLOCK:
    case FS_ASSOCIATE:
        outline_construct(outliner, step, statement);
        break;
    case FS_DIRECTIVE:
        outline_directive(outliner, step, statement);
        break;
    case FS_RETURN:
        step->kind = FLOW_RETURN;
        break;
    case FS_EXIT:
    case FS_CYCLE:
        break;
    case FS_GOTO:
    case FS_ARITHMETIC_IF:
        step->observer = "a goto";
        break;
    case FS_PRINT:
        step->observer = "output";
        break;
    case FS_STOP:
        step->observer = "a stop statement";
        break;
    default:
        step->observer = "input, output or code that accc does not understand";
    }
    return step;
}

static bool has_openmp_directive(const Outliner *outliner, const FProgramUnit *procedure) {
    for (size_t i = procedure->executable_begin; outliner->has_openmp && i + strlen("$omp") <= procedure->body_end; i++)
        if (strncasecmp(outliner->unit->text + i, "$omp", strlen("$omp")) == 0)
            return true;
    return false;
}

/* A finaliser runs where no statement stands, and OpenMP takes statements to other threads. */
static FlowFunction *outline_procedure(Outliner *outliner, const FProgramUnit *procedure) {
    outliner->scope = procedure->scope;
    outliner->has_finaliser = false;
    FlowStep *body =
        sequence_step(outliner, procedure->body, procedure->loc, procedure->header_end, procedure->executable_begin);
    body->begin = procedure->executable_begin;
    body->end = procedure->body_end;
    bool starts_freely = body->steps.count && body->steps.items[0]->place != FLOW_NO_PLACE;
    bool is_pure = procedure->attributes & (F_BIT(F_PURE) | F_BIT(F_ELEMENTAL));
    body->place = starts_freely && !is_pure ? FLOW_AS_BODY : FLOW_NO_PLACE;
    if (has_openmp_directive(outliner, procedure))
        note_observer(body, "an OpenMP directive");
    if (outliner->has_finaliser)
        note_observer(body, "a variable that may have a finaliser");
    FlowFunction *function = ARENA_NEW(outliner->arena, FlowFunction);
    *function = (FlowFunction){procedure->name ? procedure->name : "main",
                               body,
                               {procedure->header_end, procedure->executable_begin, procedure->body_end}};
    return function;
}

static void collect_procedures(Outliner *outliner, const FProgramUnit *unit) {
    if (program_unit_is_executed(unit)) {
        int *index = ARENA_NEW(outliner->arena, int);
        *index = outliner->procedures.count;
        map_put(outliner->arena, &outliner->procedure_indices, unit, index);
        LIST_PUSH(outliner->arena, outliner->procedures, unit);
    }
    LIST_FOR (contained, unit->contained)
        collect_procedures(outliner, contained);
}

void fl_outline_host_flow(Unit *unit, const FFile *file, bool has_openmp) {
    Outliner outliner = {.unit = unit, .arena = unit->arena, .has_openmp = has_openmp};
    LIST_FOR (outermost, file->units)
        collect_procedures(&outliner, outermost);
    LIST_FOR (procedure, outliner.procedures)
        LIST_PUSH(unit->arena, unit->host_flow, outline_procedure(&outliner, procedure));
}
