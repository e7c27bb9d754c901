/* The standard input of accc-tune, which every run of the program gets. */
#ifndef ACCC_FRONTEND_TUNE_MEASURE_STANDARD_INPUT_H
#define ACCC_FRONTEND_TUNE_MEASURE_STANDARD_INPUT_H

#include "frontend/driver/driver.h"

/* A path from which each run can read it afresh, or NULL if runs get none. Nothing is taken from it, and its end is not
 * waited for: it may be the rest of the script that started accc-tune. */
const char *standard_input_keep(const Driver *driver);

#endif
