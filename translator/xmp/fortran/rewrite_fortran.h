/* The XcalableMP stage for Fortran. */
#ifndef ACCC_TRANSLATOR_XMP_FORTRAN_REWRITE_FORTRAN_H
#define ACCC_TRANSLATOR_XMP_FORTRAN_REWRITE_FORTRAN_H

#include "xcodeml/support/buffer.h"
#include "xcodeml/xmp_outline.h"

/* Appends the unit's text with the directives translated, under line markers, or nothing if it needs no change. Returns
 * false after an error. */
bool xmp_rewrite_fortran(const XmpOutline *outline, Buffer *out);

#endif
