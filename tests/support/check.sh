# shellcheck shell=bash
# Helpers for test scripts. After this file is sourced, any command that fails ends the test and is named.
set -Eeuo pipefail
trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR

# fail MESSAGE...: ends the test, naming the line of the script that led here.
fail() {
    echo "${BASH_SOURCE[-1]}:${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# skip REASON...
skip() {
    echo "$*"
    exit 77
}

# require COMMAND...: skips the test unless all are installed.
require() {
    local command
    for command; do
        command -v "$command" >/dev/null || skip "$command is not installed"
    done
}

# need_mpi: skips the test unless XcalableMP was built.
need_mpi() {
    [[ -e $ACCC_BUILD_DIR/lib/libaccc_xmp.so ]] || skip "MPI is not installed"
    require mpirun
}

# on_ranks COUNT COMMAND...
on_ranks() {
    timeout 300 mpirun -np "$@"
}

# repeat COUNT TEXT
repeat() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count--) printf "%s", text }'
}

# check_equal WANT GOT
check_equal() {
    [[ $1 == "$2" ]] || fail "expected '$1', got '$2'"
}

# check_contains FILE TEXT
check_contains() {
    grep -qF -- "$2" "$1" || fail "$1 lacks '$2':"$'\n'"$(head -c 4000 "$1")"
}

# check_lacks FILE TEXT
check_lacks() {
    [[ -f $1 ]] || fail "$1 does not exist"
    ! grep -F -- "$2" "$1" >&2 || fail "$1 contains '$2'"
}

# check_absent PATH
check_absent() {
    [[ ! -e $1 ]] || fail "$1 exists"
}

# check_fails TEXT COMMAND...: the command must exit with status 1 and have TEXT on standard error, which is left in
# stderr.txt.
check_fails() {
    local text=$1 status=0
    shift
    "$@" 2>stderr.txt || status=$?
    [[ $status == 1 ]] || fail "exit status $status, not 1, from: $*"$'\n'"$(head -c 4000 stderr.txt)"
    check_contains stderr.txt "$text"
}
