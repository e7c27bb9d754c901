// Stencils, reductions and transfers on a split template match a serial copy, while the share moves at random.
// ranks: 1 2 3 4
// targets: cuda
// env: ACCC_SIM=fast
#include "parts/moving_split.h"
