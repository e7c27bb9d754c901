/* The passes for targets whose gangs are threads of a processor, in the order that they run. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_PROCESSORS_PASSES_H
#define ACCC_TRANSLATOR_OPTIMIZE_PROCESSORS_PASSES_H

#include "translator/translation.h"

void choose_grain(Translation *translation, IrFunction *function);
void jam_inner_loops(Translation *translation, IrFunction *kernel);
void cut_into_strips(Translation *translation, IrFunction *kernel);
void compare_extremes(Translation *translation, IrFunction *kernel);
void widen_vectors(Translation *translation, IrFunction *kernel);

#endif
