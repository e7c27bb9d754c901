#!/usr/bin/env bash
# Both searches find the best placement, and pass over candidates that fail.
# shellcheck source=tests/tune/parts/helpers.sh
source "$ACCC_SOURCE_DIR/tests/tune/parts/helpers.sh"

write_program "10 1" "2 6" "8 3"
"${tune[@]}" --search=exhaustive 2>messages
check_contains messages "has 3 loops and 8 placements"
check_contains messages "[7/7] 10 s; best 6 s; about 0 s remaining"
check_contains messages "the best takes 6 s, and is 3.33 times as fast as the serial program (20 s)"
check_contains messages "check that --build uses the directives"
check_equal "10 1,8 3" "$(wrapped_loops)"
check_equal "$(cat program.c)" "$(grep -v '#pragma acc' tuned.c)"
# Five runs of each placement, and the profile.
check_equal 41 "$(run_count)"

write_program "1 2" "3 3"
"${tune[@]}" 2>messages
check_contains messages "nothing beats the serial program"
cmp program.c tuned.c

write_program "9 0 wrong" "9 0 crash" "9 0 unbuilt" "5 1"
"${tune[@]}" 2>messages
check_equal "5 1" "$(wrapped_loops)"
for text in "gave the wrong output (line 1 is 'answer 41', not 'answer 42')" "crashed (" "failed to build ("; do
    check_contains messages "$text"
done

write_program "9 0 hang"
"${tune[@]}" --timeout=3 --search=exhaustive 2>messages
check_contains messages "1 stopped as too slow"
check_sleeper_ends
cmp program.c tuned.c

# The budget ends a candidate that no time limit would.
"${tune[@]}" --timeout=500 --budget=2 --restart 2>messages
check_contains messages "the budget ended the search"
check_sleeper_ends

# Of 512 placements, with one loop that never runs and one that costs next to nothing.
write_program "400 4" "300 20" "100 150" "90 9" "60 200" "30 3" "20 90" "0 0" "0.01 5"
awk '/\/\// { sub(/.*\/\//, ""); print loop++, ($1 > 0), $1 } END { print "total 1000" }' program.c >loop-profile
rm "$RUNS"
"${tune[@]}" 2>messages
check_equal "400 4,300 20,90 9,30 3" "$(wrapped_loops)"
(($(run_count) <= 512 / 5)) || fail "$(run_count) runs"
check_contains tuned.c.html "Left alone: it never runs"
check_contains tuned.c.html "Left alone: it takes less than 0.1% of the time"
check_contains tuned.c.html "Left alone: it gains nothing"

# The seed alone decides the course.
for seed in 1 2; do
    RUNS=$PWD/runs-$seed "${tune[@]}" --restart --seed=$seed --jobs=3 --candidates=8 2>messages
done
cmp -n "$(head -n 12 runs-1 | wc -c)" runs runs-1
! cmp -s runs-1 runs-2 || fail "the seed changes nothing"
