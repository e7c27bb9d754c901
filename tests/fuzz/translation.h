/* What the driver does with a tree, short of printing device code and running other programs. */
#ifndef ACCC_TESTS_FUZZ_TRANSLATION_H
#define ACCC_TESTS_FUZZ_TRANSLATION_H

#include "xcodeml/tree.h"

/* `unit` may be NULL. */
void fuzz_translate(Unit *unit);

#endif
