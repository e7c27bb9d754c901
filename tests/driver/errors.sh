#!/usr/bin/env bash
# An error gives status 1 and leaves no output, and never costs an input.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

sed 's/copyin/copyinn/' sum.c >directive.c
sed 's/return 0;/return 0/' sum.c >syntax.c
sed 's/stdio/no_such_header/' sum.c >header.c
sed 's/return/retrun/' plain.c >plain_syntax.c
for name in directive syntax header plain_syntax; do
    for stage in -c -S -O2; do
        echo stale >output
        check_fails "$name.c:" accc $stage $name.c -o output
        grep -Eq "^$name.c:[0-9]+:[0-9]+: (fatal )?error: " stderr.txt
        check_absent output
    done
done
check_fails directive.c:10: accc --emit=xcodeml directive.c -o output
check_absent output

check_fails directive.c:10: accc -c directive.c sum.c
check_absent directive.o
test -f sum.o

cp sum.c original.c
ln -s sum.c link.c
for stage in -c -S -E --emit=host -O2; do
    check_fails 'same as the output' accc $stage sum.c -o ./sum.c
    check_fails 'same as the output' accc $stage sum.c -o link.c
done
cmp sum.c original.c

check_fails missing.c accc -c missing.c
check_fails 'no input files' accc
check_fails no/folder accc -c sum.c -o no/folder/sum.o
check_fails 'cannot write' accc --emit=host sum.c -o /dev/full
check_fails "missing argument to '-o'" accc sum.c -o
check_fails 'several source files' accc -c sum.c plain.c -o both.o
check_fails "unknown target 'cude'" accc -target=cude sum.c
check_fails "no optimisation called 'bogus'" accc -fno-acc-bogus sum.c
check_fails --no-such-option accc --no-such-option sum.c
check_fails "not 'tokens'" accc --emit=tokens sum.c
check_fails "'no-such-cc'" env ACCC_CC=no-such-cc accc sum.c
check_fails 'cannot be linked with -static' accc -static sum.c
cp sum.c sum.cpp
check_fails 'sum.cpp:10:1: error: accc does not translate C++' accc -c sum.cpp
