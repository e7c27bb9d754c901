/* The XcalableMP stage, which turns a source into one that has only OpenACC directives, if any. */
#ifndef ACCC_FRONTEND_DRIVER_XMP_H
#define ACCC_FRONTEND_DRIVER_XMP_H

#include "frontend/c/c_frontend.h"
#include "frontend/driver/driver.h"
#include "frontend/fortran/fortran_frontend.h"

/* If the source has anything to translate, it gets the new text, and `unit` becomes one that has that text and no tree.
 * Otherwise `unit` becomes NULL. Returns false after an error. */
bool translate_xmp_in_c(const Driver *driver, CSource *source, Unit **unit);
bool translate_xmp_in_fortran(const Driver *driver, FortranSource *source, Unit **unit);

#endif
