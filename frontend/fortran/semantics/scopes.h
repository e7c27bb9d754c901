/* Scopes from the inside. A scope goes through three stages, each when it is first needed: scopes.c makes it empty,
 * declarations.c collects what its statements say about each name, and entities.c works out one entity at a time. */
#ifndef ACCC_FRONTEND_FORTRAN_SEMANTICS_SCOPES_H
#define ACCC_FRONTEND_FORTRAN_SEMANTICS_SCOPES_H

#include "frontend/fortran/modules/modules.h"

enum { LETTER_COUNT = 26 };

/* An entity of this file, with the syntax that says what it is. Every entity that has a scope is one. */
typedef struct Declared {
    FEntity entity;
    bool is_started; /* Its meaning is known, or is being worked out. */
    const FTypeSpec *type_spec;
    FExprList shape;
    const FExpr *initializer;
    const char *interface_name; /* procedure(interface_name) */
    const FProgramUnit *unit;   /* A procedure's body or interface body. */
    FStmtList statements;       /* What defines a type or a statement function; a generic's interface blocks. */
    bool is_index;              /* It takes the type that its name has outside its scope. */
    bool is_enumerator;
    FEntity *previous_enumerator;
    bool has_members, has_bindings; /* Of a type: those lists of its entity are filled in. */
} Declared;

struct FSemantics {
    Arena *arena;
    const FortranOptions *options;
    FModules *compiled_modules;
    Map modules, procedures, separate_bodies; /* The program units of this file, by name. */
    Map index_scopes;                         /* By the expression that names the index. */
    int depth;                                /* Of the expressions and entities being worked out. */
};

struct FScope {
    FSemantics *semantics;
    FScope *parent;
    const FProgramUnit *unit;
    const FStmt *construct; /* A block, or a construct with associate names. */
    const FTypeSpec *guard; /* Of a branch of a select type construct. */
    Declared *owner;        /* The program unit, if this is its outermost scope. */
    bool is_interface_body;

    bool is_collected;
    Map names, generics; /* Apart, since a generic may share its name with a type or a specific procedure. */
    Map access;          /* The attributes that public, private and volatile statements give, by name. */
    unsigned default_attributes;
    FStmtList uses, commons, data;
    const FTypeSpec *implicit_types[LETTER_COUNT];
    bool is_implicit_none;

    Map used; /* What the use statements were found to give. */
    bool knows_missing_module;
    const char *missing_module_fault;
};

/* scopes.c */
FScope *sema_scope_new(FScope *parent);
/* An entity that no name leads to yet. */
Declared *sema_entity_new(FScope *scope, FEntityKind kind, const char *name, Location loc);
/* With its module's, for an entity of this file. */
const char *sema_qualified_name(const FEntity *entity);
/* The scope's own entity of that name, which is a new variable if it had none. */
Declared *sema_declare(FScope *scope, const char *name, Location loc);

/* declarations.c */
void sema_collect(FScope *scope);
void sema_apply_declarator(Declared *declared, const FDeclarator *declarator);

/* lookup.c. These return NULL where scope_lookup would apply implicit typing. */
FEntity *sema_find(FScope *scope, const char *name);
/* Looks inside a generic of the same name. */
FEntity *sema_find_kind(FScope *scope, const char *name, FEntityKind kind);
/* Why a module that may declare any name could not be read; NULL if there is no such module. */
const char *sema_missing_module(FScope *scope);
const FType *sema_implicit_type(FScope *scope, const char *name, FFault *fault);

/* entities.c */
FEntity *sema_complete(FEntity *entity);

/* derived_types.c */
void sema_complete_type(Declared *declared);
FEntity *sema_find_component(const FEntity *type, const char *name);
/* The binding of that name, or the specific bindings behind a generic one. */
FEntityList sema_find_bindings(Arena *arena, FEntity *type, const char *name);
bool sema_extends(const FEntity *type, const FEntity *ancestor);

/* data.c */
void sema_apply_data(FEntity *variable);

/* types.c */
const FType *sema_type_of(FScope *scope, const FTypeSpec *spec, Location loc, FFault *fault);
const FType *sema_default_type(const FScope *scope, FBaseType base);
const FType *sema_double_type(const FScope *scope, FBaseType base);
const FType *sema_character_type(Arena *arena, int64_t length);

#endif
