/* The reads in a piece of code, as seen from a point before it where a gang could load them all: each address in terms
 * of what is uniform there and of loop counters, and the loops and conditions that lead to it. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_STAGING_SURVEY_H
#define ACCC_TRANSLATOR_OPTIMIZE_STAGING_SURVEY_H

#include "translator/analysis/aliasing.h"
#include "translator/analysis/strides.h"
#include "translator/optimize/staging/bounds.h"
#include "translator/optimize/staging/tiling.h"

/* The last step on the way to a statement. One with neither a counter nor a condition may or may not be taken. */
typedef struct Route {
    const struct Route *outer;
    Counter *counter;
    IrExpr *condition; /* It is `holds`. */
    bool holds;
} Route;

/* A read, or the first element of a section. */
typedef struct Site {
    Touch touch;
    Expanded offset; /* In bytes from the touch's base. */
    const Route *route;
} Site;

typedef LIST(Site *) SiteList;

/* What holds for a whole kernel. */
typedef struct KernelFacts {
    Temporaries temporaries;
    Aliasing aliasing;
    Effects effects;
} KernelFacts;

typedef struct Survey {
    IrBuilder b;
    const KernelFacts *kernel;
    Usage usage;
    IrStmtList common_loops; /* The loops in the code that all threads run in step, whose indices are uniform. */
    Map indices;             /* A loop's index to its value in terms of counters. */
    Map counters;            /* By the variable of their position. */
    Map routes;              /* By statement. */
    SiteList reads;
} Survey;

KernelFacts *facts_of_kernel(Translation *translation, const IrFunction *kernel);

/* With a tiling, the block is the body of its loop. */
Survey *survey_of(IrBuilder b, const KernelFacts *kernel, const IrBlock *block, const Tiling *tiling_or_null,
                  IrStmtList common_loops);

/* In terms of counters, and without temporaries. */
IrExpr *surveyed_value(const Survey *survey, IrExpr *value);
/* The site of a place, had the statement read it. NULL if its address rests on memory that may change. */
Site *site_at(const Survey *survey, IrStmt *statement, IrExpr *place);
/* The other way: what computes a surveyed value inside its loops. */
IrExpr *value_in_loops(const Survey *survey, IrExpr *surveyed);

/* Whether a surveyed value can be computed before the code, and is the same throughout it and for all threads. */
bool is_uniform(const Survey *survey, const IrExpr *value);

/* Gives it a position. */
Counter *add_counter(Survey *survey, Counter model);
const Route *route_through(IrBuilder b, Route step);
/* Outermost first. */
CounterList counters_on(IrBuilder b, const Route *route);
/* Splits *p into its uniform part, which it keeps, and the rest, which must be uniform multiples of counters.
 * `multiples` gets one for each counter. */
bool take_counters(const Survey *survey, Expanded *p, CounterList counters, ExpandedList *multiples);

#endif
