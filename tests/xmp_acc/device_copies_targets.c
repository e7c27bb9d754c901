// The same as device_copies.c on the other targets.
// ranks: 2
// targets: host opencl pezy
// env: ACCC_SIM=fast
#include "parts/device_copies.h"
