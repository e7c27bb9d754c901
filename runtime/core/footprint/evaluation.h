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
    unsigned long first_stamp; /* Values that depend on no counter are current from this one on. */
    Sources *sources;
    /* Memory is read even where that takes a pass over an array or a wait for the device. */
    bool is_thorough;
} Evaluation;

Values evaluate(Evaluation *evaluation, int term);

void confine_counter(Evaluation *evaluation, int counter, Exact least, Exact most);
void restore_counter(Evaluation *evaluation, int counter, TermState state);

/* Starts afresh with what depends on the counters. */
void forget_values(Evaluation *evaluation);
/* And with all else. */
void forget_constants(Evaluation *evaluation);

/* Whether it is a counter that has been evaluated since values were last forgotten. */
bool is_current_counter(const Evaluation *evaluation, int term);

/* The distance between the values of a counter, or 1 while they are not known. */
Exact counter_stride(Evaluation *evaluation, int counter);

#endif
