# shellcheck shell=bash
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

# check_launches PROGRAM COMPILER [OPTION...]: the program checks its own results, and leaves its output in output.txt.
# Its comments `launches: N` give all the launches of its profile.
check_launches() {
    local source=$ACCC_SOURCE_DIR/tests/optimiser/joins/parts/$1
    shift
    "$@" -O2 -Wall -Werror -I"$ACCC_SOURCE_DIR/tests/support" "$source" -o program -lm
    ACCC_PROFILE=profile.json ./program >output.txt
    check_equal "$(grep -n 'launches: [0-9]' "$source" | sed 's/:.*launches://')" \
        "$(python3 -c "import json
for line, launches in sorted((k['line'], k['launches']) for k in json.load(open('profile.json'))['kernels']):
    print(line, launches)")"
}
