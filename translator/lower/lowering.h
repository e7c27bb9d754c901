/* What the parts of the lowering share. Side effects become statements, appended to the current block as they are met,
 * and what is left of an expression is pure. All jumps become gotos. */
#ifndef ACCC_TRANSLATOR_LOWER_LOWERING_H
#define ACCC_TRANSLATOR_LOWER_LOWERING_H

#include "translator/ir/values.h"
#include "translator/translation.h"

#include <setjmp.h>

/* While a private or reduction clause is in force, `place` stands for every expression that is written like `pattern`.
 */
typedef struct Override {
    const Node *pattern;
    IrExpr *place;
    const Node *reference; /* The clause's operand. */
    const Clause *clause;
} Override;

typedef struct GovernedLoop {
    const Node *statement;
    IrLoop *clauses;
    Location loc; /* Of the directive. */
} GovernedLoop;

/* A region, or one lowering of a function: as a routine, or inlined at one call. */
typedef struct Frame {
    struct Frame *caller; /* If it is inlined. */
    const AccUnit *acc;
    const Symbol *function;
    const Node *code; /* The compute construct, or the function's definition. */
    Map places;       /* Symbol to IrExpr. */
    Map extents;      /* The length_expression of a type to IrExpr. */
    Map labels;       /* Symbol, or case node, to IrLabel. */
    LIST(Override) overrides;
    IrBlock *scope; /* The innermost block of the user's, which compound literals last for. */
    IrLabel *break_label, *continue_label;
    IrLabel *exit_label;    /* Where a return goes. */
    IrLabel *abandon_label; /* Where a thread can go after a failed assertion and still meet every barrier. */
    IrExpr *result;
    unsigned allowed_levels;
    bool loops_are_auto;
    GovernedLoop governed; /* By the directive of a sequential loop that was met last. */
} Frame;

typedef struct Lowering {
    Translation *translation;
    Arena *arena;
    IrBuilder b;
    Frame *frame;
    jmp_buf *failure;
    bool trusts_imports;
    Map records, records_by_layout;
    Map routines;           /* Symbol to IrFunction. */
    Map globals;            /* Key to IrExpr. */
    Map parameter_searches; /* What read_only_parameters.c has found. */
    IrVar *messages;
    struct JoinLowering *join; /* The one at hand, or NULL. */
} Lowering;

/* Both give up on the region or routine. The first is for what no target can do. */
_Noreturn void lower_error(Lowering *l, Location loc, const char *format, ...) DIAG_FORMAT;
_Noreturn void lower_obstacle(Lowering *l, Location loc, const char *format, ...) DIAG_FORMAT;

/* regions.c. Its body is the builder's block, which may have been begun. */
IrRegion *lower_region(Lowering *l, const Region *region);
/* A variable of its own lets later passes see every use of a shared number, and make it private where they can. */
IrExpr *shared_number(IrBuilder b, const char *name, IrExpr *home);

/* joins.c */
void lower_join(Lowering *l, const void *source);
void lower_part(Lowering *l, const Node *directive);
/* In a join, the first variable that was made for the same argument. */
IrVar *shared_argument(Lowering *l, IrVar *argument);
/* What an expression of the host code gives just before the part at hand starts. */
IrExpr *value_before_part(Lowering *l, const char *name, IrExpr *value);
IrExpr *joined_size(Lowering *l, const Operand *operand);

/* types.c. An array that is flat has no type of its own: it is lowered as its first element of a fixed size. */
bool is_flat_array(const Type *type);
const IrType *lower_type(Lowering *l, const Type *type);
/* NULL for a member that has no field: a bit-field or a flat array. */
const IrField *lower_member(Lowering *l, const Type *record, const Member *member);
/* Evaluates the variable lengths in a type that is being declared. */
void bind_extents(Lowering *l, const Type *type);
IrExpr *lower_length(Lowering *l, const Type *array);
/* How many objects of its lowered type make up one of `type`. */
IrExpr *lower_element_count(Lowering *l, const Type *type);

/* places.c. A place that is a bit-field has `bits`, and is then the first byte that holds it. */
typedef struct Place {
    IrExpr *object;
    const Member *bits;
} Place;

Place lower_place(Lowering *l, const Node *node);
/* For what cannot be a bit-field. */
IrExpr *lower_object(Lowering *l, const Node *node);
Place member_place(Lowering *l, IrExpr *record, const Type *record_type, const Member *member);
IrExpr *load_place(Lowering *l, Place place);
void store_place(Lowering *l, Place place, IrExpr *value);
/* The address of an array's first element. */
IrExpr *decay_array(Lowering *l, IrExpr *array, const Type *type);
/* pointer + index, where the pointer points to `pointee`. */
IrExpr *advance_pointer(Lowering *l, IrExpr *pointer, const Type *pointee, IrExpr *index);

