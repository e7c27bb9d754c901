/* Older PZCL programs include this beside the PZCL headers. The SDK's helper functions are not provided. */
#ifndef PZSDKHELPER_H
#define PZSDKHELPER_H

#include "pzcl/pzcl_ocl_wrapper.h"

#endif
