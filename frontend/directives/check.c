#include "frontend/directives/reader.h"
#include "frontend/directives/rules.h"
#include "xcodeml/support/buffer.h"

static int most_operands(DirectiveKind directive, ClauseKind kind) {
    bool is_kernels = directive == DIRECTIVE_KERNELS || directive == DIRECTIVE_KERNELS_LOOP;
    if ((is_kernels && kind == CLAUSE_NUM_GANGS) || (directive == DIRECTIVE_SET && kind == CLAUSE_DEVICE_TYPE))
        return 1;
    return clause_rule(kind)->most_operands;
}

static bool check_operand_count(const Reader *reader, const Clause *clause) {
    DirectiveKind directive = reader->directive->kind;
    int most = most_operands(directive, clause->kind);
    if (!most || clause->operands.count <= most)
        return true;
    diag_error(reader->diagnostics, clause->operands.items[most]->loc, "'%s' takes %s on '%s'",
               clause_name(clause->kind),
               most == 1 ? "one argument" : arena_format(reader->arena, "at most %d arguments", most),
               directive_name(directive));
    return false;
}

/* A routine has a level, but the caller decides its size. */
static bool check_routine_level(const Reader *reader, const Clause *clause) {
    bool is_level = clause->kind == CLAUSE_GANG || clause->kind == CLAUSE_WORKER || clause->kind == CLAUSE_VECTOR;
    if (reader->directive->kind != DIRECTIVE_ROUTINE || !is_level)
        return true;
    LIST_FOR (operand, clause->operands) {
        if (operand->role != OPERAND_DIM) {
            diag_error(reader->diagnostics, operand->loc, "'%s' takes no size on 'routine'", clause_name(clause->kind));
            return false;
        }
    }
    return true;
}

static bool check_device_limit(const Reader *reader, const Clause *clause) {
    if (!clause->device_type ||
        directive_rule(reader->directive->kind)->may_follow_device_type & CLAUSE_BIT(clause->kind))
        return true;
    diag_error(reader->diagnostics, clause->loc, "the '%s' clause cannot follow 'device_type'",
               clause_name(clause->kind));
    return false;
}

static bool check_against_others(const Reader *reader, const Clause *clause) {
    const Directive *directive = reader->directive;
    bool is_selection = clause->kind == CLAUSE_DEVICE_TYPE && clause != reader->device_type;
    if (clause_rule(clause->kind)->may_repeat && !is_selection)
        return true;
    ClauseSet excluded = clause_excludes(directive->kind, clause->kind);
    const char *name = clause_name(clause->kind);
    LIST_FOR (other, directive->clauses) {
        if (other->device_type != clause->device_type)
            continue;
        if (other->kind == clause->kind)
            diag_error(reader->diagnostics, clause->loc, "the '%s' clause may appear only once", name);
        else if (excluded & CLAUSE_BIT(other->kind))
            diag_error(reader->diagnostics, clause->loc, "'%s' cannot be combined with '%s'", name,
                       clause_name(other->kind));
        else
            continue;
        return false;
    }
    return true;
}

bool check_clause(const Reader *reader, const Clause *clause) {
    return check_operand_count(reader, clause) && check_routine_level(reader, clause) &&
           check_device_limit(reader, clause) && check_against_others(reader, clause);
}

/* "'a', 'b' or 'c'" */
static const char *describe_clauses(Arena *arena, ClauseSet set) {
    Buffer text = buffer_new(arena);
    for (ClauseKind kind = 0; set; kind++) {
        if (!(set & CLAUSE_BIT(kind)))
            continue;
        set &= ~CLAUSE_BIT(kind);
        buffer_printf(&text, "%s'%s'", !text.length ? "" : set ? ", " : " or ", clause_name(kind));
    }
    return text.bytes;
}

void check_needed_clauses(const Reader *reader, Location loc) {
    ClauseSet needed = directive_rule(reader->directive->kind)->needs_one_of, present = 0;
    LIST_FOR (clause, reader->directive->clauses)
        present |= CLAUSE_BIT(clause->kind);
    if (!needed || needed & present)
        return;
    /* Older versions of the standard allow it, and it is harmless. */
    if (reader->directive->kind == DIRECTIVE_DATA)
        diag_warning(reader->diagnostics, loc, "this 'data' construct has no data clause");
    else
        diag_error(reader->diagnostics, loc, "'%s' needs at least one %s clause",
                   directive_name(reader->directive->kind), describe_clauses(reader->arena, needed));
}
