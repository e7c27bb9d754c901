/* What the files that lower variables, statements, procedures and directives share.
 *
 * A program unit can be lowered in two ways. As host code it keeps only its directives, and its variables are symbols
 * that host code names by their `spelling`. As device code it becomes a whole C function. */
#ifndef ACCC_FRONTEND_FORTRAN_LOWER_PROGRAM_H
#define ACCC_FRONTEND_FORTRAN_LOWER_PROGRAM_H

#include "frontend/fortran/lower/lower_fortran.h"
#include "frontend/fortran/modules/modules.h"

/* The whole file. */
typedef struct FProgram {
    Unit *unit;
    FModules *modules;
    NodeList directives, functions; /* At file scope. */
    Map types;                      /* A derived type's entity to its Type. */
    Map descriptors;                /* By size and kind. */
    Map globals, procedures;        /* By the name that the linker knows. */
    Map declared;                   /* The entities that a declare directive in this file names. */
} FProgram;

typedef struct FProcedure {
    Symbol *symbol;
    FEntity *entity;
    bool has_routine_directive, is_bind_target, is_started, is_finished;
    FEntityList host_variables; /* Of an internal procedure: it takes these as extra parameters. */
} FProcedure;

/* A scope of device code. Its variables are declared when they are first used, ahead of its statements. */
typedef struct FOpenScope {
    struct FOpenScope *outer;
    const FScope *scope;
    NodeList declarations;
} FOpenScope;

/* A construct that exit or cycle can name. Its labels are made when a jump needs them. */
typedef struct FConstruct {
    struct FConstruct *outer;
    const FStmt *statement;
    Symbol *next, *done;
} FConstruct;

/* What a pointer was bound to before a private clause, or NULL. */
typedef struct FHiddenPointer {
    const FEntity *entity;
    FObject *object;
} FHiddenPointer;

typedef struct FFrame {
    FProgram *program;
    const FProgramUnit *unit;
    FProcedure *procedure; /* NULL in host code. */
    NodeList parameters;
    Map objects;       /* Entity to FObject. */
    Map passed;        /* A dummy to the FObject of its parameters. */
    Map host_symbols;  /* By spelling. */
    Map labels;        /* Those that a statement jumps to, by their digits. */
    Map changed_names; /* In the region at hand. */
    LIST(FHiddenPointer) hidden_pointers;
    FOpenScope *open_scope;
    FConstruct *construct;
    bool is_in_region;
    int concurrent_depth;  /* The do concurrent loops around the host code at hand. */
    Node *result;          /* What a return gives. */
    NodeList freed_at_end; /* The local allocatables that have a declare directive. */
} FFrame;

/* temporaries.c: whether no value of a variable enters or leaves a compute construct. */
bool fl_is_temporary_of(FLowering *l, const FEntity *entity, const FStmt *region);

/* types.c */
/* Nested arrays. An extent that is not constant must be a variable, and the last may be NULL. */
const Type *fl_array_type(FLowering *l, const Type *element, int rank, const FDimension *dimensions);
/* What holds the entity in a record or a module: its elements, a pointer or a descriptor. */
const Type *fl_storage_type(FLowering *l, const FEntity *entity);
/* The object that such storage holds or refers to. */
FObject fl_stored_object(FLowering *l, const FEntity *entity, Node *storage);
const Member *fl_component_member(FLowering *l, const FType *record_type, const FEntity *component);
/* A bound that is a constant, as an index; else NULL. */
Node *fl_constant_bound(FLowering *l, const FExpr *bound);
/* The same for the extent between two. */
Node *fl_constant_extent(FLowering *l, const FEntity *array, FBounds bounds);
const char *fl_lower_bounds(FLowering *l, const FEntity *entity); /* For a symbol's or a member's. */

/* outer_variables.c: what a region or a routine takes from outside. */
Symbol *fl_new_symbol(FLowering *l, SymbolKind kind, const char *name, const Type *type);
/* An operand that only the host evaluates. */
Node *fl_host_value(FLowering *l, const char *spelling);
FObject fl_host_object(FLowering *l, const FEntity *entity, const char *spelling);
/* A scalar of a derived type, such as grid%tile(k). */
Node *fl_host_record(FLowering *l, const FExpr *path);
bool fl_is_global(const FEntity *entity); /* In a module or a common block. */
const char *fl_link_name(FLowering *l, const FEntity *entity);
Symbol *fl_global_symbol(FLowering *l, const FEntity *entity);

