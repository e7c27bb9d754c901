/* Decides which values the machine computes, in what order, and where it must wait for its loads. */
#ifndef ACCC_BACKENDS_PEZY_INSTRUMENT_MODEL_SCHEDULE_H
#define ACCC_BACKENDS_PEZY_INSTRUMENT_MODEL_SCHEDULE_H

#include "backends/pezy/instrument/model/graph.h"

/* Marks the live values, and fills the points. */
void schedule_graph(Graph *graph);

#endif
