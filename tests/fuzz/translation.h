/* What the driver does with a tree, short of printing device code and running other programs. */
#ifndef ACCC_TESTS_FUZZ_TRANSLATION_H
#define ACCC_TESTS_FUZZ_TRANSLATION_H

#include "frontend/c/c_frontend.h"

/* `unit` may be NULL. */
void fuzz_translate(Unit *unit);

/* From the text, through the XcalableMP stage if it `has_xmp`. */
void fuzz_translate_c(Diagnostics *diagnostics, CSource source, bool has_xmp);

#endif