/* variables.c */
FObject fl_entity_object(FLowering *l, FEntity *entity, const char *spelling);
/* The same, also if it is bound. */
FObject fl_visible_object(FLowering *l, FEntity *entity);
bool fl_is_host_variable(const FLowering *l, const FEntity *entity);
/* Whether device code declares it, or has a private copy in its place. */
bool fl_is_own_variable(const FLowering *l, const FEntity *entity);
/* A constant, or a variable of its own, since the variables in a bound may change later. */
Node *fl_evaluate_once(FLowering *l, const char *purpose, Node *value);
Node *fl_not_negative(FLowering *l, Node *value);
/* Evaluates the declared bounds. An extent that they do not give is NULL. */
void fl_declared_dimensions(FLowering *l, const FEntity *entity, FDimension *dimensions);
/* Gives the declared shape to what a caller passes: a pointer, with extents and strides for an assumed shape. */
FObject fl_shaped_dummy(FLowering *l, const FEntity *entity, FObject object);
Node *fl_declared_length(FLowering *l, const FEntity *entity);
/* Emits the declaration of a variable of the same type and shape. */
FObject fl_local_like(FLowering *l, const FEntity *entity);
/* Lowers statements as one block, after the variables of the scope that they need. */
Node *fl_scoped_block(FLowering *l, FScope *scope, FStmtList statements, void (*begin)(FLowering *l, const void *state),
                      const void *state);

/* pointers.c */
/* Emits the declarations of its address and bounds, which a pointer assignment sets. */
FObject fl_local_pointer(FLowering *l, const FEntity *entity);
void fl_pointer_assignment(FLowering *l, const FStmt *statement);
void fl_nullify(FLowering *l, const FStmt *statement);
/* If `name` is a pointer that the construct assigns, binds it to new variables for a private clause to list in its
 * place, and returns those. The bindings last until fl_end_private_pointers gets the count from before them. */
NodeList fl_private_pointer(FLowering *l, const FExpr *name, const FStmt *construct);
void fl_end_private_pointers(FLowering *l, int count);

/* procedures.c and calls.c */
/* How a dummy or a host's variable is handed over. Caller and callee both work this out from its declaration. */
typedef struct FPassing {
    bool is_value;
    bool has_extents; /* And strides. */
    bool has_lower_bounds;
    bool has_length;
} FPassing;

FPassing fl_dummy_passing(const FEntity *procedure, const FEntity *dummy);
FPassing fl_host_variable_passing(const FEntity *variable);
bool fl_has_result_parameter(const FEntity *procedure);
FProcedure *fl_procedure(FLowering *l, FEntity *entity);
/* NULL unless a directive or a call has named it. */
FProcedure *fl_known_procedure(FLowering *l, FEntity *entity);
/* Lowers it as device code, unless that has been done or its body is in another file. */
void fl_define_procedure(FLowering *caller, FProcedure *procedure);
FObject fl_take_host_variable(FLowering *l, FEntity *variable);
/* A lowering of its own for a program unit. */
FLowering *fl_new_lowering(FProgram *program, const FProgramUnit *unit);
/* Reports a fault in `action` as an error, and goes on. */
void fl_attempt(FLowering *l, void (*action)(FLowering *l, const void *what), const void *what);

/* statements.c, loops.c, messages.c */
void fl_statements(FLowering *l, FStmtList statements);
Node *fl_block(FLowering *l, FStmtList statements);
void fl_find_labels(FLowering *l);
void fl_emit_label(FLowering *l, Symbol *label); /* Nothing for NULL. */
/* `depth` counts the loops from this one inwards that a directive governs. Returns the loop, and emits what must stand
 * before it. `done` gets the label to place after it, or NULL. */
Node *fl_loop(FLowering *l, const FStmt *statement, int depth, Symbol **done);
void fl_print(FLowering *l, const FStmt *statement);
void fl_stop(FLowering *l);

/* directives/, and host/host_code.c */
/* NULL after an error. */
Node *fl_directive_node(FLowering *l, const FStmt *statement);
Node *fl_new_directive(FLowering *l, DirectiveKind kind, size_t position);
void fl_drop_emptied_clauses(Directive *directive);
void fl_lower_operands(FLowering *l, const FStmt *statement, Directive *directive, const Map *written);
void fl_add_cached_section(FLowering *l, Clause *clause, const FExpr *written);
/* A shared scalar is the one element of an array, and a clause is about that array. */
Node *fl_whole_variable(Node *place);
/* The operand of a data clause. */
Node *fl_data_reference(FLowering *l, const FExpr *resolved);
/* Emits a compute construct, or a directive inside device code. */
void fl_device_directive(FLowering *l, const FStmt *statement);
void fl_routine_directive(FLowering *l, const FStmt *statement);
void fl_ensure_routine_directive(FLowering *l, FProcedure *procedure);
void fl_declare_directive(FLowering *l, const FStmt *statement);
/* Whether a declare directive names the variable. That of a module in another file is repeated in this one. */
bool fl_learn_declaration(FLowering *l, const FEntity *entity);
/* Emits what an allocate or deallocate statement does on the device. `whole` is the one-line if around it, or itself.
 */
void fl_follow_allocation(FLowering *l, const FStmt *statement, const FStmt *whole);
/* Emits an exit data directive. */
Node *fl_emit_removal(FLowering *l, Node *variable, size_t position);
void fl_host_code(FLowering *l);

/* scalar_code.c. NULL if the unit starts at most one region. */
Node *fl_scalar_code(FLowering *l);

#endif
