/* Finds the local scalars whose values neither enter nor leave a region. One walk through the program unit follows the
 * value that the variable has where the region starts and where it ends. */
#include "frontend/fortran/lower/program.h"

#include <ctype.h>
#include <string.h>

enum { FIXED_FORM_MARGIN = 6 };

typedef struct Trace {
    FLowering *l;
    const FStmt *region;
    const char *name;
    bool is_held;         /* The variable may have such a value here. */
    bool is_held_at_jump; /* It had one at some jump so far. */
    bool is_seen;
    bool is_in_region, region_has_jumps;
} Trace;

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* Past blanks and continuation marks, which can stand inside a name. */
static const char *next_significant(const char *at, const char *end) {
    while (at < end && (isspace((unsigned char)*at) || *at == '&')) {
        bool is_continued = *at == '\n' && end - at > FIXED_FORM_MARGIN &&
                            strncmp(at + 1, "     ", FIXED_FORM_MARGIN - 1) == 0 &&
                            !isalpha((unsigned char)at[FIXED_FORM_MARGIN]);
        at += is_continued ? FIXED_FORM_MARGIN + 1 : 1;
    }
    return at;
}

/* For text that was not parsed. */
static bool text_mentions(const Trace *trace, size_t begin, size_t end) {
    const char *text = trace->l->frame->program->unit->text, *stop = text + end;
    for (const char *start = text + begin; start < stop; start++) {
        if (start > text && (isalpha((unsigned char)start[-1]) || start[-1] == '_'))
            continue;
        const char *at = start, *name = trace->name;
        while (at < stop && tolower((unsigned char)*at) == *name && *++name)
            at = next_significant(at + 1, stop);
        if (!*name && (at + 1 == stop || !is_word_character(at[1])))
            return true;
    }
    return false;
}

static void note_name(const FExpr *name, void *state) {
    Trace *trace = state;
    trace->is_seen |= trace->is_held && strcmp(name->text, trace->name) == 0;
}

static void read_expression(Trace *trace, const FExpr *expression) {
    walk_names(expression, note_name, trace);
}

/* For what can keep the variable within reach, or move it at any time. */
static void escape_through(Trace *trace, const FExpr *expression) {
    bool was_held = trace->is_held;
    trace->is_held = true;
    read_expression(trace, expression);
    trace->is_held = was_held;
}

static bool is_the_variable(const Trace *trace, const FExpr *expression) {
    return expression->kind == FX_NAME && strcmp(expression->text, trace->name) == 0;
}

static void read_clauses(Trace *trace, const FDirective *directive) {
    bool is_private = false;
    int depth = 0;
    for (const DirectiveToken *token = directive->tokens; token->kind != DIRECTIVE_TOKEN_END; token++) {
        if (token->kind == DIRECTIVE_TOKEN_OTHER)
            depth += (*token->text == '(') - (*token->text == ')');
        else if (depth == 0)
            is_private = strcmp(token->text, "private") == 0;
        else
            trace->is_seen |= !is_private && strcmp(token->text, trace->name) == 0;
    }
}

static void follow_statements(Trace *trace, FStmtList statements);

static void follow_loop(Trace *trace, const FStmt *loop) {
    LIST_FOR (control, loop->controls) {
        read_expression(trace, control.range);
        if (is_the_variable(trace, control.variable) && loop->kind != FS_DO)
            return; /* The index of a forall or a do concurrent hides it. */
        trace->is_held &= !is_the_variable(trace, control.variable);
    }
    for (bool at_head = trace->is_held;; at_head = true) {
        LIST_FOR (expression, loop->expressions)
            read_expression(trace, expression);
        follow_statements(trace, loop->body);
        trace->is_held |= at_head || trace->is_held_at_jump;
        if (trace->is_held == at_head)
            return;
    }
}

