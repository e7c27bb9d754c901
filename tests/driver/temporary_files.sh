#!/usr/bin/env bash
# Temporary files are private. Nothing is left behind after a success, an error, an interruption or a kill.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

top=$PWD
mkdir temporary work
export TMPDIR=$top/temporary
cd work
accc ../sum.c -o ../sum
check_fails undefined accc ../halve.c
rm stderr.txt

# A host compiler whose own child is in the middle of writing the output.
cat >../stalling-cc <<END
#!/bin/bash
[[ " \$* " == *" -o output "* ]] || exec cc "\$@"
echo \$\$ >"$top/compiler"
(
    echo half >output
    echo \$BASHPID >"$top/writer"
    while sleep 0.01; do echo more >>output; done
) &
wait
END
chmod +x ../stalling-cc

# soon COMMAND...: repeats the command until it succeeds. The limit only keeps a failure from hanging.
soon() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never true: $*"$'\n'"$(find . ../temporary -mindepth 1)"
        sleep 0.02
    done
}

is_tidy() {
    [[ -z $(find . ../temporary -mindepth 1 2>&1) ]]
}

start() {
    rm -f ../writer
    (umask 0 && ACCC_CC=$top/stalling-cc exec env --default-signal accc "$@" -o output 2>../stderr.txt) &
    soon test -s ../writer
    check_equal 700 "$(stat -c %a ../temporary/*)"
}

# finish STATUS: only a killed accc is gone before the tidying is done.
finish() {
    local status=0
    wait $! || status=$?
    check_equal "$1" $status
    ((status != 128 + 9)) || soon is_tidy
    is_tidy || fail "left behind: $(find . ../temporary -mindepth 1)"
    check_absent "/proc/$(cat ../writer)"
}

# Job control gives the command a process group of its own, as a terminal does.
set -m
for signal in INT TERM HUP KILL; do
    for group in - ''; do
        start -c ../sum.c
        kill -s $signal -- "$group$!"
        finish $((128 + $(kill -l $signal)))
    done
done

cp ../plain.c ../plain.cpp
for arguments in '-c ../sum.c' '-c ../plain.c' '-c ../plain.cpp' '-E ../plain.c' ../plain.c; do
    # shellcheck disable=SC2086
    start $arguments
    kill -s KILL "$(cat ../compiler)"
    finish 1
    check_contains ../stderr.txt "stalling-cc' was ended by a signal: Killed"
done
