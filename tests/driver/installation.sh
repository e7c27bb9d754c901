#!/usr/bin/env bash
# An installed tree works after it is moved, and through a symbolic link.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

require cmake

cmake --install "$ACCC_BUILD_DIR" --prefix "$PWD/first" >install.txt
mv first 'moved, again'
ln -s "$PWD/moved, again/bin/accc" linked-accc
./linked-accc -target=pezy,cuda sum.c -o sum
check_ran_on pezy 4950 ./sum
check_ran_on cuda 4950 env ACC_DEVICE_TYPE=cuda ./sum
ldd sum >libraries.txt
check_contains libraries.txt 'moved, again/lib/libaccc.so'
check_lacks libraries.txt "=> $ACCC_BUILD_DIR/lib"
