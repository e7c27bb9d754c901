/* The passes that shape a kernel's loops for the threads that will run them, in the order that they run. */
#ifndef ACCC_TRANSLATOR_OPTIMIZE_MAPPING_PASSES_H
#define ACCC_TRANSLATOR_OPTIMIZE_MAPPING_PASSES_H

#include "translator/translation.h"

void separate_nests(Translation *translation);
void override_hints(Translation *translation, IrFunction *kernel);
void collapse_loops(Translation *translation, IrFunction *kernel);
void interchange_loops(Translation *translation, IrFunction *kernel);
void spread_inner_loops(Translation *translation);
void hoist_guards(Translation *translation, IrFunction *kernel);
void walk_outer_dimensions(Translation *translation, IrFunction *kernel);
void join_points(Translation *translation, IrFunction *kernel);
void align_rows(Translation *translation, IrFunction *kernel);
void factor_addresses(Translation *translation, IrFunction *kernel);

/* Joins a loop and the one inside it although they name levels, which the result has all of. */
bool collapse_with_levels(Translation *translation, IrStmt *outer);

#endif
