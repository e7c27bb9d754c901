#!/usr/bin/env bash
# The -M family names the user's files, exactly as cc does.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

mkdir objects
echo '#define UNUSED 1' >'own header.h'
sed -i '1i #include "own header.h"' sum.c plain.c

# same_as_cc FILE OPTION...
same_as_cc() {
    local file=$1
    shift
    cc "$@" >stdout.txt
    mv "$file" expected.d
    accc "$@" >stdout.txt
    diff expected.d "$file"
    rm "$file"
}

for name in sum plain; do
    same_as_cc stdout.txt -MM $name.c
    same_as_cc stdout.txt -M -MP $name.c
    same_as_cc $name.d -MD -c $name.c
    same_as_cc $name.d -MMD -S $name.c
    same_as_cc objects/x.d -MMD -MP -c $name.c -o objects/x.o
    same_as_cc rules -MD -MT 'a b' -MQ 'c$' -MF rules -c $name.c -o objects/x.o
    same_as_cc rules -Wp,-MMD,rules -c $name.c
    same_as_cc program.d -MMD $name.c -o program
done
