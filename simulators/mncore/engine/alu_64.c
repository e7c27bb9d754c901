#include <stdint.h>

typedef uint64_t Element;
typedef int64_t Signed;
#define KERNELS alu_kernels_64

#include "simulators/mncore/engine/alu_template.h"
