/* Decides systems of linear integer constraints, with isl. Its effort is capped for each system and for all since
 * `effort` was 0, by counts and not by a clock, so that a file always compiles to the same code. */
#ifndef ACCC_TRANSLATOR_ANALYSIS_SOLVER_H
#define ACCC_TRANSLATOR_ANALYSIS_SOLVER_H

#include "translator/analysis/polynomial.h"
#include "xcodeml/support/map.h"

typedef struct Solver {
    Arena *arena;
    struct isl_ctx *context; /* Made when it is first needed. */
    Map *answers;            /* By the text of the system. */
    int effort;
} Solver;

typedef LIST(int) AtomList;

/* Each fact is a formula in isl's syntax over the atoms x0, x1 and so on. */
typedef struct System {
    int atom_count;
    AtomList parameters; /* The atoms whose values can be tested at run time. */
    StringList facts;
    /* With parameters: what holds in a run of a realistic size. A test that no such run passes is not offered. */
    StringList typical_facts;
} System;

typedef enum Outcome { OUTCOME_NEVER, OUTCOME_TESTABLE, OUTCOME_POSSIBLE, OUTCOME_TOO_HARD } Outcome;

/* form >= 0, or form == 0 */
typedef struct Constraint {
    Polynomial form;
    bool is_equation;
} Constraint;

typedef LIST(Constraint) Conjunction;

typedef struct Answer {
    Outcome outcome;
    LIST(Conjunction) cases; /* If testable: there is no solution unless the parameters meet one of these. */
} Answer;

Answer solve(Solver *solver, const System *system);
/* Whether each solution of `needed` agrees in the `compared` atoms with a solution of one of the `offers`. All have
 * the same atoms. False if that is too hard to tell. */
bool is_covered(Solver *solver, const System *needed, const System *offers, int offer_count, AtomList compared);
void solver_free(Solver *solver);

#endif
