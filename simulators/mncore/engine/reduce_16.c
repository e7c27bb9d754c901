#include <stdint.h>

typedef uint16_t Element;
typedef int16_t Signed;
#define REDUCE_ELEMENTS reduce_elements_16

#include "simulators/mncore/engine/reduce_template.h"
