/* From an input file to its tree. */
#ifndef ACCC_FRONTEND_DRIVER_LOAD_H
#define ACCC_FRONTEND_DRIVER_LOAD_H

#include "frontend/driver/driver.h"
#include "xcodeml/tree.h"

/* Returns NULL after an error. */
Unit *load_unit(const Driver *driver, const Input *input);

/* The same, except that `unit` becomes NULL, with nothing reported, if the host compiler can take the file as it is.
 * Returns false after an error. */
bool load_unit_to_translate(const Driver *driver, const Input *input, Unit **unit);

/* A file that the host compiler is to take as it is, and whose directives it would drop, is an error. */
bool check_foreign_source(const Driver *driver, const Input *input);

#endif
