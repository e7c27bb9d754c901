/* MN-Core's clauses on data directives, sorted by array. */
#ifndef ACCC_TRANSLATOR_ACC_LAYOUTS_H
#define ACCC_TRANSLATOR_ACC_LAYOUTS_H

#include "translator/acc/outline.h"
#include "xcodeml/array_layout.h"

/* Reports what is wrong with them, which is the same for every target. */
ArrayLayoutList find_layouts(const Outline *outline, const Construct *construct);

#endif
