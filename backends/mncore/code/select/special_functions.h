/* The error and gamma functions, for doubles. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SELECT_SPECIAL_FUNCTIONS_H
#define ACCC_BACKENDS_MNCORE_CODE_SELECT_SPECIAL_FUNCTIONS_H

#include "backends/mncore/code/select/builder.h"

PeRef pe_erf(PeBuilder b, PeRef x);
PeRef pe_erfc(PeBuilder b, PeRef x);
PeRef pe_lgamma(PeBuilder b, PeRef x);
PeRef pe_tgamma(PeBuilder b, PeRef x);

#endif
