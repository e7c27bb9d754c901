/* What Fortran's names mean. Everything is worked out when it is first asked for, so that host code which no region
 * needs costs little and can never be an error. */
#ifndef ACCC_FRONTEND_FORTRAN_SEMANTICS_SEMANTICS_H
#define ACCC_FRONTEND_FORTRAN_SEMANTICS_SEMANTICS_H

#include "frontend/fortran/syntax/queries.h"

typedef struct FEntity FEntity;
typedef struct FScope FScope;
typedef LIST(FEntity *) FEntityList;

/* No entity and no resolved expression has more dimensions. A longer character has an unknown length. */
enum { F_MAX_RANK = 15, F_MAX_LENGTH = 1 << 24 };

typedef struct FType {
    FBaseType base;
    int kind;
    int64_t length;   /* Of a character; LENGTH_UNKNOWN unless it is a constant. */
    FEntity *derived; /* Of a derived or polymorphic type; NULL for class(*). */
} FType;

/* A constant. An array has its elements in array element order, and a structure has one per component. */
typedef struct FValue {
    int64_t integer; /* Also a logical, as 0 or 1. */
    long double real, imaginary;
    const char *characters;
    LIST(const struct FValue *) elements;
    LIST(int64_t) extents;
} FValue;

typedef enum FShapeKind {
    F_SCALAR,
    F_EXPLICIT_SHAPE,
    F_ASSUMED_SIZE,
    F_ASSUMED_SHAPE,
    F_DEFERRED_SHAPE,
    F_ASSUMED_RANK
} FShapeKind;

/* Resolved in the entity's own scope. A bound that the declaration does not give is NULL, as is one from a .mod file
 * that is neither a constant nor part of an interface; a lower bound left out of a shape that is not deferred is the
 * constant 1. */
typedef struct FBounds {
    FExpr *lower, *upper;
} FBounds;

typedef enum FEntityKind {
    FE_VARIABLE, /* Named constants and components too. */
    FE_PROCEDURE,
    FE_GENERIC, /* `members`: the specific procedures, and the derived type of the same name if there is one. */
    FE_TYPE,    /* `members`: the components, those of the parent type first. */
    FE_STATEMENT_FUNCTION, /* `members`: the dummies; `initializer`: the expression. */
    FE_ASSOCIATE,          /* `initializer`: the selector. An array has an assumed shape, with no bound known. */
    FE_UNKNOWN,            /* `fault` says why: a module that cannot be read, a declaration that was not understood. */
} FEntityKind;

/* One per entity, however it is reached: through renames, host association or several modules. */
struct FEntity {
    FEntityKind kind;
    const char *name;   /* As it was declared. */
    const char *module; /* The module that declares it, or NULL. */
    const char *binding_name;
    Location loc;
    FScope *scope;     /* NULL if it comes from a .mod file. */
    const FType *type; /* Of a variable or a function's result; NULL for a subroutine. */
    unsigned attributes;
    FShapeKind shape;
    LIST(FBounds) bounds;
    FExpr *initializer; /* Resolved. That of a named constant is an FX_CONSTANT. */
    bool is_dummy, is_result, is_equivalenced;
    const char *common_block; /* "" for blank common. */
    /* Also a procedure's dummies. A variable from a .mod file has those before it in its common block, last first. */
    FEntityList members;
    /* Only of a type from a .mod file. A generic's members are bindings; any other has `bound_procedure`. */
    FEntityList bindings;
    FEntity *bound_procedure;
    const char *passed_dummy; /* Of a binding: NULL for the first dummy, "" for nopass. */
    FEntity *parent;          /* Of an extended type: its parent component, which is not among the members. */
    FEntity *result;          /* Of a function with an explicit interface. */
    bool has_interface;
    const FProgramUnit *definition; /* Of a procedure whose body is in this file. */
    const char *fault;              /* Of a variable, why a bound or the initial value is missing. */
};

static inline bool entity_has(const FEntity *entity, FAttribute attribute) {
    return entity->attributes & F_BIT(attribute);
}

static inline bool entity_is_indirect(const FEntity *entity) {
    return entity_has(entity, F_ALLOCATABLE) || entity_has(entity, F_POINTER);
}

typedef struct FSemantics FSemantics;

/* Gives every program unit, block and associate construct its scope. */
FSemantics *fortran_semantics_new(Arena *arena, const FortranOptions *options, FFile *file);

FScope *scope_parent(const FScope *scope);
const FProgramUnit *scope_program_unit(const FScope *scope);
/* A scope inside `parent` with one more variable: the index of a forall, a do concurrent or an implied do. */
FScope *scope_with_index(FScope *parent, const FExpr *name);

/* With implicit typing, an unknown name becomes a variable of the program unit. Returns NULL if it is unknown. */
FEntity *scope_lookup(FScope *scope, const char *name, Location loc);
/* The entity if it is of that kind, or the one of its name that a generic holds; else NULL. */
FEntity *sema_namesake(FEntity *entity, FEntityKind kind);
/* The entity of a program unit itself. */
FEntity *program_unit_entity(const FProgramUnit *unit);
/* Whether what reads as an assignment defines a statement function. */
bool defines_statement_function(FScope *scope, const FStmt *statement);
FEntityList common_block_members(FScope *scope, const char *name);

/* Why an expression has no meaning that we know. */
typedef struct FFault {
    Location loc;
    const char *text;
} FFault;

/* A copy with `type` and `rank` on every part, applications told apart, generics and overloaded operators resolved to
 * calls, and constants folded. Operands keep their own types. A named constant that is an array stays a name where it
 * is subscripted by what is not constant. Returns NULL with a fault. */
FExpr *resolve_expression(FScope *scope, const FExpr *expression, FFault *fault);
/* An FX_CALL or FX_INTRINSIC with no type. */
FExpr *resolve_subroutine_call(FScope *scope, const FExpr *call, FFault *fault);
/* The call that a defined assignment makes, or NULL if the assignment is intrinsic. Both sides are resolved. */
FExpr *resolve_defined_assignment(FScope *scope, FExpr *target, FExpr *value);

bool sema_same_type(const FEntity *a, const FEntity *b);
/* Its own or its parents', finalisers included. */
bool type_has_bindings(FEntity *type);
/* One that a copy of an object would have to allocate, at any depth; or NULL. */
const FEntity *type_allocatable_component(const FType *type);

const FType *fortran_type(Arena *arena, FBaseType base, int kind);
/* The type that a numeric operator works in. */
const FType *fortran_common_type(Arena *arena, const FType *a, const FType *b);
bool sema_is_valid_kind(FBaseType base, int64_t kind);
bool sema_is_numeric(const FType *type);
/* Whether intrinsic assignment takes such a value. */
bool sema_can_assign(const FType *target, const FType *source);
/* For messages. */
const char *sema_type_name(Arena *arena, const FType *type);

#endif
