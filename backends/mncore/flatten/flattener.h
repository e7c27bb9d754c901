/* The flattener runs a kernel on symbols. It follows every path, and where paths meet it selects between their values.
 *
 * A value is a *term*: an IrExpr over parameters, counters, lanes' variables and loads from device memory, with no
 * pointer types and no long double. A variable is assigned once, unless it carries a value round a loop. So a term can
 * be traced back through the variables, to see whether the host could work it out. */
#ifndef ACCC_BACKENDS_MNCORE_FLATTEN_FLATTENER_H
#define ACCC_BACKENDS_MNCORE_FLATTEN_FLATTENER_H

#include "backends/mncore/flatten/flatten.h"
#include "translator/ir/build.h"
#include "xcodeml/support/map.h"

typedef struct PrivateObject PrivateObject;

/* What each IR_VARIABLE of a term stands for. */
typedef struct Leaf {
    IrVar variable; /* First, so that a term leads to the rest. */
    MnExprKind kind;
    int number;
    IrExpr *definition;    /* Of a variable that is assigned once. */
    PrivateObject *object; /* Whose address it holds. */
} Leaf;

/* Keeping the two apart tells which array an address is in, whatever has been added to it. */
typedef struct Pointer {
    IrExpr *origin; /* IR_U64 */
    IrExpr *offset; /* IR_I64, in bytes */
} Pointer;

/* A number or a pointer: a number has only an origin. */
typedef Pointer Value;

/* A load from device memory, or a store to it. */
typedef struct MemoryAccess {
    IrExpr *origin; /* A host term; NULL if it has none. */
    const IrType *type;
    const IrField *member; /* The innermost that it lies in; or NULL. */
    const char *name;
    int stores_before;
} MemoryAccess;

/* The lanes of `outer` that pass a test. NULL stands for all lanes. */
typedef struct Guard {
    const struct Guard *outer;
    IrExpr *test;
    bool is_negated;
    IrExpr *whole;
} Guard;

/* Some lanes, and what they hold in each *slot*: a scalar of their private data. A zeroed one has no lanes. */
typedef struct Path {
    bool is_live;
    const Guard *guard;
    IrExprList slots;
} Path;

typedef struct Jump {
    const IrLabel *label;
    Path path;
} Jump;

/* What outlives an attempt at the kernel. */
typedef struct Findings {
    Map objects;                 /* By IrVar. */
    Map changed_slots;           /* By loop. */
    LIST(const IrType *) slots;  /* Their types. */
    bool has_reshaped_an_object; /* The attempt has taken it for what it is not. */
} Findings;

typedef struct Flattener {
    IrBuilder b;
    Arena *arena;
    bool trusts_types;
    Findings *findings;
    MnKernel *kernel;
    MnStmtList *out;
    MnStmtList prologue;
    Path path;
    LIST(Jump) jumps; /* Those whose labels are yet to come. */
    int depth;        /* The next loop's counter. */
    Map loads;        /* From a term to its MemoryAccess. */
    LIST(MemoryAccess) stores;
    Map exported, origins, arrays;
    MnObstacle obstacle;
} Flattener;

/* flatten.c */
void flatten_block(Flattener *f, const IrBlock *block);
/* Only the first counts. The caller goes on with any value. */
void refuse(Flattener *f, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* terms.c */
const IrType *term_type(const IrType *type);
Leaf *leaf_of(const IrExpr *term); /* Or NULL. */
IrExpr *new_leaf(Flattener *f, MnExprKind kind, int number, const IrType *type);
IrExpr *new_variable(Flattener *f, const IrType *type);
MnStmt *emit(Flattener *f, MnStmtKind kind);
MnStmt *emit_assignment(Flattener *f, IrExpr *variable, IrExpr *value);
/* A new variable that holds the term's present value. */
IrExpr *copy_of(Flattener *f, IrExpr *term);
/* A term with no loads, and cheap to repeat, for this one's present value. */
IrExpr *hold(Flattener *f, IrExpr *term);
bool is_same_term(const IrExpr *a, const IrExpr *b);
bool mentions_counter(const IrExpr *term, int first, int end);
MnExpr *export_term(Flattener *f, IrExpr *term);
MnExpr *export_condition(Flattener *f, IrExpr *term); /* NULL stays so. */

/* host_terms.c. Each gives a term with the same value here, or NULL if there is none. */
IrExpr *host_term(Flattener *f, IrExpr *term);
IrExpr *host_term_without_loads(Flattener *f, IrExpr *term);
/* One that can be evaluated before a loop, whose variables start at `first_variable`. */
IrExpr *term_before_loop(Flattener *f, IrExpr *term, int first_variable, int counter);

/* expressions.c */
Value evaluate(Flattener *f, const IrExpr *expression);
IrExpr *evaluate_number(Flattener *f, const IrExpr *expression);
Pointer evaluate_place(Flattener *f, const IrExpr *place);
IrExpr *as_number(Flattener *f, Value value);
Value as_type(Flattener *f, const IrType *type, IrExpr *number);
Value hold_value(Flattener *f, Value value);
Value choose_value(Flattener *f, IrExpr *test, Value if_true, Value if_false);

/* memory.c. `place` gives the type, and the name for messages. */
Value load_from(Flattener *f, Pointer pointer, const IrExpr *place);
void store_to(Flattener *f, Pointer pointer, const IrExpr *place, Value value);

/* private_objects.c */
Pointer address_of_private(Flattener *f, const IrVar *variable);
void declare_private(Flattener *f, const IrVar *variable);
Value load_private(Flattener *f, PrivateObject *object, IrExpr *offset, const IrType *type);
void store_private(Flattener *f, PrivateObject *object, IrExpr *offset, const IrType *type, Value value);
/* Makes the lanes' accumulators reductions into `target`. */
void reduce_private(Flattener *f, const IrReduction *reduction, IrExpr *target);

/* paths.c */
IrExpr *slot_value(const Path *path, int slot); /* NULL if it has never been set. */
IrExpr *slot_value_or_zero(Flattener *f, const Path *path, int slot);
void set_slot(Flattener *f, Path *path, int slot, IrExpr *value);
Path copy_path(Flattener *f, const Path *path);
IrExpr *path_condition(const Path *path); /* NULL for all lanes. */
/* Takes the lanes that pass a test out of the current path, and returns theirs. */
Path split_off(Flattener *f, IrExpr *test);
/* Adds lanes to the current path. */
void join(Flattener *f, Path other);
void jump_to(Flattener *f, const IrLabel *label, Path path);
void arrive_at(Flattener *f, const IrLabel *label);

/* loops.c */
void flatten_repeat(Flattener *f, const IrStmt *repeat);

/* prune.c. Drops what no store or reduction needs, and numbers what is left. */
void prune_kernel(Arena *arena, MnKernel *kernel);

#endif
