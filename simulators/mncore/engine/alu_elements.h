/* The ALU's operations on elements, by width and opcode. A kernel's context is the expression, and its inputs are x
 * and y. Its outputs are the results and, unless the second is NULL, the flags. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_ALU_ELEMENTS_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_ALU_ELEMENTS_H

#include "simulators/mncore/assembly/statement.h"
#include "simulators/mncore/engine/rows.h"

extern Kernel *const alu_kernels_16[LANE_OPCODE_COUNT];
extern Kernel *const alu_kernels_32[LANE_OPCODE_COUNT];
extern Kernel *const alu_kernels_64[LANE_OPCODE_COUNT];

#endif
