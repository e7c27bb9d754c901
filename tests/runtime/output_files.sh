#!/usr/bin/env bash
# The profile and the trace are whole or untouched, and any file name is text in them.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

name=$'"\\ \t%s\xc3\xa9\xff.c'
{
    echo 'int main(void) {'
    repeat 20 $'#pragma acc serial\n;\n'
    echo '}'
} >"$name"
accc -target=host "$name" -o program
mkdir out

export ACCC_PROFILE=out/p.json ACCC_TRACE=out/t.json
(umask 027 && ./program)
check_equal "640 640" "$(stat -c %a out/p.json) $(stat -c %a out/t.json)"
python3 - <<'END'
import json
name = '"\\ \t%s\xe9\xff.c'
assert json.load(open("out/p.json", encoding="utf-8"))["kernels"][0]["file"] == name
assert json.load(open("out/t.json", encoding="utf-8"))["traceEvents"][-1]["args"]["file"] == name
END

# The limit on a file's size stands for a full disk.
cp -r out before
(
    trap '' XFSZ
    ulimit -f 1
    ./program 2>stderr.txt
)
check_contains stderr.txt "cannot write the profile"
check_contains stderr.txt "cannot write the trace"
diff -r before out

./program
check_equal 640 "$(stat -c %a out/p.json)"
ln -s out/linked.json link.json
ACCC_PROFILE=link.json ACCC_TRACE=/dev/stdout ./program | python3 -m json.tool >/dev/null
python3 -m json.tool out/linked.json >/dev/null
