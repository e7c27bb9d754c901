/* Which places of a region may share memory, as far as the language tells without looking at subscripts. */
#ifndef ACCC_TRANSLATOR_ANALYSIS_ALIASING_H
#define ACCC_TRANSLATOR_ANALYSIS_ALIASING_H

#include "translator/analysis/usage.h"

typedef struct Aliasing {
    Arena *arena;
    bool trusts_types; /* An object is reached only as its own type, or as bytes. */
    /* A store to an element of an array is taken to leave an integer member of a struct unchanged. */
    bool trusts_members;
} Aliasing;

/* For a whole region or kernel. Marks the variables whose address it takes. */
Aliasing aliasing_of(const Usage *whole, bool trusts_types);

/* What a place is part of: a variable, or else whatever a pointer that is not a sum points into. */
typedef struct Base {
    IrVar *object;
    IrExpr *pointer;
} Base;

Base base_of(IrExpr *place);
bool is_same_base(Base a, Base b);
/* Whether a pointer may lead to the variable. */
bool is_reachable(const IrVar *variable);
/* Whether the places may share memory, for any values of their subscripts. */
bool may_overlap(const Aliasing *aliasing, IrExpr *a, IrExpr *b);

/* What a statement may change. */
typedef struct Effects {
    const Aliasing *aliasing;
    IrStmt *statement;
    Usage usage;
    IrExprList stores; /* Those that a pointer may lead to. */
    bool has_call;
    bool stores_anywhere; /* In a call. */
} Effects;

Effects effects_of(const Aliasing *aliasing, IrStmt *statement);
/* Whether the expression has one value before, in and after the statement. */
bool is_unchanged_by(const Effects *effects, IrExpr *value);

/* The same for all the bounds of a loop. */
bool has_steady_bounds(const Effects *effects, const IrLoop *loop);

#endif
