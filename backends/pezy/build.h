/* Builds emitted PZCL with accc-pzcl. */
#ifndef ACCC_BACKENDS_PEZY_BUILD_H
#define ACCC_BACKENDS_PEZY_BUILD_H

#include "backends/backend.h"

bool pezy_build(Toolchain *toolchain, const char *device_code, BlobList *blobs);

#endif
