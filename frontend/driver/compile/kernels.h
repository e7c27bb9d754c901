/* From an analysed file to its kernels for each target. */
#ifndef ACCC_FRONTEND_DRIVER_KERNELS_H
#define ACCC_FRONTEND_DRIVER_KERNELS_H

#include "frontend/driver/driver.h"
#include "translator/translate.h"

typedef struct Kernels {
    const AccUnit *acc;
    const KernelOptions *options;
    BackendList backends; /* The targets that were asked for and that can run the code. */
    LIST(Image) images;
} Kernels;

/* acc_analyse, and the joins if a target can use them. Returns NULL after an error. */
const AccUnit *kernels_analyse(const Driver *driver, Unit *unit);

/* Translates for every schedule of every target, and for the host in any case. `request` says what the options do not:
 * the other files, the dumps, and whether only to check. Returns false after an error. */
bool kernels_translate(const Driver *driver, const AccUnit *acc, const KernelOptions *options, TranslateOptions request,
                       Kernels *kernels);

#endif
