/* Every load and store in a piece of code, with the loops and conditions that it runs under. */
#ifndef ACCC_TRANSLATOR_ANALYSIS_ACCESSES_H
#define ACCC_TRANSLATOR_ANALYSIS_ACCESSES_H

#include "translator/analysis/aliasing.h"

/* One loop dimension or one condition. With neither, it stands for a way round the code that nothing is known of. */
typedef struct Scope {
    const struct Scope *outer;
    const IrDimension *dimension;
    IrExpr *condition;
    bool holds; /* What the condition came out as. */
} Scope;

typedef struct Access {
    IrExpr *place; /* NULL for a call, which may touch any memory. */
    Base base;
    IrStmt *statement;
    const Scope *scope;
    bool is_store;
} Access;

typedef LIST(Access *) AccessList;

const Scope *nested_scope(Arena *arena, Scope scope);
/* The scope of the body of a loop with dimensions. */
const Scope *scope_in_loop(Arena *arena, const Scope *outer, const IrLoop *loop);

/* NULL if the variable is the index of no loop around. */
const Scope *scope_of_index(const Scope *scope, const IrVar *variable);

/* In the order of execution. Variables that cannot change are left out. */
AccessList accesses_in_block(Arena *arena, const IrBlock *block, const Scope *scope);
AccessList accesses_in_statement(Arena *arena, IrStmt *statement, const Scope *scope);

/* One step from a base towards a place: `index` times `size` bytes. */
typedef enum StepKind { STEP_ROW, STEP_OFFSET, STEP_ELEMENT, STEP_FIELD } StepKind;

typedef struct Step {
    StepKind kind;
    IrExpr *index;
    int64_t size;
    IrExpr *node;
} Step;

typedef struct Path {
    LIST(Step) steps;
    /* It is rows, then offsets, then elements and fields, as subscripts give them; so each stays within its bounds. */
    bool is_plain;
} Path;

Path path_to(IrBuilder b, IrExpr *place);
/* The subscript of a row step, which its index has multiplied by the row's size; or NULL. */
IrExpr *row_number(IrBuilder b, Step step);

/* As the user wrote it, or else the name of its base. */
const char *title_of(Arena *arena, const Access *access);
const char *title_of_base(Arena *arena, Base base);

#endif
