/* The places that one statement's own expressions load from and store to. */
#ifndef ACCC_TRANSLATOR_ANALYSIS_PLACES_H
#define ACCC_TRANSLATOR_ANALYSIS_PLACES_H

#include "translator/ir/walk.h"

/* `conditions` is the caller's record of what must hold for a place to be reached. */
typedef struct PlaceVisitor {
    void (*visit)(void *state, const void *conditions, IrExpr *place, bool is_store);
    /* Returns the record for an operand that is evaluated only if `condition` comes out as `holds`. */
    const void *(*narrow)(void *state, const void *conditions, IrExpr *condition, bool holds);
    void *state;
    const void *conditions;
} PlaceVisitor;

/* In the order of execution. */
void visit_places(IrStmt *statement, PlaceVisitor visitor);

#endif
