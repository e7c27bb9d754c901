/* The OpenACC options of NVIDIA's compilers and of GCC, so that Makefiles written for those work unchanged. */
#ifndef ACCC_FRONTEND_DRIVER_OPTIONS_VENDOR_OPTIONS_H
#define ACCC_FRONTEND_DRIVER_OPTIONS_VENDOR_OPTIONS_H

#include "xcodeml/support/diagnostics.h"

/* What such options ask for that no option of accc's says. */
typedef struct VendorRequests {
    StringList targets;
    StringList kernel_words; /* Not for the host code. */
    StringList ignored;
} VendorRequests;

bool vendor_option_takes_next_word(const char *option);

/* Returns false if the option is not a vendor's. Otherwise `translation` gets what accc or the host compiler calls it,
 * if anything. An option that changes the program's meaning and that accc lacks is reported as an error. */
bool vendor_translate(Diagnostics *diagnostics, const char *option, const char *value, VendorRequests *requests,
                      StringList *translation);

#endif
