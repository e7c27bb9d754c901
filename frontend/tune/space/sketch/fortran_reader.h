/* Sketches a Fortran file from its syntax, since the tree has no host statements. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_SKETCH_FORTRAN_READER_H
#define ACCC_FRONTEND_TUNE_SPACE_SKETCH_FORTRAN_READER_H

#include "frontend/fortran/semantics/semantics.h"
#include "frontend/tune/space/sketch/sketch.h"

typedef struct LabelUse {
    Step *step;
    int label;
} LabelUse;

/* A construct that an exit or a cycle can name. */
typedef struct OpenConstruct {
    const struct OpenConstruct *outer;
    const FStmt *statement;
    const Step *step;
} OpenConstruct;

typedef struct FortranReader {
    Sketch *sketch;
    Arena *arena;
    Map variables;      /* By entity. */
    Map procedures;     /* By program unit. */
    Map common_members; /* By block and name. */
    Map common_layouts; /* By block. */
    Procedure *procedure;
    FScope *scope;
    Step *step; /* The one whose expressions are being read. */
    const OpenConstruct *construct;
    LIST(LabelUse) labels, gotos;
    int subscript_depth;
} FortranReader;

/* fortran_steps.c. The sketch has its source, whose expansion is the file's text. */
void sketch_fortran(Sketch *sketch, const FFile *file);

/* fortran_values.c. Expressions are resolved. */
Variable *fortran_variable(FortranReader *reader, FEntity *entity);
/* What a name or a path of components stands for; NULL for any other expression. */
Variable *fortran_path(FortranReader *reader, const FExpr *expression);
const Formula *fortran_formula(FortranReader *reader, const FExpr *expression);
/* Whether it calls nothing and reads no array. */
bool fortran_is_repeatable(const FExpr *expression);

/* fortran_mentions.c. These take expressions as they were written, and add to the reader's step. */
/* Returns the resolved expression, or NULL. */
const FExpr *fortran_read_expression(FortranReader *reader, const FExpr *written, unsigned access);
void fortran_read_assignment(FortranReader *reader, const FStmt *statement);
void fortran_read_call(FortranReader *reader, const FStmt *statement);
void fortran_read_association(FortranReader *reader, Variable *name, const FExpr *written);
/* For a statement whose parts are not parsed: every name in its text that is a variable or a function of the file. */
void fortran_read_names(FortranReader *reader, const char *text, unsigned access);

#endif
