/* Which functions and file-scope variables device code can reach, in this file and beyond it. */
#ifndef ACCC_TRANSLATOR_ACC_REACH_H
#define ACCC_TRANSLATOR_ACC_REACH_H

#include "translator/acc/acc_unit.h"

/* Fills in the routines, device functions, globals, imports and exports. */
void find_device_code(AccUnit *acc);

/* The function that a routine directive names. NULL for other directives. */
Symbol *routine_function(const Directive *directive);

bool routine_is_bound(const Routine *routine);

/* The function that the operand of a bind clause names, or NULL if this file does not know it. */
Symbol *bind_target(const AccUnit *acc, const Operand *operand);

#endif
