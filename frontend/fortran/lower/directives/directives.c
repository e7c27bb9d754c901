/* Compute constructs, and the directives inside them. */
#include "frontend/fortran/lower/program.h"

typedef struct OperandSource {
    Arena *arena;
    const FDirective *directive;
    Map written; /* A placeholder to its FExpr. */
} OperandSource;

static Node *parse_operand(void *state, int *position) {
    OperandSource *source = state;
    FExpr *written = fortran_parse_operand(source->directive, position);
    if (!written)
        return NULL;
    Node *placeholder = node_new(source->arena, NODE_OPAQUE, written->loc, 0);
    map_put(source->arena, &source->written, placeholder, written);
    return placeholder;
}

static Node *wrap(FLowering *l, Directive *directive, size_t begin, size_t end) {
    Node *node = fl_node(l, NODE_DIRECTIVE, NULL, NULL, NULL, NULL);
    node->directive = directive;
    node->begin = begin;
    node->end = end;
    node->has_exact_range = true;
    l->frame->program->unit->directive_count++;
    return node;
}

Node *fl_directive_node(FLowering *l, const FStmt *statement) {
    const FDirective *written = statement->directive;
    OperandSource operands = {.arena = l->arena, .directive = written};
    DirectiveSource source = {.tokens = written->tokens,
                              .language = &operands,
                              .parse_expression = parse_operand,
                              .parse_reference = parse_operand,
                              .is_fortran = true};
    Directive *directive = grammar_parse(l->arena, l->diagnostics, &source);
    if (!directive)
        return NULL;
    directive->text_end = written->text_end;
    directive->closing_begin = written->end_begin;
    directive->closing_end = written->end_end;
    fl_lower_operands(l, statement, directive, &operands.written);
    l->loc = statement->loc;
    return wrap(l, directive, statement->begin, statement->end);
}

Node *fl_new_directive(FLowering *l, DirectiveKind kind, size_t position) {
    Directive *directive = ARENA_NEW(l->arena, Directive);
    *directive = (Directive){.kind = kind, .text_end = position};
    return wrap(l, directive, position, position);
}

/* What a first look at a region's text tells. */
typedef struct Survey {
    FLowering *l;
    Map mentioned;
    FExprList assigned;       /* The names that an assignment or a DO sets as a whole. */
    FExprList counters;       /* The DO variables that nothing mentions before their loop. */
    FExprList later_counters; /* The variables of all other DO loops. */
} Survey;

static void note_mention(const FExpr *name, void *state) {
    Survey *survey = state;
    map_put_name(survey->l->arena, &survey->mentioned, name->text, survey);
}

static void note_change(FLowering *l, const FExpr *designator) {
    const char *name = designator ? designator_root_name(designator) : NULL;
    if (name)
        map_put_name(l->arena, &l->frame->changed_names, name, l);
}

static bool survey_statement(const FStmt *statement, void *state) {
    Survey *survey = state;
    FExpr *set = statement->kind == FS_ASSIGN                            ? statement->expressions.items[0]
                 : statement->kind == FS_DO && statement->controls.count ? statement->controls.items[0].variable
                                                                         : NULL;
    if (set && set->kind == FX_NAME && !map_get_name(&survey->l->frame->changed_names, set->text))
        LIST_PUSH(survey->l->arena, survey->assigned, set);
    LIST_FOR (control, statement->controls) {
        walk_names(control.range, note_mention, survey);
        FExprList *counters =
            map_get_name(&survey->mentioned, control.variable->text) ? &survey->later_counters : &survey->counters;
        if (statement->kind == FS_DO)
            LIST_PUSH(survey->l->arena, *counters, control.variable);
        note_mention(control.variable, survey);
        note_change(survey->l, control.variable);
    }
    LIST_FOR (expression, statement->expressions)
        walk_names(expression, note_mention, survey);
    LIST_FOR (branch, statement->branches)
        LIST_FOR (test, branch->tests)
            walk_names(test, note_mention, survey);
    if (statement->kind == FS_ASSIGN || statement->kind == FS_POINTER_ASSIGN)
        note_change(survey->l, statement->expressions.items[0]);
    if (statement->kind == FS_CALL)
        LIST_FOR (argument, statement->expressions.items[0]->arguments)
            note_change(survey->l, argument);
    return true;
}

static bool clause_names(const Clause *clause, const Symbol *variable) {
    LIST_FOR (operand, clause->operands)
        if (operand->expression && reference_root(operand->expression) == variable)
            return true;
    return false;
}

static bool names_variable(const Directive *directive, const Symbol *variable) {
    LIST_FOR (clause, directive->clauses)
        if (clause_names(clause, variable))
            return true;
    return false;
}

static void privatise_counter(FLowering *l, Node *construct, Node *variable, ClauseKind kind) {
    const Clause *copies_out = NULL;
    LIST_FOR (clause, construct->directive->clauses) {
        if (!clause_names(clause, variable->symbol))
            continue;
        if (clause->kind == CLAUSE_PRIVATE || clause->kind == CLAUSE_FIRSTPRIVATE || clause->kind == CLAUSE_REDUCTION)
            return;
        copies_out = clause->kind == CLAUSE_COPY || clause->kind == CLAUSE_COPYOUT ? clause : copies_out;
    }
    if (copies_out)
        diag_warning(l->diagnostics, copies_out->loc,
                     "'%s' is the variable of a do loop and so private: '%s' does not bring back the region's value",
                     variable->spelling, clause_name(copies_out->kind));
    fl_add_clause(l, construct, kind, variable);
}

