/* Rewrites preprocessed C kernels so that they tell the PEZY-SC machine what they do (<accc_sim/pezy_events.h>).
 *
 *     y[i] += a * x[i];   =>   load(&x[i]); load(&y[i]); use(); issue(1); store(&y[i]);   around the same statement
 *
 * The program stays the user's text, so a mistake in the model can cost cycles but cannot change a result. The model
 * is a graph of the values that an optimising compiler would compute (model/graph.h). docs/pzcl.md states its rules. */
#ifndef ACCC_BACKENDS_PEZY_INSTRUMENT_INSTRUMENT_H
#define ACCC_BACKENDS_PEZY_INSTRUMENT_INSTRUMENT_H

#include "xcodeml/support/buffer.h"
#include "xcodeml/tree.h"

typedef struct InstrumentOptions {
    StringList kernels; /* The names of the functions that the host can start. */
    bool contracts_fma;
} InstrumentOptions;

/* What the instrumenter cannot follow. */
typedef struct Obstacle {
    const char *reason; /* NULL if there is none. */
    Location loc;
} Obstacle;

/* Appends the new text to `timed`, and to `fast` one that only measures its stack and checks the accesses
 * that may lead to local memory. */
Obstacle instrument_unit(const Unit *unit, const InstrumentOptions *options, Buffer *timed, Buffer *fast);

#endif
