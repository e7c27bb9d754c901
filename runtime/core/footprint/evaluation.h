/* Works out a footprint's terms for one execution of its region. */
#ifndef ACCC_RUNTIME_CORE_FOOTPRINT_EVALUATION_H
#define ACCC_RUNTIME_CORE_FOOTPRINT_EVALUATION_H

#include "runtime/core/footprint/sources.h"
#include "runtime/core/footprint/values.h"

typedef struct TermState {
    Values values;
    unsigned long stamp; /* `values` is current if this is the evaluation's. */
    bool is_confined;    /* A counter that is kept from `least` to `most`. */
    Exact least, most;
} TermState;

typedef struct Evaluation {
    const AcccTerm *terms;
    int term_count;
    TermState *states;
    unsigned long stamp;
    Sources *sources;
    /* Memory is read even where that takes a pass over an array or a wait for the device. */
    bool is_thorough;
} Evaluation;

Values evaluate(Evaluation *evaluation, int term);

/* After a change of a counter's confinement, or of `is_thorough`. */
void forget_values(Evaluation *evaluation);

/* Whether it is a counter that has been evaluated since then. */
bool is_current_counter(const Evaluation *evaluation, int term);

/* The distance between the values of a counter, or 1 while they are not known. */
Exact counter_stride(Evaluation *evaluation, int counter);

#endif
