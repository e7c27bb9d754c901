#include "xcodeml/directive.h"

#include "xcodeml/tree.h"

#include <string.h>

typedef struct DirectiveInfo {
    const char *name;
    bool governs_statement;
} DirectiveInfo;

#define AS_INFO(id, spelling, governs) {spelling, governs},
#define AS_NAME(id, spelling) spelling,
static const DirectiveInfo directive_info[] = {DIRECTIVE_KINDS(AS_INFO)};
static const char *const clause_names[] = {CLAUSE_KINDS(AS_NAME)};
static const char *const reduction_names[] = {REDUCTION_OPERATORS(AS_NAME)};
#undef AS_INFO
#undef AS_NAME

const char *directive_name(DirectiveKind kind) {
    return directive_info[kind].name;
}

bool directive_governs_statement(DirectiveKind kind) {
    return directive_info[kind].governs_statement;
}

static bool is_combined(DirectiveKind kind) {
    return kind == DIRECTIVE_PARALLEL_LOOP || kind == DIRECTIVE_SERIAL_LOOP || kind == DIRECTIVE_KERNELS_LOOP;
}

bool directive_is_compute(DirectiveKind kind) {
    return kind == DIRECTIVE_PARALLEL || kind == DIRECTIVE_SERIAL || kind == DIRECTIVE_KERNELS || is_combined(kind);
}

bool directive_is_loop(DirectiveKind kind) {
    return kind == DIRECTIVE_LOOP || is_combined(kind);
}

int directive_launches(DirectiveKind kind) {
    return kind == DIRECTIVE_KERNELS || kind == DIRECTIVE_KERNELS_LOOP ? 2 : directive_is_compute(kind);
}

bool directive_lets_host_observe(DirectiveKind kind) {
    return kind == DIRECTIVE_HOST_DATA || kind == DIRECTIVE_ATOMIC || kind == DIRECTIVE_INIT ||
           kind == DIRECTIVE_SHUTDOWN || kind == DIRECTIVE_SET;
}

const char *clause_name(ClauseKind kind) {
    return clause_names[kind];
}

bool clause_is_layout(ClauseKind kind) {
    return kind >= CLAUSE_L2 && kind <= CLAUSE_SHADOW;
}

bool directive_has_layout(const Directive *directive) {
    LIST_FOR (clause, directive->clauses)
        if (clause_is_layout(clause->kind))
            return true;
    return false;
}

const char *reduction_name(ReductionOperator reduction) {
    return reduction_names[reduction];
}

const Clause *directive_find(const Directive *directive, ClauseKind kind) {
    LIST_FOR (clause, directive->clauses)
        if (clause->kind == kind && !clause->device_type)
            return clause;
    return NULL;
}

static bool names_any(const Clause *device_type, const char *const *names) {
    LIST_FOR (operand, device_type->operands)
        for (const char *const *name = names; *name && operand->word; name++)
            if (strcmp(operand->word, *name) == 0)
                return true;
    return false;
}

static bool mentions_device(const Directive *directive, const char *const *names) {
    LIST_FOR (clause, directive->clauses)
        if (clause->kind == CLAUSE_DEVICE_TYPE && names_any(clause, names))
            return true;
    return false;
}

static bool is_level(ClauseKind kind) {
    return kind == CLAUSE_GANG || kind == CLAUSE_WORKER || kind == CLAUSE_VECTOR;
}

static bool is_loop_mode(ClauseKind kind) {
    return kind == CLAUSE_SEQ || kind == CLAUSE_INDEPENDENT || kind == CLAUSE_AUTO;
}

static bool contradict(ClauseKind a, ClauseKind b) {
    return (is_loop_mode(a) && is_loop_mode(b)) || (a == CLAUSE_SEQ && is_level(b)) || (b == CLAUSE_SEQ && is_level(a));
}

const Clause *directive_find_for_device(const Directive *directive, ClauseKind kind, const char *const *device_names) {
    static const char *const any_device[] = {"*", NULL};
    const char *const *names = mentions_device(directive, device_names) ? device_names : any_device;
    bool is_hidden = false;
    LIST_FOR (clause, directive->clauses) {
        if (!clause->device_type || !names_any(clause->device_type, names))
            continue;
        if (clause->kind == kind)
            return clause;
        is_hidden |= contradict(clause->kind, kind);
    }
    return is_hidden ? NULL : directive_find(directive, kind);
}

const Operand *clause_operand(const Clause *clause, OperandRole role) {
    if (!clause)
        return NULL;
    LIST_FOR (operand, clause->operands)
        if (operand->role == role)
            return operand;
    return NULL;
}

Symbol *reference_root(const Node *reference) {
    while (reference->kind == NODE_SUBSCRIPT || reference->kind == NODE_SECTION || reference->kind == NODE_MEMBER ||
           reference->kind == NODE_DEREFERENCE)
        reference = reference->kids[0];
    return reference->kind == NODE_VAR ? reference->symbol : NULL;
}

const char *reference_title(const Node *reference, const char *spelling) {
    static const char view_mark[] = "_of_";
    const Symbol *root = reference_root(reference);
    if (!root || !(strstr(spelling, "__accc_") || strstr(spelling, "accc_xmp_")))
        return spelling;
    const char *viewed = strstr(root->name, "__accc_") ? strstr(root->name, view_mark) : NULL;
    return viewed ? viewed + strlen(view_mark) : root->name;
}
