#include <stdint.h>

typedef uint32_t Element;
typedef int32_t Signed;
#define REAL float
#define REDUCE_ELEMENTS reduce_elements_32

#include "simulators/mncore/engine/reduce_template.h"
