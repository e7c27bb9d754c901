#include "frontend/directives/rules.h"

#include "frontend/directives/grammar.h"

#include <string.h>

_Static_assert(CLAUSE_KIND_COUNT <= 64, "a ClauseSet has one bit per clause");

#define VARIABLES .syntax = SYNTAX_REFERENCES, .may_repeat = true
#define SPLITS .syntax = SYNTAX_SPLITS, .may_repeat = true
#define ONE_EXPRESSION .syntax = SYNTAX_EXPRESSIONS, .most_operands = 1

/* A clause with no row takes no operands and may not repeat. */
static const ClauseRule clause_rules[CLAUSE_KIND_COUNT] = {
    [CLAUSE_IF] = {ONE_EXPRESSION},
    [CLAUSE_SELF] = {ONE_EXPRESSION, .is_optional = true},
    [CLAUSE_ASYNC] = {ONE_EXPRESSION, .is_optional = true},
    [CLAUSE_WAIT] = {.syntax = SYNTAX_WAIT, .is_optional = true, .may_repeat = true},
    [CLAUSE_NUM_GANGS] = {.syntax = SYNTAX_EXPRESSIONS, .most_operands = 3},
    [CLAUSE_NUM_WORKERS] = {ONE_EXPRESSION},
    [CLAUSE_VECTOR_LENGTH] = {ONE_EXPRESSION},
    [CLAUSE_DEVICE_TYPE] = {.syntax = SYNTAX_DEVICE_TYPES, .may_repeat = true},
    [CLAUSE_DEVICE_NUM] = {ONE_EXPRESSION},
    [CLAUSE_DEFAULT_ASYNC] = {ONE_EXPRESSION},
    [CLAUSE_DEFAULT] = {.syntax = SYNTAX_DEFAULT, .most_operands = 1},
    [CLAUSE_COPY] = {VARIABLES},
    [CLAUSE_COPYIN] = {VARIABLES, .prefix = "readonly", .modifier = MODIFIER_READONLY},
    [CLAUSE_COPYOUT] = {VARIABLES, .prefix = "zero", .modifier = MODIFIER_ZERO},
    [CLAUSE_CREATE] = {VARIABLES, .prefix = "zero", .modifier = MODIFIER_ZERO},
    [CLAUSE_NO_CREATE] = {VARIABLES},
    [CLAUSE_PRESENT] = {VARIABLES},
    [CLAUSE_DEVICEPTR] = {VARIABLES},
    [CLAUSE_ATTACH] = {VARIABLES},
    [CLAUSE_DETACH] = {VARIABLES},
    [CLAUSE_DELETE] = {VARIABLES},
    [CLAUSE_DEVICE_RESIDENT] = {VARIABLES},
    [CLAUSE_LINK] = {VARIABLES},
    [CLAUSE_USE_DEVICE] = {VARIABLES},
    [CLAUSE_HOST] = {VARIABLES},
    [CLAUSE_DEVICE] = {VARIABLES},
    [CLAUSE_PRIVATE] = {VARIABLES},
    [CLAUSE_FIRSTPRIVATE] = {VARIABLES},
    [CLAUSE_REDUCTION] = {.syntax = SYNTAX_REDUCTION, .may_repeat = true},
    [CLAUSE_COLLAPSE] = {ONE_EXPRESSION, .prefix = "force", .modifier = MODIFIER_FORCE},
    [CLAUSE_TILE] = {.syntax = SYNTAX_SIZES},
    [CLAUSE_GANG] = {.syntax = SYNTAX_GANG, .is_optional = true},
    [CLAUSE_WORKER] = {ONE_EXPRESSION, .is_optional = true, .prefix = "num"},
    [CLAUSE_VECTOR] = {ONE_EXPRESSION, .is_optional = true, .prefix = "length"},
    [CLAUSE_BIND] = {.syntax = SYNTAX_NAME, .most_operands = 1},
    [CLAUSE_CACHE] = {VARIABLES, .prefix = "readonly", .modifier = MODIFIER_READONLY},
    [CLAUSE_ROUTINE] = {.syntax = SYNTAX_NAME, .is_optional = true, .most_operands = 1},
    [CLAUSE_L2] = {SPLITS},
    [CLAUSE_L1] = {SPLITS},
    [CLAUSE_MAB] = {SPLITS, .is_optional = true},
    [CLAUSE_PE] = {SPLITS},
    [CLAUSE_SHADOW] = {SPLITS},
    [CLAUSE_REFLECT] = {VARIABLES},
};

