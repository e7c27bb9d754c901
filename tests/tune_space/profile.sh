#!/usr/bin/env bash
# The profiled program prints what the serial one does, and counts the entries of its loops.
# shellcheck source=tests/tune_space/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/tune_space/parts/common.sh"

# check_profile COMPILER PROGRAM ENTRIES
check_profile() {
    local profiled=profiled.${2##*.}
    show-tuning-space "$parts/$2" -- profile >"$profiled"
    ! grep -E '(pragma |\$)acc' "$profiled" || fail "a directive is left"
    "$1" -w "$profiled" -o profiled
    "$1" -w "$parts/$2" -o serial
    ACCC_TUNE_PROFILE=profile.txt ./profiled | diff <(./serial) -
    check_equal "$3" "$(awk '$1 != "total" { printf "%s%s", gap, $2; gap = " " }' profile.txt)"
    awk '$1 == "total" { total = $2 } $1 == 0 { first = $3 } END { exit !(first > 0 && first < total) }' profile.txt
}

check_profile gcc ported.c '1 40 1 40 1 40 1 40 1'
require gfortran
# An inner loop that shares its last statement has the figures of the outer one.
check_profile gfortran labels.F '1 1 1 3 3 3 3 3 36'

# A nest's time is in its innermost loop, also in a run of a few milliseconds. Entries past the first few are sampled.
cat >nest.c <<'END'
int main(void) {
    static volatile double sum;
    for (int i = 0; i < 5000; i++)
        for (int j = 0; j < 1000; j++)
            sum += j;
    return 0;
}
END
show-tuning-space nest.c -- profile >profiled.c
gcc -Wall -Wextra -Werror profiled.c -o profiled
ACCC_TUNE_PROFILE=profile.txt ./profiled
awk '$1 == 0 { outer = $3 } $1 == 1 { inner = $3 } END { exit !(inner > outer / 2) }' profile.txt
