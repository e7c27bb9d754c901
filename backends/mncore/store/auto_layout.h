/* The layout of a grid for which the program gives no clauses. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_AUTO_LAYOUT_H
#define ACCC_BACKENDS_MNCORE_STORE_AUTO_LAYOUT_H

#include "backends/mncore/store/layout.h"

/* Sets the units of a layout that has its extents. */
void mn_choose_units(int pe_count, MnLayout *layout);

#endif
