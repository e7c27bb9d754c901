/* The machine's memories and arithmetic. Statements have passed every check, and each is complete on return. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_ENGINE_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_ENGINE_H

#include "simulators/mncore/assembly/fault.h"
#include "simulators/mncore/assembly/statement.h"

#include <stdio.h>

typedef struct Engine Engine;

/* Returns NULL without memory. `shape` must outlive the engine. */
Engine *engine_open(const Shape *shape);
void engine_close(Engine *engine);

/* Needs the default floating-point environment. Fails, and changes nothing, if the data leave the result undefined. */
bool engine_step(Engine *engine, const Step *step, Fault *fault);

/* These fail only when the host has no memory for a new page of DRAM. */
bool engine_move(Engine *engine, const Move *move);
bool engine_set(Engine *engine, const Debug *debug);

void engine_dump(Engine *engine, const Debug *debug, FILE *out);

/* That of group 0. */
uint64_t *engine_host_pdm(Engine *engine);

#endif
