/* Warnings of races and overruns that happen whenever the code runs. What merely may happen is left to
 * -fsanitize=acc. */
#ifndef ACCC_TRANSLATOR_MISTAKES_MISTAKES_H
#define ACCC_TRANSLATOR_MISTAKES_MISTAKES_H

#include "translator/acc/acc_unit.h"

void warn_of_races(const AccUnit *acc);
void warn_of_partial_results(const AccUnit *acc);
void warn_of_overruns(const AccUnit *acc);

#endif
