# shellcheck shell=bash
# What the driver's tests share: sample sources in the scratch folder, and a quick default target.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cp "$ACCC_SOURCE_DIR"/tests/driver/parts/*.{c,f90} .
printf '#include <stdio.h>\nint main(void) { return puts("plain") < 0; }\n' >plain.c
export ACCC_TARGET=host
unset ACC_DEVICE_TYPE

# check_ran_on TARGET OUTPUT COMMAND...: the program prints OUTPUT, and launched kernels on TARGET. Most would print the
# same with their directives ignored.
check_ran_on() {
    local target=$1 output=$2
    shift 2
    rm -f profile.json
    check_equal "$output" "$(ACCC_PROFILE=profile.json "$@")"
    check_contains profile.json "\"target\": \"$target\""
    grep -Eq '"launches": [1-9]' profile.json || fail "no kernel was launched"
}

# check_sum COMMAND...: for a program made from sum.c or caller.c.
check_sum() {
    check_ran_on host 4950 "$@"
}

# check_silent COMMAND...: it succeeds with nothing on standard error.
check_silent() {
    "$@" 2>stderr.txt || fail "failed: $*"$'\n'"$(cat stderr.txt)"
    check_equal "" "$(cat stderr.txt)"
}

# check_count COUNT FILE TEXT: that many lines have TEXT.
check_count() {
    [[ $(grep -cF -- "$3" "$2" || true) == "$1" ]] || fail "'$3' is not on $1 lines of $2:"$'\n'"$(head -c 4000 "$2")"
}

# log_host_compiler: from now on, every command of the host compiler is appended to commands.txt.
log_host_compiler() {
    printf '#!/bin/sh\necho "$*" >>"%s/commands.txt"\nexec cc "$@"\n' "$PWD" >logging-cc
    chmod +x logging-cc
    export ACCC_CC=$PWD/logging-cc
}

# For a test that has one part for each, where the others run without.
has_fortran() {
    [[ -e $ACCC_BUILD_DIR/include/accc/openacc.mod ]] && command -v gfortran >/dev/null
}

has_mpi() {
    [[ -e $ACCC_BUILD_DIR/lib/libaccc_xmp.so ]] && command -v mpirun >/dev/null
}
