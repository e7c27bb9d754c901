/* The memory that a piece of code touches, and how each address moves with the loop indices. This guides choices that
 * change only speed: it takes no account of overflow or of aliases. */
#ifndef ACCC_TRANSLATOR_ANALYSIS_STRIDES_H
#define ACCC_TRANSLATOR_ANALYSIS_STRIDES_H

#include "translator/analysis/temporaries.h"

/* A condition in the statement's own expression that must be `holds`. */
typedef struct TouchGuard {
    IrExpr *condition;
    bool holds;
    const struct TouchGuard *next; /* The one that is tested before it. */
} TouchGuard;

/* One load or store through a pointer. */
typedef struct Touch {
    IrExpr *place;    /* As the statement has it. */
    IrExpr *resolved; /* The same with its temporaries resolved. */
    IrExpr *base;     /* A pointer that is not a sum. */
    IrExpr *offset;   /* From `base`, in bytes. 64-bit and resolved. */
    IrStmt *statement;
    bool is_store;
    bool is_conditional; /* A condition or a jump in the block can skip it. A loop's trip count does not count. */
    IrStmtList loops;    /* Those of the block that are around it, outermost first. */
    const TouchGuard *guards;
} Touch;

typedef LIST(Touch) TouchList;

/* Only its address is filled in. It has no base if it is part of a variable. */
Touch touch_of_place(IrBuilder b, const Temporaries *temporaries, IrExpr *place);
/* What callees and atomics touch is left out. */
TouchList touches_in(IrBuilder b, const Temporaries *temporaries, const IrBlock *block);

/* How often it happens beside the others, at a guess. A store counts double. */
int64_t weight_of(const Touch *touch);

/* How much a resolved integer grows when the index grows by one, as a 64-bit value. NULL if it is not linear in it. */
IrExpr *growth_with(IrBuilder b, IrExpr *integer, const IrVar *index);

typedef enum Movement {
    MOVES_NOT,
    MOVES_TO_NEIGHBOUR, /* By a few elements at most, or by what is likely to be one. */
    MOVES_FAR,
    MOVES_ANYWHERE, /* Through another array, or not linearly. */
} Movement;

/* From one iteration of the dimension to the next. */
Movement movement_along(IrBuilder b, const Touch *touch, const IrDimension *dimension);

#endif
