/* From the tree to the loop form. */
#ifndef ACCC_TRANSLATOR_LOWER_LOWER_H
#define ACCC_TRANSLATOR_LOWER_LOWER_H

#include "translator/translation.h"

/* Fills the module with the unit's regions and the routines that they call, and checks its other routines. */
void lower_unit(Translation *translation, const AccUnit *acc);

#endif