/* variables.c */
IrExpr *symbol_place(Lowering *l, const Node *use);
void bind_symbol(Lowering *l, const Symbol *symbol, IrExpr *place);
/* The value of a const scalar whose initialiser is a constant, or NULL. */
IrExpr *constant_value_of(Lowering *l, const Symbol *symbol);
IrExpr *constant_bytes(Lowering *l, const char *name, const IrType *type, const char *bytes);
/* A variable that no block declares yet, with room for one object of `type`. */
IrVar *new_storage(Lowering *l, const char *name, const Type *type);
/* Declares it; a variable length opens a block, which lasts as long as the current one. */
IrExpr *declare_storage(Lowering *l, IrVar *storage);
void lower_declaration(Lowering *l, const Node *declaration);
void lower_initializer(Lowering *l, Place place, const Type *type, const Node *initializer);

/* expressions.c. The value has the lowered type of the node's decayed type, and is NULL if that is void. */
IrExpr *lower_value(Lowering *l, const Node *node);
IrExpr *lower_value_as(Lowering *l, const Node *node, const IrType *type);
IrExpr *lower_condition(Lowering *l, const Node *node);
void lower_effects(Lowering *l, const Node *node);
IrExpr *convert_value(Lowering *l, IrExpr *value, const IrType *type);

/* arithmetic.c: a binary operator other than && || and the comma, with C's conversions. */
typedef struct TypedValue {
    IrExpr *value;
    const Type *type;
} TypedValue;

TypedValue lower_typed(Lowering *l, const Node *node);
IrExpr *apply_operator(Lowering *l, NodeKind kind, TypedValue left, TypedValue right);

/* statements.c */
void lower_statement(Lowering *l, const Node *node);
/* The same in another block, which takes the place of the statement's own braces. */
void lower_into(Lowering *l, IrBuilder block, const Node *node);

/* loops.c, atomics.c, cache.c */
/* What holds for a loop with no directive. */
IrLoop *plain_loop(Lowering *l);
bool loop_is_sequential(Lowering *l, const Node *directive);
void lower_loop_directive(Lowering *l, const Node *directive);
void lower_atomic(Lowering *l, const Node *directive);
void lower_cache(Lowering *l, const Node *directive);
/* The clause of a kind that holds on this target. */
const Clause *find_clause(Lowering *l, const Node *directive, ClauseKind kind);

/* loop_indices.c */
Node *variable_node(Lowering *l, Symbol *symbol);
/* Makes the symbol mean a new variable until the frame's overrides are cut back. */
IrVar *declare_loop_variable(Lowering *l, Symbol *symbol);
/* The same, where it matters, for those of `depth` nested loops that are lowered as they are written. */
void privatise_sequential_indices(Lowering *l, const Node *outermost, int64_t depth);

/* private_data.c: the copy that an operand of a private, firstprivate or reduction clause asks for. */
typedef struct PrivateCopy {
    const Node *reference;
    const Node *base; /* The reference without its sections. */
    IrVar *storage;
    IrExpr *offset; /* Of a section's start from the base, in elements of the storage; NULL for a whole object. */
} PrivateCopy;

PrivateCopy plan_private_copy(Lowering *l, const Node *reference);
/* What in the original corresponds to the storage, given the base's place or (for a pointer) value. */
IrExpr *original_of_copy(Lowering *l, const PrivateCopy *copy, IrExpr *base);
/* Makes the reference mean the copy until the frame's overrides are cut back. */
void use_private_copy(Lowering *l, const PrivateCopy *copy, const Clause *clause);
IrVarList lower_private_clauses(Lowering *l, const Node *directive);

typedef struct ReductionPlan {
    PrivateCopy copy;
    const Clause *clause;
} ReductionPlan;

typedef LIST(ReductionPlan) ReductionPlans;

/* The directive's reductions, and those around it whose variables its statement changes. */
ReductionPlans plan_reductions(Lowering *l, const Node *directive, IrReductionList *reductions);
void use_accumulators(Lowering *l, ReductionPlans plans);

/* read_only_parameters.c. If the argument is the address of a scalar variable that the function only reads, the address
 * of a copy; else NULL. */
IrExpr *copy_if_only_read(Lowering *l, const AccUnit *acc, const Symbol *function, int index, IrExpr *argument);
/* The best case, for checking a call whose routine only the link will see. */
IrExpr *as_if_only_read(Lowering *l, IrExpr *argument);

/* calls.c */
IrExpr *lower_call(Lowering *l, const Node *call);
/* The function with a body that a call in `*acc` reaches, or NULL. `*acc` becomes its file. */
const Symbol *called_definition(Lowering *l, const AccUnit **acc, const Node *call);
void lower_for_checking(Lowering *l, const AccUnit *acc, const Routine *routine);

/* Each returns false if `name` is not one of its functions. */
bool lower_math_call(Lowering *l, const Node *call, const char *name, IrExpr **result);
bool lower_complex_call(Lowering *l, const Node *call, const char *name, IrExpr **result);
bool lower_library_call(Lowering *l, const Node *call, const char *name, IrExpr **result);
bool lower_message_call(Lowering *l, const Node *call, const char *name, IrExpr **result);

/* The argument at `index`, from 0; an error if the call has too few. */
const Node *call_argument(Lowering *l, const Node *call, int index);
/* The float type that `name` asks for if it is `stem` with the suffix f, l or none; else NULL. */
const IrType *precision_of_name(const char *name, const char *stem);
/* A 64-bit count of the bytes before the first NUL. */
IrExpr *string_length(Lowering *l, IrExpr *bytes);

#endif
