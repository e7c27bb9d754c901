/* Bounds on the integers and addresses of a loop nest, as code that runs just before it. */
#ifndef ACCC_TRANSLATOR_ANALYSIS_VALUE_RANGES_H
#define ACCC_TRANSLATOR_ANALYSIS_VALUE_RANGES_H

#include "translator/analysis/accesses.h"

/* Both ends are 64-bit and included, or NULL if nothing is known. For code that never runs they mean nothing. */
typedef struct Interval {
    IrExpr *low, *high;
} Interval;

typedef struct KnownInterval {
    IrExpr *value;
    const Scope *scope;
    Interval interval;
} KnownInterval;

typedef struct Forecast {
    IrBuilder b; /* Where the code goes. */
    Effects effects;
    const Scope *outside;
    AccessList accesses;
    int last_id; /* Later variables belong to rewritten copies of the nest. */
    bool reads_memory;
    LIST(KnownInterval) known;
} Forecast;

Forecast forecast_for(IrBuilder b, const Aliasing *aliasing, IrStmt *nest, const Scope *outside);

/* Whether the value is the same throughout the nest, and safe to compute before it. */
bool is_foreseeable(const Forecast *forecast, IrExpr *value);
/* Such a value as a 64-bit integer. */
IrExpr *foreseen(Forecast *forecast, IrExpr *value);
/* A variable for a value that is made of foreseen ones. */
IrExpr *kept(Forecast *forecast, IrExpr *value);

Interval interval_of(Forecast *forecast, IrExpr *integer, const Scope *scope);
Interval interval_sum(Forecast *forecast, Interval a, Interval b);
Interval interval_product(Forecast *forecast, Interval a, Interval b);
Interval interval_hull(Forecast *forecast, Interval a, Interval b);
/* The bytes that an access may touch, counted from its base. */
Interval bytes_of(Forecast *forecast, const Access *access);
/* A condition under which the integer has the value that it would have without wrapping around; or NULL. */
IrExpr *test_against_wrapping(Forecast *forecast, IrExpr *integer, const Scope *scope);

/* Whether it is + - * or a shift left by a constant, which keep their meaning modulo the width of their type. */
bool is_ring_operation(const IrExpr *integer);
/* Whether the outermost operation may give a result that the type does not hold, and is defined to wrap around. */
bool may_wrap(const IrExpr *integer);
/* For types of up to 32 bits. */
int64_t smallest_of(const IrType *type);
int64_t largest_of(const IrType *type);

#endif
