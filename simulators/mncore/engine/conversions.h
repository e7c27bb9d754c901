/* Changes of sign and precision, at the inputs and outputs of the units. `bits` is the width of the given elements. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_CONVERSIONS_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_CONVERSIONS_H

#include "simulators/mncore/engine/rows.h"

Bus bus_negated(Rows *rows, Bus bus, int bits, int long_words);

/* One long word becomes two, and two become one. */
Bus bus_widened(Rows *rows, Row *row, int bits);
Row *bus_narrowed(Rows *rows, Bus bus, int bits);

#endif
