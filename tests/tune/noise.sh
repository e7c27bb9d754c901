#!/usr/bin/env bash
# A lead that noise could explain is measured again.
# shellcheck source=tests/tune/parts/helpers.sh
source "$ACCC_SOURCE_DIR/tests/tune/parts/helpers.sh"

write_program "10 10 lucky"
"${tune[@]}" --search=exhaustive 2>messages
check_contains messages "[1/1] 5 s"
check_contains messages "nothing beats the serial program"
check_contains messages "was not when it was measured again"
cmp program.c tuned.c

# A true lead of a few milliseconds holds. Five runs of each, the profile, and eight pairs.
write_program "0.004 0.002"
rm "$RUNS"
"${tune[@]}" --search=exhaustive 2>messages
check_equal "0.004 0.002" "$(wrapped_loops)"
check_equal 27 "$(run_count)"
