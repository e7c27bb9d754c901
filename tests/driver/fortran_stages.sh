#!/usr/bin/env bash
# accfc stops where gfortran does, adds no warning, and keeps the lines.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"
require gfortran

for standard in f95 f2018; do
    check_silent accfc -std=$standard -O2 -Wall -Wextra -pedantic -Werror sum.f90 -o sum
    check_sum ./sum
done
check_silent accfc -fsyntax-only sum.f90
accfc -O2 -S sum.f90
accfc sum.s -o assembled
check_sum ./assembled
accfc -x f95 -ffree-form - -o from-stdin <sum.f90
check_sum ./from-stdin

accfc -g -c sum.f90 -o first.o
accfc -g -c sum.f90 -o second.o
cmp first.o second.o

accfc --emit=xcodeml sum.f90 -o sum.xml
accfc -target=cuda --emit=device sum.f90 >device.txt
accfc -target=cuda --emit=device sum.xml | cmp - device.txt
accfc sum.xml -o from-xml
check_sum ./from-xml

sed 's/:: i,/:: unused, i,/; s/, total$/, numbers(total)/' sum.f90 >faulty.f90
accfc -Wall -fcheck=bounds faulty.f90 -o faulty 2>stderr.txt
check_count 1 stderr.txt Warning:
check_contains stderr.txt faulty.f90:4:
./faulty 2>stderr.txt && fail "the subscript was not checked"
check_contains stderr.txt 'At line 13 of file faulty.f90'

sed 's/copyin/copyinn/' sum.f90 >wrong.f90
check_fails wrong.f90:9: accfc -c wrong.f90
check_absent wrong.o
