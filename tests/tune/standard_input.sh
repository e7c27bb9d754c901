#!/usr/bin/env bash
# Every run reads the tuner's standard input, and the tuner neither uses it up nor waits for its end.
# shellcheck source=tests/tune/parts/helpers.sh
source "$ACCC_SOURCE_DIR/tests/tune/parts/helpers.sh"

write_program "2 1"

# check_runs_read TEXT
check_runs_read() {
    rm -f "$RUNS"
    accc-tune program.c -o tuned.c --restart --candidates=1 --timeout=100 --build='cat program.c' \
        --run="echo \"[\$(cat)]\" >>'$RUNS'" 2>messages
    check_contains messages "[1/1]"
    check_equal "[$1]" "$(sort -u "$RUNS")"
}

echo "from a file" >input
check_runs_read "from a file" <input

{
    check_runs_read "from a pipe"
    check_equal "from a pipe" "$(cat)"
} <<<"from a pipe"

mkfifo open-pipe
check_runs_read "" <>open-pipe
check_contains messages "standard input is a pipe that has not ended"