#define QUEUES (CLAUSE_SET(ASYNC) | CLAUSE_SET(WAIT))
#define SHAPE (CLAUSE_SET(NUM_GANGS) | CLAUSE_SET(NUM_WORKERS) | CLAUSE_SET(VECTOR_LENGTH))
#define MAPPING                                                                                               \
    (CLAUSE_SET(COPY) | CLAUSE_SET(COPYIN) | CLAUSE_SET(COPYOUT) | CLAUSE_SET(CREATE) | CLAUSE_SET(PRESENT) | \
     CLAUSE_SET(DEVICEPTR))
#define STRUCTURED (MAPPING | CLAUSE_SET(NO_CREATE) | CLAUSE_SET(ATTACH) | CLAUSE_SET(DEFAULT))
#define DATA (STRUCTURED | QUEUES | CLAUSE_SET(IF) | CLAUSE_SET(DEVICE_TYPE))
/* The standard has no reduction on kernels, but NVIDIA's compiler has. */
#define COMPUTE (DATA | CLAUSE_SET(SELF) | CLAUSE_SET(REDUCTION))
#define PRIVATES (CLAUSE_SET(PRIVATE) | CLAUSE_SET(FIRSTPRIVATE))
#define LEVELS (CLAUSE_SET(GANG) | CLAUSE_SET(WORKER) | CLAUSE_SET(VECTOR))
#define ORDERS (CLAUSE_SET(SEQ) | CLAUSE_SET(INDEPENDENT) | CLAUSE_SET(AUTO))
#define SCHEDULE (LEVELS | ORDERS | CLAUSE_SET(COLLAPSE) | CLAUSE_SET(TILE) | CLAUSE_SET(REFLECT))
#define LAYOUT (CLAUSE_SET(L2) | CLAUSE_SET(L1) | CLAUSE_SET(MAB) | CLAUSE_SET(PE) | CLAUSE_SET(SHADOW))
#define ATOMIC_FORMS (CLAUSE_SET(READ) | CLAUSE_SET(WRITE) | CLAUSE_SET(UPDATE) | CLAUSE_SET(CAPTURE))
#define ENTERING (CLAUSE_SET(COPYIN) | CLAUSE_SET(CREATE) | CLAUSE_SET(ATTACH))
#define EXITING (CLAUSE_SET(COPYOUT) | CLAUSE_SET(DELETE) | CLAUSE_SET(DETACH))
#define UPDATING (CLAUSE_SET(SELF) | CLAUSE_SET(HOST) | CLAUSE_SET(DEVICE))
#define DECLARING (MAPPING | CLAUSE_SET(DEVICE_RESIDENT) | CLAUSE_SET(LINK))
#define ROUTINE_FORMS (LEVELS | CLAUSE_SET(SEQ) | CLAUSE_SET(BIND))
#define DEVICE (CLAUSE_SET(DEVICE_TYPE) | CLAUSE_SET(DEVICE_NUM))
#define SETTINGS (DEVICE | CLAUSE_SET(DEFAULT_ASYNC))

static const DirectiveRule directive_rules[DIRECTIVE_KIND_COUNT] = {
    [DIRECTIVE_PARALLEL] = {COMPUTE | SHAPE | PRIVATES, 0, QUEUES | SHAPE},
    [DIRECTIVE_SERIAL] = {COMPUTE | PRIVATES, 0, QUEUES},
    [DIRECTIVE_KERNELS] = {COMPUTE | SHAPE, 0, QUEUES | SHAPE},
    [DIRECTIVE_PARALLEL_LOOP] = {COMPUTE | SHAPE | PRIVATES | SCHEDULE, 0, QUEUES | SHAPE | SCHEDULE},
    [DIRECTIVE_SERIAL_LOOP] = {COMPUTE | PRIVATES | SCHEDULE, 0, QUEUES | SCHEDULE},
    [DIRECTIVE_KERNELS_LOOP] = {COMPUTE | SHAPE | CLAUSE_SET(PRIVATE) | SCHEDULE, 0, QUEUES | SHAPE | SCHEDULE},
    [DIRECTIVE_LOOP] = {SCHEDULE | CLAUSE_SET(DEVICE_TYPE) | CLAUSE_SET(PRIVATE) | CLAUSE_SET(REDUCTION), 0, SCHEDULE},
    [DIRECTIVE_DATA] = {DATA | LAYOUT, STRUCTURED, QUEUES | LAYOUT},
    [DIRECTIVE_HOST_DATA] = {CLAUSE_SET(USE_DEVICE) | CLAUSE_SET(IF) | CLAUSE_SET(IF_PRESENT), CLAUSE_SET(USE_DEVICE),
                             0},
    [DIRECTIVE_ATOMIC] = {ATOMIC_FORMS, 0, 0},
    [DIRECTIVE_ENTER_DATA] = {ENTERING | QUEUES | CLAUSE_SET(IF) | CLAUSE_SET(DEVICE_TYPE) | LAYOUT, ENTERING, LAYOUT},
    [DIRECTIVE_EXIT_DATA] = {EXITING | QUEUES | CLAUSE_SET(IF) | CLAUSE_SET(FINALIZE), EXITING, 0},
    [DIRECTIVE_UPDATE] = {UPDATING | QUEUES | CLAUSE_SET(IF) | CLAUSE_SET(IF_PRESENT) | CLAUSE_SET(DEVICE_TYPE),
                          UPDATING, QUEUES},
    [DIRECTIVE_WAIT] = {CLAUSE_SET(ASYNC) | CLAUSE_SET(IF), 0, 0},
    [DIRECTIVE_CACHE] = {0, 0, 0},
    [DIRECTIVE_DECLARE] = {DECLARING, DECLARING, 0},
    [DIRECTIVE_ROUTINE] = {ROUTINE_FORMS | CLAUSE_SET(NOHOST) | CLAUSE_SET(DEVICE_TYPE), 0, ROUTINE_FORMS},
    [DIRECTIVE_INIT] = {DEVICE | CLAUSE_SET(IF), 0, 0},
    [DIRECTIVE_SHUTDOWN] = {DEVICE | CLAUSE_SET(IF), 0, 0},
    [DIRECTIVE_SET] = {SETTINGS | CLAUSE_SET(IF), SETTINGS, 0},
};

