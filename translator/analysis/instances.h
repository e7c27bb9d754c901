/* What is known of the integers at two points of one run of a piece of code, as linear constraints. Whatever cannot be
 * said exactly is said more weakly, so each real pair of points is a solution. */
#ifndef ACCC_TRANSLATOR_ANALYSIS_INSTANCES_H
#define ACCC_TRANSLATOR_ANALYSIS_INSTANCES_H

#include "translator/analysis/solver.h"
#include "translator/analysis/value_ranges.h"

/* The piece of code. */
typedef struct Stretch {
    IrBuilder b;
    Solver *solver;
    Effects effects;
    const Scope *outside; /* Only what holds throughout. */
    Forecast *forecast;   /* Of a nest around it, before which values can be tested; or NULL. */
    bool compares_rows;   /* The bases are loaded from one table, whose rows are known to lie apart. */
} Stretch;

typedef enum Side { FIRST_SIDE, SECOND_SIDE, BOTH_SIDES } Side;

typedef struct Point {
    Side side;
    const Scope *scope;
} Point;

typedef struct Atom {
    const char *key;
    bool is_shared;     /* It has one value throughout the stretch. */
    bool is_computable; /* Before the nest, from `value` or else from `definition`. */
    bool is_parameter;
    bool is_foreseen; /* Its value is code of the forecast already. */
    IrExpr *value;
    Polynomial definition;
    const Scope *loop; /* If it counts the iterations of one, from 0. */
    Polynomial index;  /* Of that loop. */
} Atom;

typedef struct Instances {
    const Stretch *stretch;
    Arena *arena;
    LIST(Atom) atoms;
    System system;
    IrExprList assumptions; /* The facts hold only if these do before the nest. */
    bool bounds_products;   /* Products get bounds from the ranges of their factors. */
    bool is_coarse;         /* Less is said of products, which makes for fewer cases. */
    bool is_stating_goal;   /* New facts are not typical. */
    bool has_wrapping, has_unrelated_strides;
    bool is_inexact; /* Some solutions are no real points. */
} Instances;

Polynomial value_at(Instances *instances, IrExpr *integer, Point point);
/* The number of the iteration of a loop around the point, from 0. */
Polynomial position_at(Instances *instances, const IrDimension *dimension, Point point);
/* States that the point is reached. Returns whether there are conditions on the way. */
bool state_reached(Instances *instances, Point point, bool with_conditions);
/* The same number with each product replaced by an atom, as a formula has it. */
const char *linear_text(Instances *instances, Polynomial value);
void state_fact(Instances *instances, const char *format, ...) __attribute__((format(printf, 2, 3)));
void state_typical(Instances *instances, const char *format, ...) __attribute__((format(printf, 2, 3)));
int new_atom(Instances *instances, Atom atom);
/* The atom with this key, or -1. */
int find_atom(const Instances *instances, const char *key);
bool is_shared_value(const Instances *instances, Polynomial value);
bool is_computable_value(const Instances *instances, Polynomial value);

/* Completes the system. */
const System *system_of(Instances *instances);
/* The code for a value that is made of computable atoms. */
IrExpr *computed_value(const Instances *instances, Polynomial value);

#endif
