#!/usr/bin/env bash
# Each program checks its own results. Its comments `launches: N` give all the launches of its profile.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
parts=$ACCC_SOURCE_DIR/tests/optimiser/joins/parts

for program in joined.c declined.c; do
    accc -target=pezy -O2 -Wall -Wextra -Werror -I"$ACCC_SOURCE_DIR/tests/support" "$parts/$program" -o program -lm
    ACCC_PROFILE=profile.json ./program >output.txt
    check_equal "$(grep -n 'launches: [0-9]' "$parts/$program" | sed 's/:.*launches://')" \
        "$(python3 -c "import json
for line, launches in sorted((k['line'], k['launches']) for k in json.load(open('profile.json'))['kernels']):
    print(line, launches)")"
done
check_equal $'round 0\nround 1' "$(cat output.txt)"