static const struct {
    const char *word;
    ClauseKind kind;
} older_spellings[] = {
    {"pcopy", CLAUSE_COPY},        {"present_or_copy", CLAUSE_COPY},
    {"pcopyin", CLAUSE_COPYIN},    {"present_or_copyin", CLAUSE_COPYIN},
    {"pcopyout", CLAUSE_COPYOUT},  {"present_or_copyout", CLAUSE_COPYOUT},
    {"pcreate", CLAUSE_CREATE},    {"present_or_create", CLAUSE_CREATE},
    {"dtype", CLAUSE_DEVICE_TYPE},
};

static const char *const operand_keywords[] = {"devnum", "dim",     "force",  "length",   "max",    "min", "none",
                                               "num",    "present", "queues", "readonly", "static", "zero"};

const ClauseRule *clause_rule(ClauseKind kind) {
    return &clause_rules[kind];
}

const DirectiveRule *directive_rule(DirectiveKind kind) {
    return &directive_rules[kind];
}

ClauseSet clause_excludes(DirectiveKind directive, ClauseKind kind) {
    const ClauseSet groups[] = {
        ATOMIC_FORMS,
        ORDERS,
        CLAUSE_SET(SEQ) | CLAUSE_SET(GANG),
        CLAUSE_SET(SEQ) | CLAUSE_SET(WORKER),
        CLAUSE_SET(SEQ) | CLAUSE_SET(VECTOR),
        directive == DIRECTIVE_ROUTINE ? LEVELS : 0,
    };
    ClauseSet excluded = 0;
    for (int i = 0; i < COUNT_OF(groups); i++)
        if (groups[i] & CLAUSE_BIT(kind))
            excluded |= groups[i];
    return excluded & ~CLAUSE_BIT(kind);
}

ClauseKind clause_from_word(const char *word) {
    for (int i = 0; i < COUNT_OF(older_spellings); i++)
        if (strcmp(word, older_spellings[i].word) == 0)
            return older_spellings[i].kind;
    ClauseKind kind = 0;
    while (kind < CLAUSE_KIND_COUNT && strcmp(word, clause_name(kind)) != 0)
        kind++;
    return kind;
}

bool grammar_is_keyword(const char *word) {
    size_t length = strlen(word);
    for (DirectiveKind kind = 0; kind < DIRECTIVE_KIND_COUNT; kind++) {
        const char *name = directive_name(kind);
        if (strcspn(name, " ") == length && strncmp(name, word, length) == 0)
            return true;
    }
    return clause_from_word(word) != CLAUSE_KIND_COUNT;
}

bool grammar_is_keyword_in_brackets(const char *clause, const char *word) {
    return clause_is_layout(clause_from_word(clause)) && strcmp(word, "MAX") == 0;
}

bool grammar_is_operand_keyword(const char *word) {
    for (int i = 0; i < COUNT_OF(operand_keywords); i++)
        if (strcmp(word, operand_keywords[i]) == 0)
            return true;
    return false;
}
