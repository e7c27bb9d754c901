/* Where an address comes from. */
#ifndef ACCC_BACKENDS_PEZY_INSTRUMENT_MODEL_ORIGINS_H
#define ACCC_BACKENDS_PEZY_INSTRUMENT_MODEL_ORIGINS_H

#include "backends/pezy/instrument/model/graph.h"

/* Whether it is always an offset from a kernel's argument or from a variable, and so never one of local memory. The
 * graph must be complete. */
bool address_is_direct(Arena *arena, const Value *address);

#endif
