/* Edits go by the compiler's line numbers, so those must be the file's own. A file that renumbers its lines, as
 * generated ones do, is therefore read from a copy in which those directives are blank. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_TEXT_STAND_IN_H
#define ACCC_FRONTEND_TUNE_SPACE_TEXT_STAND_IN_H

#include "frontend/driver/driver.h"
#include "frontend/tune/space/text/listing.h"

/* What to give the preprocessor. */
typedef struct StandIn {
    const Driver *driver;
    const Input *input, *original;
} StandIn;

/* Any other file stands for itself. Returns false after reporting an error. */
bool stand_in_make(const Driver *driver, const Input *input, const Listing *file, StandIn *stand_in);

/* The preprocessor's text, with the original's name in its markers. */
Buffer stand_in_restore_name(const StandIn *stand_in, const char *text, size_t length);

#endif
