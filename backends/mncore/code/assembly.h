/* Writes a timetable as assembly. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_ASSEMBLY_H
#define ACCC_BACKENDS_MNCORE_CODE_ASSEMBLY_H

#include "backends/mncore/code/code.h"
#include "backends/mncore/code/schedule/timetable.h"

/* The code is in `arena`, and refers to nothing else. */
const MnCode *pe_assemble(Arena *arena, Arena *scratch, const PeGraph *graph, const PeTimetable *table);

#endif
