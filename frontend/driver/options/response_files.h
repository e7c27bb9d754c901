/* Arguments of the form @FILE. */
#ifndef ACCC_FRONTEND_DRIVER_OPTIONS_RESPONSE_FILES_H
#define ACCC_FRONTEND_DRIVER_OPTIONS_RESPONSE_FILES_H

#include "xcodeml/support/diagnostics.h"

/* Replaces each with the words in its file. As in GCC, one that cannot be read stays as it is. */
StringList response_files_expand(Diagnostics *diagnostics, StringList words);

#endif
