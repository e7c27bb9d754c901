#!/bin/bash
# Makefiles that were written for the SDK's rules build against the simulator, also with OpenCL's own headers.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
parts=$ACCC_SOURCE_DIR/tests/simulators/parts
require make

export PZSDK_PATH=$ACCC_BUILD_DIR/share/accc/pzsdk
mkdir kernel pzc
cp "$parts"/{scale.h,scale_c.pzc} pzc
echo '#include <pzc_atomic.h>
void pzc_other(int *count) { pz_atomic_inc(count); flush(); }' >pzc/other.pzc
cat >kernel/Makefile <<'END'
TARGET = kernel.pz
PZCSRC = other.pzc scale_c.pzc
CLANG_OPT = -O3 -std=c++14 -DFACTOR=1
vpath %.pzc ../pzc
include $(PZSDK_PATH)/make/default_pzcl_kernel.mk
END
cat >Makefile <<'END'
TARGET = host
CSRC = host.c
INC_DIR = -Ipzc
PZCL_KERNEL_DIRS = kernel
export PZC_TARGET_ARCH = sc2
include $(PZSDK_PATH)/make/default_pzcl_host.mk
END
sed 's|PZSDKHelper.h|CL/cl_pz_ext.h|; s|pzcl/pzcl_ocl_wrapper.h|CL/cl.h|' "$parts/scale_host.c" >host.c

make >log.txt 2>&1
check_contains log.txt "building for PEZY-SC instead of sc2"
check_lacks log.txt "warning"
check_equal 399990000.0 "$(ACCC_PROFILE=profile.json ./host kernel/kernel.pz)"
check_contains profile.json cycles

if echo '#include <CL/opencl.hpp>' | c++ -E -x c++ - >/dev/null 2>&1; then
    cp "$parts/bindings_host.cpp" .
    make TARGET=bindings CSRC= CPPSRC=bindings_host.cpp CCOPT=-std=c++11 PZCL_KERNEL_DIRS=
    check_equal 256 "$(./bindings)"
fi

make clean
check_absent host
check_absent kernel/kernel.pz
