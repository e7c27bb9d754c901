/* The MAU's arithmetic in vector mode, bit for bit, from the host's IEEE operations.
 *
 * The machine's product is the exact one with a small part replaced, so it is exactly the sum of two numbers of the
 * host. Rounding the smaller parts of the whole sum to odd then makes the last rounding the only one (Boldo and
 * Melquiond).
 *
 * A quicker way is tried first for each L1B. It rounds the smaller parts to nearest, and gives up if that may have made
 * a tie, or if a number is near an end of the host's range. Singles have a still quicker way before that. */
#ifndef ACCC_SIMULATORS_MNCORE_ENGINE_FUSED_H
#define ACCC_SIMULATORS_MNCORE_ENGINE_FUSED_H

#include "simulators/mncore/assembly/statement.h"
#include "simulators/mncore/engine/rows.h"
#include "simulators/mncore/numbers.h"

/* The smaller parts come to less than two units of the sum's last place, so a tie needs no more fraction bits. */
enum { TIE_BITS = 3 };

/* x * y + z */
Row *fused_doubles(Rows *rows, Row *x, Row *y, Row *z, Multipliers multipliers, Rounding rounding);
Row *fused_singles(Rows *rows, Row *x, Row *y, Row *z, Rounding rounding);

/* x + z, rounded to nearest: the same as with y = 1, and faster. */
Row *added_doubles(Rows *rows, Row *x, Row *z);
Row *added_singles(Rows *rows, Row *x, Row *z);

/* The four products, which singles hold exactly. */
Bus multiplied_halves(Rows *rows, Row *x, Row *y);

#endif
