/* The test at run time under which a rewritten loop nest is right. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_PARALLEL_GUARD_H
#define ACCC_TRANSLATOR_OPTIMIZE_PARALLEL_GUARD_H

#include "translator/analysis/value_ranges.h"

/* The addresses that the nest may touch through one base. */
typedef struct Extent {
    Base base;
    Interval bytes; /* From the base, where its subscripts tell. */
    IrExpr *origin; /* The address of the base. */
    Interval addresses;
    bool is_written;
    bool is_table; /* It stands for the rows that the pointers at these addresses lead to, and `bytes` is within a row.
                    */
} Extent;

/* A condition on subscripts, or else two extents that must not overlap. */
typedef struct Requirement {
    IrExpr *condition;
    bool is_on_shapes; /* The condition is that two arrays have the same extent. */
    const Extent *first, *second;
    bool may_be_equal; /* They may overlap if their bases are the same. */
    bool is_on_rows;   /* One or both are tables. */
} Requirement;

typedef struct Guard {
    Forecast forecast;
    bool is_in_launcher; /* Then it can ask the runtime where data lies. */
    LIST(Extent *) extents;
    LIST(Requirement) requirements; /* A rewrite that is given up cuts this back. */
} Guard;

const Extent *extent_of(Guard *guard, Base base);
void require_condition(Guard *guard, IrExpr *condition, bool is_on_shapes);
/* Returns false if that cannot be tested. */
bool require_apart(Guard *guard, Base a, Base b, bool may_be_equal);

/* Whether the base is loaded from an array of pointers that the nest does not change, and the launcher can read. */
bool is_row(const Guard *guard, Base base);
/* One or both are such rows. All the rows of their tables have to lie apart, too. */
bool require_rows_apart(Guard *guard, Base a, Base b);

/* Appends the code that the test and `user` need, and returns the test. */
IrExpr *emit_guard(IrBuilder b, Guard *guard, IrStmt *user);
/* What is tested, for -Minfo. */
const char *describe_guard(const Guard *guard);

#endif
