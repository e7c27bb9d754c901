/* The XcalableMP stage for C: from a file's outline to its text with the directives translated. */
#ifndef ACCC_TRANSLATOR_XMP_C_REWRITE_C_H
#define ACCC_TRANSLATOR_XMP_C_REWRITE_C_H

#include "xcodeml/support/buffer.h"
#include "xcodeml/xmp_outline.h"

/* Whether there is anything to translate. */
bool xmp_is_in_c(const XmpOutline *outline);

/* `abi` is the text of the runtime's headers. Returns false after an error. */
bool xmp_rewrite_c(XmpOutline *outline, const char *abi, Buffer *out);

#endif
