/* Lowered regions and routines. The two forms share these structs and differ in which statements they hold.
 *
 * The loop form has IR_LOOP: nests of independent iterations with their reductions. It says nothing of threads.
 * The kernel form has none. Each kernel is the program of one thread, with its share of every loop, its guards and
 * barriers spelt out and every variable placed in a memory; each region is the host code that launches its kernels.
 *
 * Expressions have no side effects and never change once built, so they may be shared. Both operands of an operator
 * have one type, which is at least 32 bits wide: every conversion is a node. */
#ifndef ACCC_TRANSLATOR_IR_IR_H
#define ACCC_TRANSLATOR_IR_IR_H

#include "translator/ir/target.h"
#include "translator/ir/type.h"
#include "xcodeml/array_layout.h"

typedef struct IrExpr IrExpr;
typedef struct IrStmt IrStmt;
typedef struct IrVar IrVar;
typedef struct IrFunction IrFunction;
typedef LIST(IrExpr *) IrExprList;
typedef LIST(IrVar *) IrVarList;

/* The threads that run a piece of code as one, or that share a variable. */
typedef enum IrTeam { TEAM_THREAD, TEAM_WORKER, TEAM_GANG, TEAM_CLUSTER, TEAM_DEVICE } IrTeam;

typedef enum IrSpace { SPACE_PRIVATE, SPACE_LOCAL, SPACE_GLOBAL } IrSpace;

/* Where a variable's value comes from. All but the first never change while a kernel runs, and are declared by no block
 * until the last pass hands them to the kernels and routines that use them. */
typedef enum IrSource {
    SOURCE_ASSIGNED,
    SOURCE_LAUNCHER,       /* The launcher assigns it. */
    SOURCE_DEFINITION,     /* `definition`, computed where the kernel starts. */
    SOURCE_VALUE,          /* The host's value of `argument`. */
    SOURCE_DEVICE_ADDRESS, /* The device address of `argument`. */
    SOURCE_GLOBAL,         /* The device address of `global`. */
    SOURCE_MESSAGES,
    SOURCE_LOCK,
    SOURCE_ARRIVALS, /* A word that counts the gangs that have finished. */
    SOURCE_SCRATCH,  /* The address of `definition` bytes, of which each `owner` has its own. */
} IrSource;

/* What else may lead to the data that a pointer from the host points to. */
typedef enum IrReach {
    REACH_ANY_POINTER,
    REACH_ANY_TYPE,   /* Also under another type. */
    REACH_OWN_OBJECT, /* Any pointer but another of this kind: it is a named object, or restrict. */
    REACH_NAME_ONLY,  /* Only pointers that the region derives from this one. */
} IrReach;

/* When the loop of a reduction may touch its target. Only protect_reductions meets any but the first. */
typedef enum IrTouch { TOUCH_ALWAYS, TOUCH_IF_LOOP_RUNS, TOUCH_IF_CHANGED } IrTouch;

/* Becomes an AcccRegionGlobal. */
typedef struct IrGlobal {
    const char *key;
    const char *bytes;
    int64_t size;
} IrGlobal;

struct IrVar {
    const char *name;     /* The user's, or a word for its purpose. */
    const char *spelling; /* For messages, where the name will not do; or NULL. */
    int id;
    const IrType *type;
    int64_t alignment; /* If the user asked for more than its type has; else 0. */
    Location loc;
    IrSource source;
    int argument;
    IrReach reach;
    bool is_whole_object; /* It points to a named object of its pointee's type. */
    bool is_array_bound;  /* The host computes it from the shape of an array. */
    bool is_stride;       /* Of one dimension of a Fortran array. */
    bool is_pointed_to;   /* Its address is taken. Set by aliasing_of. */
    bool has_no_clause;   /* It stands for a number of the host's that no clause names. Only on a checked target. */
    bool starts_unset;    /* A private clause made it. Only on a checked target. */
    IrTouch touch;        /* Of an accumulator. */
    IrGlobal global;
    IrExpr *definition;
    IrExpr *estimate;   /* What the launcher may take for its value when only speed depends on it. */
    IrExpr *length;     /* If set, this is the first of that many elements. */
    IrVar *points_into; /* A pointer that stands for a private section always points into this variable. */
    IrTeam owner;       /* Each such team has one of it. */
    /* The threads of its owner use one copy in memory. Otherwise each keeps the same value in a copy of its own. */
    bool is_shared;
    bool is_cached;      /* It has been promised room in local memory. */
    bool is_accumulator; /* Its owner is the team that runs its loop's body, not the one that declares it. */
    IrExpr *home;        /* The place that stands for it, once it is known not to be private. */
    IrSpace space, pointee_space;
};

