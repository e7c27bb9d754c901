#!/usr/bin/env bash
# A directive is found wherever it comes from.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

mkdir system
cp sum.c system/sum.h
echo '#include <sum.h>' >includes.c
printf '#define HEADER "system/sum.h"\n#include HEADER\n' >computes.c
: >empty.c
sed 's/^#pragma acc.*/LOOP/' sum.c >macro.c
sed 's/^#pragma \(acc.*\)/PRAGMA(\1)/' sum.c >operator.c
echo '#define PRAGMA(text) _Pragma(#text)' >pragma.h
sed -i '1i #include "pragma.h"' operator.c

found_in() {
    check_silent accc -Wall -Werror -c "$@" -o found.o
    accc found.o -o found
    check_sum ./found
}

found_in includes.c -Isystem
found_in includes.c -isystem system -MMD
found_in computes.c
found_in empty.c -include sum.c
found_in macro.c '-DLOOP=_Pragma("acc parallel loop reduction(+:total)")'
found_in operator.c
