/* Device code, loaded from memory. Each load has its own copy of the code's variables. */
#ifndef ACCC_SIMULATORS_COMMON_PROGRAM_H
#define ACCC_SIMULATORS_COMMON_PROGRAM_H

#include "simulators/common/error.h"
#include "simulators/include/accc_sim/module.h"

#include <stddef.h>

typedef struct SimProgram {
    void *library;
    const AcccSimModule *module;
    AcccSimRange image;
} SimProgram;

/* `bytes` are a shared object that was built for `machine` (AcccSimModule.machine). */
bool sim_program_load(SimProgram *program, const char *machine, const void *bytes, size_t size, SimError *error);
void sim_program_unload(SimProgram *program);

/* Returns NULL if there is none of that name. */
const AcccSimKernel *sim_program_find_kernel(const SimProgram *program, const char *name);

#endif
