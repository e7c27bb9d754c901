#!/usr/bin/env bash
# The tutorial's commands work, and print what it shows. A page that shows something else fails.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

follow() {
    python3 "$ACCC_SOURCE_DIR/tests/manual/follow_page.py" "$1"
}

follow "$ACCC_SOURCE_DIR/docs/tutorial.md"

sed 's/53.2709/53.2708/' "$ACCC_SOURCE_DIR/docs/tutorial.md" >wrong.md
check_fails "the output lacks: near the hot edge: 53.2708" follow wrong.md
