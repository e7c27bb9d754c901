/* Programs for later versions of the SDK include OpenCL's own headers. This makes the system's copy of those declare
 * the functions of libpzcl. */
#pragma GCC system_header

#include <pzcl/opencl_names.h>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#endif

#include_next <CL/cl.h>
