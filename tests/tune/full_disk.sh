#!/usr/bin/env bash
# A full disk ends the search with an error, and leaves nothing that would mislead the next one.
# shellcheck source=tests/tune/parts/helpers.sh
source "$ACCC_SOURCE_DIR/tests/tune/parts/helpers.sh"

write_program "10 1"

build="if grep -q kernels program.c && [ -n \"\$IS_FULL\" ]; then cat program.c >/dev/full; else
    bash '$model' build program.c; fi"
IS_FULL=1 LC_ALL=C check_fails "met a full disk" "${tune[@]}" "--build=$build" --search=exhaustive
check_lacks tuned.c.log unbuilt
check_absent tuned.c
"${tune[@]}" "--build=$build" --search=exhaustive 2>messages
check_contains messages "resuming from the"
check_equal "10 1" "$(wrapped_loops)"

# No file may pass 100 KiB, and the log does so in the middle of its second run.
rm tuned.c*
with_small_files() (
    trap '' XFSZ
    ulimit -f 100
    "$@"
)
check_fails "cannot use 'tuned.c.log' as the log" with_small_files "${tune[@]}" "--run=seq 10000; bash '$model' run"
check_equal "2 0a" "$(wc -l <tuned.c.log) $(tail -c 1 tuned.c.log | od -An -tx1 | tr -d ' ')"
check_absent tuned.c
