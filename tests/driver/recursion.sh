#!/usr/bin/env bash
# accc never takes itself for the host compiler.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

CC=accc ACCC_CC=accc accc sum.c -o named
check_sum ./named

mkdir linked wrapped
ln -s "$(command -v accc)" linked/cc
PATH=$PWD/linked:$PATH cc sum.c -o as-cc
check_sum ./as-cc

printf '#!/bin/sh\nexec accc "$@"\n' >wrapped/cc
chmod +x wrapped/cc
PATH=$PWD/wrapped:$PATH cc sum.c -o behind-wrapper
check_sum ./behind-wrapper
ACCC_CC=$PWD/wrapped/cc accc -target=pezy sum.c -o through-wrapper
check_ran_on pezy 4950 ./through-wrapper

ACCC_CC='cc -DCOUNT=100' accc -x c <(sed '/#define COUNT/d' sum.c) -o several-words
check_sum ./several-words