/* The standard makes every DO variable in a compute construct private. */
static void privatise_counters(FLowering *l, Node *construct, FExprList counters, ClauseKind kind) {
    LIST_FOR (counter, counters) {
        FEntity *entity = scope_lookup(l->scope, counter->text, counter->loc);
        if (!entity || entity->kind != FE_VARIABLE || entity->bounds.count || !entity->type ||
            entity->type->base != F_INTEGER)
            continue;
        Node *variable = fl_whole_variable(fl_entity_object(l, entity, counter->text).place);
        variable->spelling = counter->text;
        if (variable->kind == NODE_VAR)
            privatise_counter(l, construct, variable, kind);
    }
}

/* Under kernels a scalar is shared, and would have to end with the value of the last iteration that set it. */
static void privatise_temporaries(FLowering *l, Node *construct, const FStmt *region, FExprList names) {
    LIST_FOR (name, names) {
        FEntity *entity = scope_lookup(l->scope, name->text, name->loc);
        if (!entity || !fl_is_temporary_of(l, entity, region))
            continue;
        Node *variable = fl_entity_object(l, entity, name->text).place;
        variable->spelling = name->text;
        if (variable->kind == NODE_VAR && !names_variable(construct->directive, variable->symbol))
            fl_add_clause(l, construct, CLAUSE_PRIVATE, variable);
    }
}

static int nest_depth(const Directive *directive) {
    int64_t depth = 1, count;
    LIST_FOR (clause, directive->clauses) {
        if (clause->kind == CLAUSE_TILE && clause->operands.count > depth)
            depth = clause->operands.count;
        if (clause->kind == CLAUSE_COLLAPSE && clause->operands.count &&
            node_constant_integer(clause->operands.items[0]->expression, &count) && count > depth)
            depth = count < TREE_DEPTH_LIMIT ? count : TREE_DEPTH_LIMIT;
    }
    return (int)depth;
}

/* Whatever prepares an operand is done first, and is no part of the atomic step. */
static Node *lower_atomic_statements(FLowering *l, FStmtList statements) {
    l->is_atomic = true;
    Node *body = fl_block(l, statements);
    l->is_atomic = false;
    for (int i = 0; i < body->kid_count; i++) {
        const Node *steps = body->kids[i];
        if (steps->kind != NODE_BLOCK || steps->kid_count == 0)
            continue;
        for (int step = 0; step < steps->kid_count - 1; step++)
            fl_emit(l, steps->kids[step]);
        body->kids[i] = steps->kids[steps->kid_count - 1];
    }
    return body->kid_count == 1 ? body->kids[0] : body;
}

static Node *lower_governed(FLowering *l, Node *node, const FStmt *statement, Symbol **done) {
    const Directive *directive = node->directive;
    if (directive->kind == DIRECTIVE_ATOMIC)
        return lower_atomic_statements(l, statement->body);
    if (!directive_is_loop(directive->kind))
        return fl_block(l, statement->body);
    const FStmt *loop = statement->body.items[0];
    int depth = nest_depth(directive);
    if (loop->kind == FS_CONCURRENT) {
        if (depth == 1 && loop->controls.count > 1)
            fl_add_clause(l, node, CLAUSE_COLLAPSE, fl_integer(l, type_basic(BASIC_INT), loop->controls.count));
        if (!directive_find(directive, CLAUSE_SEQ) && !directive_find(directive, CLAUSE_AUTO) &&
            !directive_find(directive, CLAUSE_INDEPENDENT))
            fl_add_clause(l, node, CLAUSE_INDEPENDENT, NULL);
    }
    return fl_loop(l, loop, depth, done);
}

static void enter_region(FLowering *l, Node *node, const FStmt *statement) {
    l->frame->changed_names = (Map){0};
    l->frame->is_in_region = true;
    l->distributes_arrays = node->directive->kind == DIRECTIVE_KERNELS;
    l->distributes_concurrent = l->distributes_arrays || node->directive->kind == DIRECTIVE_PARALLEL;
    Survey survey = {.l = l};
    walk_statements(statement->body, survey_statement, &survey);
    privatise_counters(l, node, survey.counters, CLAUSE_PRIVATE);
    privatise_counters(l, node, survey.later_counters, CLAUSE_FIRSTPRIVATE);
    if (node->directive->kind == DIRECTIVE_KERNELS || node->directive->kind == DIRECTIVE_KERNELS_LOOP)
        privatise_temporaries(l, node, statement, survey.assigned);
}

void fl_device_directive(FLowering *l, const FStmt *statement) {
    DirectiveKind kind = statement->directive->kind;
    /* Routine directives are read ahead of all else, and what a routine declares is on the device anyway. */
    if (kind == DIRECTIVE_ROUTINE || kind == DIRECTIVE_DECLARE)
        return;
    int outer_pointer_count = l->frame->hidden_pointers.count;
    Node *node = fl_directive_node(l, statement);
    if (!node)
        return;
    bool starts_region = directive_is_compute(kind) && !l->frame->is_in_region && !l->frame->procedure;
    bool distributes = l->distributes_arrays, distributes_concurrent = l->distributes_concurrent;
    l->distributes_arrays &= kind != DIRECTIVE_ATOMIC;
    if (starts_region)
        enter_region(l, node, statement);
    Symbol *done = NULL;
    if (directive_governs_statement(kind)) {
        Node *governed = node->kids[0] = lower_governed(l, node, statement, &done);
        governed->begin = statement->directive->text_end;
        governed->end = statement->directive->end_begin ? statement->directive->end_begin : statement->end;
    }
    l->distributes_arrays = distributes;
    l->distributes_concurrent = distributes_concurrent;
    l->frame->is_in_region &= !starts_region;
    fl_end_private_pointers(l, outer_pointer_count);
    fl_emit(l, node);
    fl_emit_label(l, done);
}
