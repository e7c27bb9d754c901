/* The MAU's arithmetic in vector mode, bit for bit, from the host's IEEE operations. */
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
