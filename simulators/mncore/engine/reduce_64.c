#include <stdint.h>

typedef uint64_t Element;
typedef int64_t Signed;
#define REAL double
#define REDUCE_ELEMENTS reduce_elements_64

#include "simulators/mncore/engine/reduce_template.h"
