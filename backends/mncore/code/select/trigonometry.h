/* The circular functions and their inverses, for doubles. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SELECT_TRIGONOMETRY_H
#define ACCC_BACKENDS_MNCORE_CODE_SELECT_TRIGONOMETRY_H

#include "backends/mncore/code/select/builder.h"

/* These three give a NaN from 2^45 on. */
PeRef pe_sin(PeBuilder b, PeRef x);
PeRef pe_cos(PeBuilder b, PeRef x);
PeRef pe_tan(PeBuilder b, PeRef x);

PeRef pe_asin(PeBuilder b, PeRef x);
PeRef pe_acos(PeBuilder b, PeRef x);
PeRef pe_atan(PeBuilder b, PeRef x);
PeRef pe_atan2(PeBuilder b, PeRef y, PeRef x);

#endif
