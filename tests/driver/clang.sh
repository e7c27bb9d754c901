#!/usr/bin/env bash
# Clang as the host compiler.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

require clang
export ACCC_CC=clang

for standard in c89 gnu17; do
    check_silent accc -std=$standard -O2 -g -Wall -Wextra -Wpedantic -Werror sum.c -lm -o sum
    check_sum ./sum
done
check_silent accc -Wall -Werror -target=pezy caller.c weigh.c halve.c -o routines
check_ran_on pezy 4950 ./routines
accc -target=cuda -target "$(clang -dumpmachine)" sum.c -o cuda
check_ran_on cuda 4950 ./cuda

check_silent accc -Werror -O2 -c plain.c
clang -O2 -c plain.c -o by-clang.o
cmp plain.o by-clang.o
check_silent accc -Werror plain.o

sed '/#define COUNT/d' sum.c >sum.h
echo '#include "sum.h"' >includes.c
echo 'int defined_once = 1;' >forced.h
accc -DCOUNT=100 -include forced.h -MMD -g -c includes.c
check_equal 'includes.o: includes.c forced.h sum.h' "$(cat includes.d)"
accc -DCOUNT=100 -include forced.h -g -c includes.c -o again.o
cmp includes.o again.o
accc includes.o -o includes
check_sum ./includes

accc -O2 -S sum.c
accc sum.s -o assembled
check_sum ./assembled

{ cat sum.c && printf '#warning on purpose\nstatic int unused;\n'; } >warns.c
accc -Wall -c warns.c 2>stderr.txt
check_count 2 stderr.txt warning:

accc --emit=xcodeml sum.c -o sum.xml
accc sum.xml -o from-xml
check_sum ./from-xml
check_fails 'made with clang' env ACCC_CC=gcc accc sum.xml
