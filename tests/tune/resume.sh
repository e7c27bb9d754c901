#!/usr/bin/env bash
# A search that is interrupted or killed goes on where it was, and the user's files are never touched.
# shellcheck source=tests/tune/parts/helpers.sh
source "$ACCC_SOURCE_DIR/tests/tune/parts/helpers.sh"

mkdir project temporary
export TMPDIR=$PWD/temporary TUNER=$PWD/tuner
cd project
write_program "10 1" "2 6" "8 3" "1 4"
printf '%s\n' "0 1 10" "1 1 2" "2 1 8" "3 1 1" "total 21" >loop-profile
cp -p program.c ../original.c

"${tune[@]}" 2>../messages
mv tuned.c ../whole.c
mv "$RUNS" ../whole-runs
rm tuned.c.*

# interrupt SIGNAL RUN
interrupt() {
    local status=0
    SIGNAL=$1 INTERRUPTED_RUN=$2 bash -c 'echo $$ >"$TUNER"; exec env --default-signal=INT "$@"' - "${tune[@]}" \
        2>../messages || status=$?
    check_equal $((128 + $(kill -l "$1"))) "$status"
    check_sleeper_ends
    check_equal "loop-profile program.c tuned.c.log" "$(echo *)"
    cmp program.c ../original.c
    [[ ! program.c -nt ../original.c ]] || fail "the input was written"
}

interrupt INT 6
check_contains ../messages "the same command resumes the search"
check_equal "" "$(ls "$TMPDIR")"
interrupt KILL 12
check_contains ../messages "resuming from the"
printf 'a line that was cut sho' >>tuned.c.log
"${tune[@]}" 2>../messages
cmp tuned.c ../whole.c
# Only the two runs that were cut short were repeated.
check_equal "$(cat ../whole-runs)" "$(sed '6d; 12d' "$RUNS")"

# A finished search only checks that the program's output is still the same.
rm "$RUNS"
"${tune[@]}" 2>../messages
check_equal 1 "$(run_count)"
ANSWER=43 check_fails "no longer the one in the log" "${tune[@]}"

sed -i '5s/good/fine/' tuned.c.log
"${tune[@]}" 2>../messages
check_contains ../messages "tuned.c.log:5:1: warning: the log is damaged here"
cmp tuned.c ../whole.c

sed -i '4s/good/\x0\x0/' tuned.c.log
"${tune[@]}" --candidates=1 2>../messages
check_contains ../messages "tuned.c.log:4:1: warning: the log is damaged here"

truncate --size=5 tuned.c.log
"${tune[@]}" --candidates=1 2>../messages

"${tune[@]}" --candidates=1 -- argument 2>../messages
check_contains ../messages "starting afresh"

sed -i '1s/log 1/log 2/' tuned.c.log
check_fails "a newer accc-tune wrote it" "${tune[@]}"
echo "my notes" >tuned.c.log
check_fails "it is another kind of file" "${tune[@]}" --restart
check_equal "my notes" "$(cat tuned.c.log)"
