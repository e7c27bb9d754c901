#!/usr/bin/env bash
# Nothing is left behind after a success, an error or an interruption.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

mkdir temporary work
export TMPDIR=$PWD/temporary
cd work
accc ../sum.c -o ../sum
check_fails undefined accc ../halve.c
rm stderr.txt

# A host compiler that stops at the last step, when the output is half made.
cat >../stalling-cc <<END
#!/bin/sh
case " \$* " in
*" -print-prog-name=ld "*) touch "$PWD/../stalled" && exec sleep 60 ;;
esac
exec cc "\$@"
END
chmod +x ../stalling-cc

# Job control gives the command a process group of its own, as a terminal does.
set -m
for signal in INT TERM HUP; do
    rm -f ../stalled
    ACCC_CC=$PWD/../stalling-cc env --default-signal accc -c ../sum.c &
    until [[ -e ../stalled ]]; do
        kill -0 $!
        sleep 0.05
    done
    test -f sum.o
    kill -s $signal -- -$!
    status=0
    wait $! || status=$?
    check_equal $signal "$(kill -l $status)"
    check_equal "" "$(find . ../temporary -mindepth 1)"
done
