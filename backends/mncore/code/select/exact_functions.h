/* The functions of math.h that round nothing. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SELECT_EXACT_FUNCTIONS_H
#define ACCC_BACKENDS_MNCORE_CODE_SELECT_EXACT_FUNCTIONS_H

#include "backends/mncore/code/select/builder.h"

/* In either format. */
PeRef pe_floor(PeBuilder b, PeRef x);
PeRef pe_ceil(PeBuilder b, PeRef x);
PeRef pe_trunc(PeBuilder b, PeRef x);
PeRef pe_round(PeBuilder b, PeRef x);
PeRef pe_rint(PeBuilder b, PeRef x);
PeRef pe_copysign(PeBuilder b, PeRef x, PeRef y);
PeRef pe_nextafter(PeBuilder b, PeRef x, PeRef y);

/* Of doubles. */
PeRef pe_ilogb(PeBuilder b, PeRef x);
PeRef pe_logb(PeBuilder b, PeRef x);
PeRef pe_ldexp(PeBuilder b, PeRef x, PeRef integer);
PeRef pe_fmod(PeBuilder b, PeRef x, PeRef y);
PeRef pe_remainder(PeBuilder b, PeRef x, PeRef y);

/* x times 2 to that power, for a result that is sure to be normal. Only the integer's low 12 bits count. */
PeRef pe_add_to_exponent(PeBuilder b, PeRef x, PeRef integer);

#endif
