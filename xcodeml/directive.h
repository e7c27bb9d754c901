/* OpenACC directives, in one shape for every language. Older spellings (pcopy, present_or_copy, dtype) are gone. */
#ifndef ACCC_XCODEML_DIRECTIVE_H
#define ACCC_XCODEML_DIRECTIVE_H

#include "xcodeml/support/diagnostics.h"

typedef struct Node Node;

/* id, spelling, whether it governs a statement. */
#define DIRECTIVE_KINDS(X)                  \
    X(PARALLEL, "parallel", true)           \
    X(SERIAL, "serial", true)               \
    X(KERNELS, "kernels", true)             \
    X(PARALLEL_LOOP, "parallel loop", true) \
    X(SERIAL_LOOP, "serial loop", true)     \
    X(KERNELS_LOOP, "kernels loop", true)   \
    X(LOOP, "loop", true)                   \
    X(DATA, "data", true)                   \
    X(HOST_DATA, "host_data", true)         \
    X(ATOMIC, "atomic", true)               \
    X(ENTER_DATA, "enter data", false)      \
    X(EXIT_DATA, "exit data", false)        \
    X(UPDATE, "update", false)              \
    X(WAIT, "wait", false)                  \
    X(CACHE, "cache", false)                \
    X(DECLARE, "declare", false)            \
    X(ROUTINE, "routine", false)            \
    X(INIT, "init", false)                  \
    X(SHUTDOWN, "shutdown", false)          \
    X(SET, "set", false)

/* id, spelling. What stands in parentheses after `wait`, `cache` and `routine` is held as a clause of that name.
 * A wait directive always has one, and so has a routine directive, also where it named no function itself.
 * The `self` of `update` is held as `host`, so SELF always holds a condition or nothing.
 * Those from L2 on are MN-Core's. They name their arrays by words, and each of their splits is a clause. */
#define CLAUSE_KINDS(X)                   \
    X(IF, "if")                           \
    X(SELF, "self")                       \
    X(ASYNC, "async")                     \
    X(WAIT, "wait")                       \
    X(NUM_GANGS, "num_gangs")             \
    X(NUM_WORKERS, "num_workers")         \
    X(VECTOR_LENGTH, "vector_length")     \
    X(DEVICE_TYPE, "device_type")         \
    X(DEVICE_NUM, "device_num")           \
    X(DEFAULT_ASYNC, "default_async")     \
    X(DEFAULT, "default")                 \
    X(COPY, "copy")                       \
    X(COPYIN, "copyin")                   \
    X(COPYOUT, "copyout")                 \
    X(CREATE, "create")                   \
    X(NO_CREATE, "no_create")             \
    X(PRESENT, "present")                 \
    X(DEVICEPTR, "deviceptr")             \
    X(ATTACH, "attach")                   \
    X(DETACH, "detach")                   \
    X(DELETE, "delete")                   \
    X(DEVICE_RESIDENT, "device_resident") \
    X(LINK, "link")                       \
    X(USE_DEVICE, "use_device")           \
    X(HOST, "host")                       \
    X(DEVICE, "device")                   \
    X(IF_PRESENT, "if_present")           \
    X(FINALIZE, "finalize")               \
    X(PRIVATE, "private")                 \
    X(FIRSTPRIVATE, "firstprivate")       \
    X(REDUCTION, "reduction")             \
    X(COLLAPSE, "collapse")               \
    X(TILE, "tile")                       \
    X(GANG, "gang")                       \
    X(WORKER, "worker")                   \
    X(VECTOR, "vector")                   \
    X(SEQ, "seq")                         \
    X(INDEPENDENT, "independent")         \
    X(AUTO, "auto")                       \
    X(BIND, "bind")                       \
    X(NOHOST, "nohost")                   \
    X(READ, "read")                       \
    X(WRITE, "write")                     \
    X(UPDATE, "update")                   \
    X(CAPTURE, "capture")                 \
    X(CACHE, "cache")                     \
    X(ROUTINE, "routine")                 \
    X(L2, "l2")                           \
    X(L1, "l1")                           \
    X(MAB, "mab")                         \
    X(PE, "pe")                           \
    X(SHADOW, "shadow")                   \
    X(REFLECT, "reflect")

/* id, spelling in C if it has one. Fortran's .neqv. is BIT_XOR. */
#define REDUCTION_OPERATORS(X) \
    X(ADD, "+")                \
    X(MULTIPLY, "*")           \
    X(MAX, "max")              \
    X(MIN, "min")              \
    X(BIT_AND, "&")            \
    X(BIT_OR, "|")             \
    X(BIT_XOR, "^")            \
    X(AND, "&&")               \
    X(OR, "||")                \
    X(EQUIVALENT, ".eqv.")

