#include <stdint.h>

typedef uint16_t Element;
typedef int16_t Signed;
#define KERNELS alu_kernels_16

#include "simulators/mncore/engine/alu_template.h"
