#include <stdint.h>

typedef uint32_t Element;
typedef int32_t Signed;
#define KERNELS alu_kernels_32

#include "simulators/mncore/engine/alu_template.h"
