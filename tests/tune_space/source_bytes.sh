#!/usr/bin/env bash
# New lines follow the file's own line ends, and all of its bytes stay.
# shellcheck source=tests/tune_space/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/tune_space/parts/common.sh"

# check_variant PROGRAM COMMAND...: the command changes the serial program and the expected result alike.
check_variant() {
    local program=$parts/$1 input=input.${1##*.}
    shift
    without_directives "$program" | "$@" >"$input"
    write_chosen "$input" | cmp - <("$@" <"$program")
}

for program in pointers.c modules.f90 labels.F; do
    [[ $program == *.c ]] || require gfortran
    check_variant "$program" sed 's/$/\r/'
    check_variant "$program" head -c -1
    [[ $program == labels.F ]] || check_variant "$program" sed '1s/^/\xef\xbb\xbf/'
done