#define AS_ENUM(id, spelling, governs) DIRECTIVE_##id,
typedef enum DirectiveKind { DIRECTIVE_KINDS(AS_ENUM) DIRECTIVE_KIND_COUNT } DirectiveKind;
#undef AS_ENUM
#define AS_ENUM(id, spelling) CLAUSE_##id,
typedef enum ClauseKind { CLAUSE_KINDS(AS_ENUM) CLAUSE_KIND_COUNT } ClauseKind;
#undef AS_ENUM
#define AS_ENUM(id, spelling) REDUCTION_##id,
typedef enum ReductionOperator { REDUCTION_OPERATORS(AS_ENUM) REDUCTION_OPERATOR_COUNT } ReductionOperator;
#undef AS_ENUM

enum { MODIFIER_ZERO = 1, MODIFIER_READONLY = 2, MODIFIER_FORCE = 4 };

/* The word before a colon. `num:`, `length:` and `queues:` say nothing more than no word does. FIRST, LENGTH and NEXT
 * make up a section in Fortran's cache directive: its first element, or 0 if it has none to give, and then for each
 * dimension its length and the next element along it. A BRACKET is a dimension in one of MN-Core's clauses, and ABOVE
 * the number after its colon. */
typedef enum OperandRole {
    OPERAND_PLAIN,
    OPERAND_STATIC,
    OPERAND_DIM,
    OPERAND_DEVNUM,
    OPERAND_BRACKET,
    OPERAND_ABOVE,
    OPERAND_FIRST,
    OPERAND_LENGTH,
    OPERAND_NEXT
} OperandRole;

/* One dimension of a Fortran section, counted from 0. A bound is NULL unless it is plain and holds throughout the
 * construct. With a stride, the array has one subscript, in which this dimension's is multiplied by it. */
typedef struct SectionBounds {
    const Node *first, *last, *stride;
} SectionBounds;

typedef LIST(SectionBounds) SectionBoundsList;

/* Either an expression or a word: "*", "none", "present", "max", a device type in lower case, the name in a bind. */
typedef struct Operand {
    Location loc;
    OperandRole role;
    Node *expression; /* bind(identifier) has the word, and the function too if it is declared. */
    const char *word;
    int rank;                 /* Of Fortran's data, on a directive that has a layout. */
    SectionBoundsList bounds; /* Outermost first. They serve only warnings, and XcodeML leaves them out. */
} Operand;

typedef struct Clause {
    ClauseKind kind;
    Location loc;
    unsigned modifiers;
    ReductionOperator reduction;
    LIST(Operand *) operands;
    /* The device_type clause that it follows and is limited to, or NULL. Always NULL on init, shutdown and set. */
    const struct Clause *device_type;
} Clause;

typedef struct Directive {
    DirectiveKind kind;
    LIST(Clause *) clauses;
    size_t text_end;                   /* Where the directive's own text ends in the unit's text, before the newline. */
    size_t closing_begin, closing_end; /* The lines of Fortran's end directive; both 0 if there is none. */
} Directive;

const char *directive_name(DirectiveKind kind);
bool directive_governs_statement(DirectiveKind kind);
bool directive_is_compute(DirectiveKind kind); /* Combined constructs too. */
bool directive_is_loop(DirectiveKind kind);    /* Combined constructs too. */
/* For the outline of the host code: 0, 1, or 2 for any number of kernels. */
int directive_launches(DirectiveKind kind);
/* Whether, in host code, it may hand the device's results to other code or threads, or change the device. */
bool directive_lets_host_observe(DirectiveKind kind);
const char *clause_name(ClauseKind kind);
bool clause_is_layout(ClauseKind kind); /* A level of MN-Core, or shadow. */
bool directive_has_layout(const Directive *directive);
const char *reduction_name(ReductionOperator reduction);

/* The first clause of a kind that is not limited to a device type, or NULL. */
const Clause *directive_find(const Directive *directive, ClauseKind kind);

/* The clause of a kind that holds on a device known by any of `device_names` (a list that ends in NULL): the one under
 * a device_type that names it, else under device_type(*) if none names it, else the unlimited one. A limited seq hides
 * unlimited gang, worker and vector clauses and the reverse; seq, independent and auto hide each other likewise. */
const Clause *directive_find_for_device(const Directive *directive, ClauseKind kind, const char *const *device_names);

/* The first operand in a role, or NULL. The clause may be NULL. */
const Operand *clause_operand(const Clause *clause, OperandRole role);

/* The variable that a reference such as `s.rows[i].x[0:n]` starts from, or NULL if it starts from none. */
struct Symbol *reference_root(const Node *reference);

/* How messages show a reference that has this spelling. One that the XcalableMP stage has rewritten is shown by its
 * variable alone. */
const char *reference_title(const Node *reference, const char *spelling);

#endif
