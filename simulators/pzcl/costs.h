/* Tells the process's watcher what commands took (<pzcl/accc_extensions.h>). */
#ifndef ACCC_SIMULATORS_PZCL_COSTS_H
#define ACCC_SIMULATORS_PZCL_COSTS_H

#include "simulators/pzcl/objects.h"

#include "simulators/include/pzcl/accc_extensions.h"

pzcl_bool costs_watch(void (*watch)(const AcccPzclCost *cost));
bool costs_are_watched(void);

/* Adds the model's figures, if there are any, to a description of the command, and passes it on. */
void costs_tell(AcccPzclCost *description, const PezyCost *cost);

#endif
