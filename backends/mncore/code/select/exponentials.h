/* Exponentials, logarithms and the functions that are made of them, for doubles. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SELECT_EXPONENTIALS_H
#define ACCC_BACKENDS_MNCORE_CODE_SELECT_EXPONENTIALS_H

#include "backends/mncore/code/select/pairs.h"

PeRef pe_exp(PeBuilder b, PeRef x);
PeRef pe_exp2(PeBuilder b, PeRef x);
PeRef pe_expm1(PeBuilder b, PeRef x);
PeRef pe_log(PeBuilder b, PeRef x);
PeRef pe_log2(PeBuilder b, PeRef x);
PeRef pe_log10(PeBuilder b, PeRef x);
PeRef pe_log1p(PeBuilder b, PeRef x);
PeRef pe_pow(PeBuilder b, PeRef x, PeRef y);
PeRef pe_cbrt(PeBuilder b, PeRef x);
PeRef pe_sinh(PeBuilder b, PeRef x);
PeRef pe_cosh(PeBuilder b, PeRef x);
PeRef pe_tanh(PeBuilder b, PeRef x);
PeRef pe_asinh(PeBuilder b, PeRef x);
PeRef pe_acosh(PeBuilder b, PeRef x);
PeRef pe_atanh(PeBuilder b, PeRef x);

PeRef pe_exp_of_pair(PeBuilder b, PePair x);
/* Of a positive, finite number, to about 64 bits. */
PePair pe_precise_log(PeBuilder b, PeRef x);

#endif