/* id, operator in C. */
#define IR_EXPR_KINDS(X)                                                                    \
    X(CONSTANT, "")                                                                         \
    X(VARIABLE, "")                                                                         \
    X(FIELD, "")   /* record */                                                             \
    X(ELEMENT, "") /* array, index */                                                       \
    X(DEREFERENCE, "*")                                                                     \
    X(ADDRESS, "&")                                                                         \
    X(OFFSET, "+")   /* pointer, index: each subscript of a variable-length array is one */ \
    X(DISTANCE, "-") /* two pointers */                                                     \
    X(CONVERT, "")                                                                          \
    X(SELECT, "?")                                                                          \
    X(MATH, "")    /* the function `name` of math.h, for the type of the first operand */   \
    X(BUILTIN, "") /* `name` from the target's prelude; called if it has operands */        \
    X(NEGATE, "-")                                                                          \
    X(COMPLEMENT, "~")                                                                      \
    X(NOT, "!")                                                                             \
    X(ADD, "+")                                                                             \
    X(SUBTRACT, "-")                                                                        \
    X(MULTIPLY, "*")                                                                        \
    X(DIVIDE, "/")                                                                          \
    X(REMAINDER, "%")                                                                       \
    X(SHIFT_LEFT, "<<")                                                                     \
    X(SHIFT_RIGHT, ">>")                                                                    \
    X(BIT_AND, "&")                                                                         \
    X(BIT_OR, "|")                                                                          \
    X(BIT_XOR, "^")                                                                         \
    X(EQUAL, "==")                                                                          \
    X(NOT_EQUAL, "!=")                                                                      \
    X(LESS, "<")                                                                            \
    X(LESS_EQUAL, "<=")                                                                     \
    X(GREATER, ">")                                                                         \
    X(GREATER_EQUAL, ">=")                                                                  \
    X(AND, "&&")                                                                            \
    X(OR, "||")

#define AS_ENUM(id, symbol) IR_##id,
typedef enum IrExprKind { IR_EXPR_KINDS(AS_ENUM) } IrExprKind;
#undef AS_ENUM

enum { IR_MAX_OPERANDS = 3 };

struct IrExpr {
    IrExprKind kind;
    int operand_count;
    const IrType *type;
    IrExpr *operands[IR_MAX_OPERANDS];
    union {
        int64_t integer; /* Wrapped to the type. A constant pointer is null. */
        long double real;
        IrVar *variable;
        const IrField *field;
        const char *name;
        IrExpr *row_size; /* Of an offset that is a subscript of a variable-length array, but not its last. */
    };
    const char *spelling; /* Of a place, as the user wrote it; or NULL. */
};

typedef struct IrBlock {
    IrVarList variables;
    LIST(IrStmt *) statements;
} IrBlock;

typedef struct IrLabel {
    int id;
    int jump_count;
} IrLabel;

/* The loop adds `accumulator`, which starts from the identity, to `target`. If the accumulator has a length, the target
 * is the first of as many elements. */
typedef struct IrReduction {
    ReductionOperator operation;
    IrVar *accumulator;
    IrExpr *target;
} IrReduction;

typedef LIST(IrReduction *) IrReductionList;

enum { TILE_ANY = -1 }; /* The `*` of a tile clause. */

/* One loop of a nest: `index`, which the body declares, takes `count` values from `first` by `step`. */
typedef struct IrDimension {
    IrVar *index;
    IrExpr *first, *step, *count; /* The last two are 64-bit. */
    int64_t tile;                 /* Its size in a tile clause, which all dimensions of a loop have or none; else 0. */
    /* If set, the nest runs this many of these iterations at a time, with all those of its other dimensions. It is at
     * least 1, and the same for all gangs. */
    IrExpr *strip;
} IrDimension;

enum { LEVEL_VECTOR = 1, LEVEL_WORKER = 2, LEVEL_GANG = 4, ALL_LEVELS = 7, GANG_DIMENSIONS = 3 };

/* What the user asked for; each is NULL where they did not. */
typedef struct IrSizes {
    IrExpr *gangs[GANG_DIMENSIONS], *workers, *lanes;
} IrSizes;

/* What the source says of a loop that is lowered as a sequential one. */
typedef struct IrWrittenLoop {
    bool is_auto;               /* It may become parallel if that is shown to be safe. */
    bool is_counted;            /* Its bounds hold as they are at its start, and no pointer changes its index. */
    int depth;                  /* Of its collapse or tile clause. */
    const int64_t *tiles;       /* For each of those loops, outermost first; or NULL. */
    IrReductionList reductions; /* Each accumulator is the variable that the body adds to. There are no targets. */
    IrVarList privates;
    const Location *lost_atomic; /* Where an update was atomic, if the loop was parallel only thanks to that. */
    bool is_fallback;            /* It is in the version that runs when a test fails. */
} IrWrittenLoop;

