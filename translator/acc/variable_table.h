/* Describes the data of each region, so that the runtime can compare it and name an element of it. */
#ifndef ACCC_TRANSLATOR_ACC_VARIABLE_TABLE_H
#define ACCC_TRANSLATOR_ACC_VARIABLE_TABLE_H

#include "translator/acc/acc_unit.h"
#include "xcodeml/support/buffer.h"

/* The bytes that accc_variables_abi.h lays out. `others` are the files whose routines the regions may call. */
Buffer variable_table(const AccUnit *acc, const AccUnit *const *others, int other_count);

#endif