static void follow_branches(Trace *trace, const FStmt *statement) {
    bool before = trace->is_held, after = false, is_exhaustive = false;
    LIST_FOR (branch, statement->branches) {
        trace->is_held = before;
        LIST_FOR (test, branch->tests)
            read_expression(trace, test);
        follow_statements(trace, branch->body);
        after |= trace->is_held;
        is_exhaustive |= !branch->tests.count && statement->kind != FS_OTHER;
    }
    trace->is_held = after || (before && !is_exhaustive);
}

static void follow_other(Trace *trace, const FStmt *statement) {
    bool is_declaration = statement->begin < trace->l->frame->unit->executable_begin;
    if (statement->kind == FS_OTHER && (trace->is_held || is_declaration || statement->branches.count))
        trace->is_seen |= text_mentions(trace, statement->begin, statement->end);
    if (statement->kind == FS_DIRECTIVE)
        read_clauses(trace, statement->directive);
    bool sets = statement->kind == FS_ASSIGN && is_the_variable(trace, statement->expressions.items[0]);
    LIST_FOR (expression, statement->expressions)
        if (!sets || expression_index)
            (is_declaration && statement->kind == FS_ASSIGN ? escape_through : read_expression)(trace, expression);
    LIST_FOR (value, statement->values)
        read_expression(trace, value);
    /* A name in a construct may be another for the variable, or hide it. */
    if (statement->declarators.count && !is_declaration)
        trace->is_seen |= text_mentions(trace, statement->begin, statement->end);
    trace->is_held &= !sets;
    trace->is_held_at_jump |= trace->is_held && (statement->kind == FS_EXIT || statement->kind == FS_CYCLE);
    bool before = trace->is_held;
    follow_statements(trace, statement->body);
    /* What another region assigns may be a copy. */
    trace->is_held |= before && statement->kind == FS_DIRECTIVE && directive_is_compute(statement->directive->kind);
    if (statement->branches.count)
        follow_branches(trace, statement);
    trace->is_held |= statement->construct_name && trace->is_held_at_jump;
}

static void follow_statements(Trace *trace, FStmtList statements) {
    LIST_FOR (statement, statements) {
        bool is_jump_target = statement->label && (!trace->is_in_region || trace->region_has_jumps);
        trace->is_held |= statement == trace->region || is_jump_target;
        trace->is_in_region |= statement == trace->region;
        if (statement->controls.count || statement->kind == FS_DO || statement->kind == FS_DO_WHILE)
            follow_loop(trace, statement);
        else
            follow_other(trace, statement);
        trace->is_held |= statement == trace->region;
        trace->is_in_region &= statement != trace->region;
    }
}

static bool note_jump(const FStmt *statement, void *found) {
    *(bool *)found |= statement->labels.count > 0;
    return true;
}

static bool is_plain_local(const FLowering *l, const FEntity *entity) {
    const unsigned lasting = F_BIT(F_SAVE) | F_BIT(F_TARGET) | F_BIT(F_VOLATILE) | F_BIT(F_PARAMETER);
    return entity->kind == FE_VARIABLE && entity->scope == l->frame->unit->scope && !entity->is_dummy &&
           !entity->is_result && !fl_is_global(entity) && !entity->initializer && !entity->fault &&
           !entity->is_equivalenced && !entity_is_indirect(entity) && !(entity->attributes & lasting) &&
           !entity->bounds.count && entity->type && entity->type->base < F_CHARACTER;
}

bool fl_is_temporary_of(FLowering *l, const FEntity *entity, const FStmt *region) {
    const FProgramUnit *unit = l->frame->unit;
    Trace trace = {.l = l, .region = region, .name = entity->name};
    if (!is_plain_local(l, entity))
        return false;
    LIST_FOR (contained, unit->contained)
        if (text_mentions(&trace, contained->begin, contained->end) &&
            (!contained->scope || scope_lookup(contained->scope, entity->name, entity->loc) == entity))
            return false;
    walk_statements(region->body, note_jump, &trace.region_has_jumps);
    follow_statements(&trace, unit->body);
    return !trace.is_seen;
}
