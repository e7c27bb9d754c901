/* The MAU's arithmetic in vector mode, bit for bit, from the host's IEEE operations.
 *
 * The machine's product is the exact one with a small part replaced, so it is exactly the sum of two numbers of the
 * host. Rounding the smaller parts of the whole sum to odd then makes the last rounding the only one (Boldo and
 * Melquiond). This holds while nothing leaves the host's range. An L1B with a number that is too large or too small
 * is done again in a slower way. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_FUSED_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_FUSED_H

#include "simulators/mncore/assembly/statement.h"
#include "simulators/mncore/engine/rows.h"
#include "simulators/mncore/numbers.h"

/* x * y + z */
Row *fused_doubles(Rows *rows, Row *x, Row *y, Row *z, Multipliers multipliers, Rounding rounding);
Row *fused_singles(Rows *rows, Row *x, Row *y, Row *z, Rounding rounding);

/* x + z, rounded to nearest: the same as with y = 1, and faster. */
Row *added_doubles(Rows *rows, Row *x, Row *z);
Row *added_singles(Rows *rows, Row *x, Row *z);

#endif
