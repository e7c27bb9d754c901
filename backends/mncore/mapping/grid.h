/* Lays the nest over the machine: "an iteration runs where its stored element lives". */
#ifndef ACCC_BACKENDS_MNCORE_MAPPING_GRID_H
#define ACCC_BACKENDS_MNCORE_MAPPING_GRID_H

#include "backends/mncore/mapping/state.h"

/* Sets all of the launch's grid but its origin. */
void choose_grid(Launch *launch);

#endif
