# shellcheck shell=bash
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

# A program here holds the directives that the choices in its comments must give it.
# shellcheck disable=SC2034
parts=$ACCC_SOURCE_DIR/tests/tune_space/parts

# without_directives FILE
without_directives() {
    sed -E '/^[[:space:]]*#pragma acc/ { :more; /\\\r?$/ { N; b more }; d }; /^[[:space:]]*![$]acc/d' "$1"
}

# write_chosen FILE: the candidate that the file's comments ask for.
write_chosen() {
    local choices
    mapfile -t choices < <(awk -F 'choose: ' 'NF > 1 {
        sub(/\r/, "", $2); count = split($2, names, "; "); for (i = 1; i <= count; i++) print names[i] "@" NR }' "$1")
    show-tuning-space -target=cuda "$1" -- write "${choices[@]}"
}

# check_rewritten FILE: leaves the serial program in serial.EXT.
check_rewritten() {
    without_directives "$1" >"serial.${1##*.}"
    write_chosen "serial.${1##*.}" | diff "$1" -
}

# check_standard FILE
check_standard() {
    gcc -w -fopenacc -fsyntax-only "$1"
}

# check_same_results SERIAL TUNED: on a device with memory of its own.
check_same_results() {
    local host=gfortran translator=accfc
    [[ $1 != *.c ]] || host=gcc translator=accc
    "$host" -w "$1" -o serial
    "$translator" -w -target=cuda "$2" -o tuned
    ./serial >want.txt
    ACCC_PROFILE=profile.json ./tuned | diff want.txt -
    check_contains profile.json '"gangs"'
}

# check_verdicts FILE: each loop has a comment "loop: TEXT" with the start of what is said about it.
check_verdicts() {
    show-tuning-space -target=cuda "$1" -- loops >verdicts.txt
    local line text count=0
    while IFS=: read -r line text; do
        grep "^$line-" verdicts.txt | grep -qF -- ": ${text#*loop: }" || fail "line $line:"$'\n'"$(cat verdicts.txt)"
        count=$((count + 1))
    done < <(grep -n 'loop: ' "$1")
    check_equal "$count" "$(cut -d- -f1 verdicts.txt | uniq | wc -l)"
}
