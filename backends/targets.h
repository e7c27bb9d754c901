/* The rows of the table in backend.c. */
#ifndef ACCC_BACKENDS_TARGETS_H
#define ACCC_BACKENDS_TARGETS_H

#include "backends/backend.h"

extern const Backend backend_host, backend_cuda, backend_opencl, backend_pezy, backend_mncore;

#endif