/* How the gangs share a loop out. A later one suits any loop that an earlier one does, but not as well. */
typedef enum IrSharing {
    SHARE_IN_TURN, /* Each takes an iteration for each of its teams, and so neighbouring lanes take neighbouring ones.
                    */
    SHARE_SINGLY,  /* Each takes one iteration in turn, however many teams it has. */
    SHARE_BLOCKS,  /* Each takes one contiguous block. */
} IrSharing;

typedef struct IrLoop {
    IrWrittenLoop written;
    LIST(IrDimension *) dimensions; /* Outermost first. With none, each team of the body runs it once. */
    IrReductionList reductions;
    unsigned requested_levels, allowed_levels;
    int gang_dimension; /* From 0. */
    IrExpr *chunk;      /* Of gang(static:). */
    IrSizes sizes;
    bool levels_are_hints;  /* It is under kernels, where the levels and sizes may be overridden. */
    bool has_chosen_levels; /* The requested levels are the optimiser's choice. */
    bool is_unreported;     /* The compiler made it, so -Minfo says nothing of it. */
    unsigned levels;        /* Those that it was given. */
    IrTeam team, body_team; /* Who meets the loop, and who runs one iteration. */
    IrSharing sharing;
    IrExpr *gang, *gangs; /* If set, which of how many gangs meets it, in place of a merged kernel's own numbers. */
} IrLoop;

typedef struct IrCache {
    const char *text; /* As the user wrote it. */
    bool is_read_only;
    IrVar *variable; /* If it is private data. */
} IrCache;

typedef enum IrStmtKind {
    IR_ASSIGN, /* target = value */
    IR_CALL,   /* [target =] callee or builtin (arguments) */
    IR_IF,     /* if (value) body else other */
    IR_REPEAT, /* while (value) { body other } */
    IR_BLOCK,
    IR_GOTO,
    IR_LABEL,
    IR_RETURN, /* [value] */
    /* As one step: arguments[0] = target; body; target = value. With no value it only reads. */
    IR_ATOMIC,
    /* Until levels are assigned: a hint about one section. The arguments are the address of its first element and then,
     * for each dimension, the address of the next element along it and its length. None if it is a `variable`. */
    IR_CACHE,
    IR_LOOP,
    /* Until levels are assigned: a `loop` of one dimension whose iterations run in order. Its bounds are evaluated
     * once, its index is an integer that its body neither assigns nor points to, and no jump enters or leaves it. */
    IR_FOR,
    IR_LAUNCH, /* callee; in the kernel form with gangs, workers, lanes and its parameters as arguments */
    /* Between the two forms: target = `operation` over the `value` of each `body_team` in the `team`. */
    IR_COMBINE,
    /* Only in the kernel form. */
    IR_COUNT,   /* for (target = arguments[0]; target < arguments[1]; target += arguments[2]) body */
    IR_BARRIER, /* team */
    IR_RESERVE, /* target = at least `value` bytes of scratch memory */
} IrStmtKind;

struct IrStmt {
    IrStmtKind kind;
    Location loc;
    IrExpr *target, *value;
    IrExprList arguments;
    IrBlock *body, *other;
    IrLabel *label;
    IrFunction *callee;
    const char *builtin;
    IrCache *cache;
    IrLoop *loop; /* Also on a count whose iterations may run as SIMD lanes, and on a repeat until loops are counted. */
    IrTeam team, body_team;
    ReductionOperator operation;
    bool is_in_launcher; /* An assignment that no kernel can make. */
    bool only_waits;     /* A barrier over the device that makes no store visible. */
    bool runs_once;      /* A count that most threads pass through only once, so that unrolling it would not pay. */
    bool unrolls; /* A count with constant bounds that must be unrolled, so that the arrays it walks are registers. */
};

enum { USUAL_GANG = 256 }; /* Threads. */

