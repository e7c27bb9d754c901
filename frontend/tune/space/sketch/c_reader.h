/* Sketches a C file from its tree. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_SKETCH_C_READER_H
#define ACCC_FRONTEND_TUNE_SPACE_SKETCH_C_READER_H

#include "frontend/tune/space/sketch/sketch.h"
#include "xcodeml/tree.h"

/* The declarations in sight, the latest first. */
typedef struct CScope {
    const struct CScope *outer;
    const Symbol *symbol;
} CScope;

typedef struct CReader {
    Sketch *sketch;
    Arena *arena;
    const Unit *unit;
    Map variables, procedures, labels; /* By symbol. */
    Procedure *procedure;
    const CScope *scope;
    Step *step; /* The one whose expressions are being read. */
    const Step *loop, *breakable, *selection;
    LIST(const Node *) gotos;
    StepList goto_steps;
    int subscript_depth, condition_depth;
} CReader;

/* c_steps.c. The sketch has its source. */
void sketch_c(Sketch *sketch, const Unit *unit);

/* c_values.c */
Variable *c_variable(CReader *reader, const Symbol *symbol);
/* A pointer with no name, for a value of that type. */
Variable *c_unnamed_pointer(CReader *reader, const Type *type);
/* What a name or a path of members stands for; NULL for any other expression. */
Variable *c_path(CReader *reader, const Node *node);
const Formula *c_formula(CReader *reader, const Node *node);
/* The user's text for an expression that changes nothing and reads no array; else NULL. */
const char *c_repeatable_text(const CReader *reader, const Node *node);
Counting c_counting(CReader *reader, const Node *loop);

/* c_mentions.c. These add to the reader's step. */
void c_read_expression(CReader *reader, const Node *node);
/* A NULL value leaves it undefined. */
void c_read_initialisation(CReader *reader, Variable *target, const Node *value);

#endif
