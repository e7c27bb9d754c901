#!/usr/bin/env bash
# Which device a program takes on a machine without a GPU.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
export CUDA_VISIBLE_DEVICES=-1
unset ACC_DEVICE_TYPE ACCC_TARGET
where=$ACCC_SOURCE_DIR/tests/runtime/parts/where.c
host=2 cuda=5 pezy=17

accc -target=cuda,pezy "$where" -o simulated
check_equal "$cuda 1" "$(./simulated 2>stderr.txt)"
check_equal 1 "$(grep -c simulator stderr.txt)"
check_equal "$pezy 1" "$(ACC_DEVICE_TYPE=' PEZY ' ./simulated)"
check_equal "$cuda 1" "$(ACC_DEVICE_TYPE=nvidia ./simulated)"
check_equal "$host 1" "$(ACC_DEVICE_TYPE=multicore ./simulated)"
check_fails "ACC_DEVICE_TYPE is 'opencl'" env ACC_DEVICE_TYPE=opencl ./simulated
check_contains stderr.txt "where.c was compiled with -target=cuda,pezy"
check_contains stderr.txt "available: cuda device 0"
check_fails "there is no cuda device 3" env ACC_DEVICE_NUM=3 ./simulated
check_fails "ACC_DEVICE_NUM is 'x'" env ACC_DEVICE_NUM=x ./simulated

# A real device comes before a simulator, and under auto nothing leads to one unasked.
accc -target=pezy,host "$where" -o real
check_equal "$host 0" "$(./real)"
accc -DINIT_GPU "$where" -o automatic
check_equal "$host 0" "$(./automatic 2>stderr.txt)"
check_contains stderr.txt "warning: ignored, because no device of type 'nvidia'"

accc -DNO_KERNELS -target=pezy "$where" -o data_only
check_equal "$pezy 0" "$(./data_only)"
accc -DNO_KERNELS "$where" -o data_only
check_equal "$host 0" "$(./data_only)"

# The link cannot know what a shared library was compiled for.
cp "$where" other.c
accc -target=cuda -Dmain=other -shared -fPIC other.c -o other.so
accc -target=pezy "$where" -Wl,--no-as-needed ./other.so -o disjoint
check_fails "no target in common" ./disjoint
check_contains stderr.txt "where.c was compiled with -target=pezy"
check_contains stderr.txt "other.c was compiled with -target=cuda"
