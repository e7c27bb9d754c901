// The same as moving_split.c on the other targets.
// ranks: 2
// targets: host opencl pezy
// env: ACCC_SIM=fast
#include "parts/moving_split.h"
