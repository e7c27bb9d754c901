#!/bin/bash
# What bends the standard but has a plain meaning compiles without a word.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

accc -target=host -c "$ACCC_SOURCE_DIR/tests/diagnostics/parts/accepted.c" 2>messages.txt || fail "$(cat messages.txt)"
check_equal "" "$(cat messages.txt)"
