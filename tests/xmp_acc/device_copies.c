// Data clauses, regions and every acc clause act on the device's copies of distributed arrays, and only on those.
// ranks: 1 2 3 4
// targets: cuda
#include "parts/device_copies.h"
