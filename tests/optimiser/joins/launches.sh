#!/usr/bin/env bash
# Which runs of C become one launch.
# shellcheck source=tests/optimiser/joins/parts/check_launches.sh
source "$ACCC_SOURCE_DIR/tests/optimiser/joins/parts/check_launches.sh"

check_launches joined.c accc -target=pezy -Wextra
check_launches declined.c accc -target=pezy -Wextra
check_equal $'round 0\nround 1' "$(cat output.txt)"
