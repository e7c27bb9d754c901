/* The types of PEZY's extensions, for programs that include OpenCL's own headers. */
#ifndef PZCL_CL_PZ_EXT_H
#define PZCL_CL_PZ_EXT_H

#include <CL/cl.h>
#include <stdbool.h>

typedef cl_int (*pfnPezyExtSetPerThreadStackSize)(cl_kernel kernel, size_t size);
typedef cl_int (*pfnPezyExtSetCacheWriteBuffer)(cl_context context, size_t index, bool enables);

#endif