/* What a function has if it is a kernel. */
typedef struct IrKernel {
    int index;
    bool is_helper;     /* It finishes the reductions of the kernel before it. */
    bool is_merged;     /* Its gangs are whole clusters, which run at once and all meet at its device barriers. */
    bool is_one_gang;   /* Whatever its loops ask for. */
    bool is_fallback;   /* Another version takes the large cases. */
    int window;         /* If not 0, this many gangs with consecutive numbers share a stretch of each gang loop. */
    int gangs_per_unit; /* If not 0, a thread should use the registers that leave room for so many usual gangs. */
    bool has_lanes;     /* A gang has several threads. */
    IrSizes sizes;
    IrReductionList reductions; /* Across all gangs. */
    IrVarList streams;          /* The arrays of which it reads each element once. */
    IrVar *gangs;               /* How many there are. */
    IrExpr *gang_sizes[GANG_DIMENSIONS];
    IrExpr *workers, *lanes;              /* In a gang, and in a worker. Constants if possible. */
    int max_workers, max_threads;         /* Bounds on the workers and on all threads of a gang. */
    int64_t local_bytes;                  /* Laid out by us, where local variables cannot be declared. */
    IrExpr *wanted_gangs;                 /* If the user gave no number: enough for its loops. */
    IrVar *gang, *thread, *worker, *lane; /* This thread's numbers. */
    IrVar *threads;                       /* Of a gang, for code that is written before the shape is settled. */
    IrBlock *setup;                       /* Launcher code that the shape needs. */
    IrExpr *useful_gangs;                 /* If set, the launcher's value for the most that the work keeps busy. */
    int vector_size;                      /* If not 0, it has versions for vector registers of up to this many bytes. */
    bool has_plain_loop; /* The host compiler is to try to vectorise its loops that are no SIMD loops. */
    /* Scalar code to run just before and after the results of its gangs are added up; or NULL. */
    const IrBlock *before_results, *after_results;
    bool is_dense; /* It finds its operands in the cache, so arithmetic bounds its speed. */
} IrKernel;

struct IrFunction {
    const char *name;
    const char *title; /* Of a routine, as the user knows it. */
    int id;
    Location loc;
    const IrType *result;
    IrSpace result_space;
    IrVarList parameters;
    IrBlock *body;        /* NULL for a function of the host program, which `name` links to. */
    int fixed_parameters; /* If that is variadic, how many come before the dots; else 0. */
    bool is_recursive;
    bool reads_memory;
    bool has_effects;         /* It may store to memory that its caller sees. */
    bool has_ordered_effects; /* Two calls must not be interleaved as SIMD lanes. */
    IrKernel *kernel;
};

/* A layout that a directive earlier in the file gives one of a region's arguments. */
typedef struct IrLayoutHint {
    int argument;
    const ArrayLayout *layout;
} IrLayoutHint;

typedef struct IrRegion {
    Location loc;
    bool may_split;         /* A kernels construct, or any on a lockstep target. */
    bool is_gang_redundant; /* A parallel construct. */
    int argument_count;
    LIST(IrLayoutHint) layout_hints;
    IrSizes sizes;
    IrReductionList reductions;
    IrBlock *body;                         /* Once the kernels are split off, the launcher. */
    IrVarList inputs;                      /* The variables that the launcher takes from the runtime. */
    IrVarList globals;                     /* Those among them that are globals. */
    uint64_t results, results_stored_once; /* They become its AcccResults. */
    uint64_t untransferred;                /* The arguments whose initial values its launcher passes on. */
    const struct IrJoin *join;             /* If it stands for one. With an empty body, it is never run. */
} IrRegion;

typedef struct IrPart {
    IrRegion *region;
    IrStmt *place; /* An empty block in the join's code. */
} IrPart;

/* Compute constructs and the host code between them, which are to be one launch. Until join_regions, the parts of all
 * joins are the last of the module's regions. */
typedef struct IrJoin {
    Location loc;
    int argument_count;
    IrBlock *code;
    LIST(IrPart) parts;
    IrVarList arguments; /* Those that the parts share. */
} IrJoin;

/* Becomes an AcccMessage. */
typedef struct IrMessage {
    const char *format, *arguments;
    bool is_fatal;
} IrMessage;

/* The flags of accc_check_abi.h, in the order of their bits. */
#define IR_SITE_FLAGS(X) \
    X(READS)             \
    X(WRITES)            \
    X(ATOMIC)            \
    X(POINTER)           \
    X(MUST_NOT_CARRY) X(ONLY_GANGS) X(STARTS_UNSET) X(HOST_HAS_ORIGINAL) X(FORTRAN) X(MAKES_SHARE) X(COMBINES)
#define AS_ENUM(id) SITE_##id,
typedef enum IrSiteFlag { IR_SITE_FLAGS(AS_ENUM) SITE_FLAG_COUNT } IrSiteFlag;
#undef AS_ENUM

/* Becomes an AcccSite. */
typedef struct IrSite {
    bool flags[SITE_FLAG_COUNT];
    int64_t size;
    int argument, nest;
    Location loc;
    const char *text, *variable, *reduction;
} IrSite;

struct IrModule {
    Arena *arena;
    const TargetFacts *target;
    LIST(IrRegion *) regions;
    LIST(IrJoin *) joins;
    LIST(IrFunction *) routines;
    LIST(IrFunction *) kernels;
    LIST(IrMessage) messages;
    LIST(IrSite *) sites;
    bool is_fortran;
    ArrayLayoutList layouts; /* All that the file asks for. */
    int last_id;
};

const char *ir_operator_symbol(IrExprKind kind);

#endif
