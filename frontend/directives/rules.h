/* What OpenACC 3.3 and its extensions for MN-Core say about each directive and clause, as tables. */
#ifndef ACCC_FRONTEND_DIRECTIVES_RULES_H
#define ACCC_FRONTEND_DIRECTIVES_RULES_H

#include "xcodeml/directive.h"

typedef uint64_t ClauseSet;
#define CLAUSE_BIT(kind) (UINT64_C(1) << (kind))
#define CLAUSE_SET(id) CLAUSE_BIT(CLAUSE_##id)

typedef enum OperandSyntax {
    SYNTAX_NONE,
    SYNTAX_EXPRESSIONS,
    SYNTAX_SIZES, /* Expressions or asterisks. */
    SYNTAX_REFERENCES,
    SYNTAX_REDUCTION,
    SYNTAX_WAIT,
    SYNTAX_GANG,
    SYNTAX_DEVICE_TYPES,
    SYNTAX_DEFAULT,
    SYNTAX_NAME,
    SYNTAX_SPLITS,
} OperandSyntax;

typedef struct ClauseRule {
    OperandSyntax syntax;
    bool is_optional; /* The parentheses may be left out. */
    bool may_repeat;
    int most_operands;  /* Or 0 for any number. */
    const char *prefix; /* The word that may stand before a colon at the start. */
    unsigned modifier;  /* What that word means, if anything. */
} ClauseRule;

typedef struct DirectiveRule {
    ClauseSet allowed;
    ClauseSet needs_one_of;
    ClauseSet may_follow_device_type; /* Empty where device_type is a clause like any other. */
} DirectiveRule;

const ClauseRule *clause_rule(ClauseKind kind);
const DirectiveRule *directive_rule(DirectiveKind kind);

/* The clauses that cannot hold for the same device as this one. */
ClauseSet clause_excludes(DirectiveKind directive, ClauseKind kind);

/* By today's spelling or an older one. Returns CLAUSE_KIND_COUNT for a word that names no clause. */
ClauseKind clause_from_word(const char *word);

#endif
