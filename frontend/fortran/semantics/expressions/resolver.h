/* The parts of resolve_expression. Each returns a new node, or NULL (or false) after setting the fault. */
#ifndef ACCC_FRONTEND_FORTRAN_SEMANTICS_EXPRESSIONS_RESOLVER_H
#define ACCC_FRONTEND_FORTRAN_SEMANTICS_EXPRESSIONS_RESOLVER_H

#include "frontend/fortran/semantics/scopes.h"

enum { DEPTH_LIMIT = 2000 };

typedef struct Resolver {
    FScope *scope;
    Arena *arena;
    FFault *fault;
    bool needs_constant; /* So large array constructors are folded too. */
} Resolver;

/* expressions.c */
Resolver sema_resolver(FScope *scope, FFault *fault);
void *sema_fail(Resolver *resolver, Location loc, const char *format, ...) DIAG_FORMAT;
void *sema_unusable(Resolver *resolver, Location loc, const char *name, const char *why);
/* For a message. A very long expression has no spelling of its own. */
const char *sema_spelling(const FExpr *expression);
FExpr *sema_copy(Arena *arena, const FExpr *model);
/* A node with nothing of the model but its place and spelling. */
FExpr *sema_node(Resolver *resolver, FExprKind kind, const FExpr *model);
/* Anything that may be an argument. */
FExpr *sema_resolve(Resolver *resolver, const FExpr *expression);
/* These also check what they get. */
FExpr *sema_operand(Resolver *resolver, const FExpr *expression);
FExpr *sema_scalar_integer(Resolver *resolver, const FExpr *expression);
FExpr *sema_constant(Resolver *resolver, const FExpr *expression);
bool sema_constant_integer(Resolver *resolver, const FExpr *expression, int64_t *number);
bool sema_is_data(const FExpr *resolved);
FExpr *sema_integer_constant(const FScope *scope, int64_t number, Location loc);

/* literals.c */
FExpr *sema_literal(Resolver *resolver, const FExpr *literal);
FExpr *sema_complex_literal(Resolver *resolver, const FExpr *literal);
bool sema_is_boz(const FExpr *resolved);

/* designators.c: names, components, applications */
FExpr *sema_designator(Resolver *resolver, const FExpr *expression);
FExpr *sema_range(Resolver *resolver, const FExpr *range);

/* operators.c */
FExpr *sema_operation(Resolver *resolver, const FExpr *operation);

/* calls.c. A call is an application, or just its callee. */
FExpr *sema_call_by_name(Resolver *resolver, const FExpr *call, bool is_function);
FExpr *sema_bound_call(Resolver *resolver, const FExpr *call, FExpr *object, bool is_function);
/* The call behind a defined operator or assignment, or NULL. Sets no fault. */
FExpr *sema_overloaded(Resolver *resolver, const FExpr *model, const char *generic_name, FExprList operands);
/* Gives each name the argument that has it as keyword or stands in its place. `slots` has an item per name, and those
 * that are filled already are passed over. Returns what is wrong, or NULL. */
const char *sema_match_arguments(Arena *arena, StringList names, FExprList arguments, FExprList slots);
FExprList sema_empty_slots(Arena *arena, int count);
StringList sema_member_names(Arena *arena, const FEntity *entity);
/* The rank that the arrays among them share: 0 if there are none, -1 if they differ. */
int sema_elemental_rank(FExprList operands);

/* constructors.c */
FExpr *sema_array_constructor(Resolver *resolver, const FExpr *constructor);
FExpr *sema_structure_constructor(Resolver *resolver, const FExpr *call, FEntity *type, FExprList arguments);
/* The constant that a variable or a component holds once `constant` is assigned to it. */
FExpr *sema_value_for(Resolver *resolver, const FEntity *target, const FExpr *constant);
/* Visits the items of an implied do for each value of its index, until a visit fails. */
typedef bool ItemVisitor(Resolver *resolver, const FExpr *item, void *context);
bool sema_unroll(Resolver *resolver, const FExpr *loop, ItemVisitor *visit, void *context);

/* intrinsics.c. The arguments are resolved. */
bool sema_is_intrinsic(const char *name, bool is_function);
FExpr *sema_intrinsic_call(Resolver *resolver, const FExpr *call, const char *name, FExprList arguments);

#endif
