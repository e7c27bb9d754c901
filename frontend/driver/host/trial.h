/* Most C files have no directive, and preprocessing each to be sure would slow a build by a tenth. So a file that shows
 * none in its own text is compiled at once, and the headers that the compiler read are looked at afterwards. */
#ifndef ACCC_FRONTEND_DRIVER_HOST_TRIAL_H
#define ACCC_FRONTEND_DRIVER_HOST_TRIAL_H

#include "frontend/driver/driver.h"
#include "xcodeml/support/buffer.h"

typedef struct Trial {
    bool has_run;       /* If so, and the file turns out to have no directive, the rest is its result. */
    bool is_conclusive; /* There is certainly no directive. */
    bool has_succeeded;
    Buffer messages; /* Not shown yet. */
} Trial;

Trial try_untouched(const Driver *driver, const Input *input);

#endif
