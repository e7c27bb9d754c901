#!/usr/bin/env bash
# A file's name stays text in generated code, in commands and in JSON.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

require python3

folder=$'a "\' $(touch ran)`touch ran`;%s%n\\\n#error\n\xff*'
mkdir "$folder"
cp ./*.c sum.f90 "$folder"
cp sum.f90 "$folder/preprocessed.F90"
export TMPDIR=$PWD/$folder

check_silent accc -g -target=host,cuda,opencl,pezy,mncore "$folder/sum.c" -o "$folder/program"
for target in host cuda opencl pezy mncore; do
    check_ran_on $target 4950 env TMPDIR=/tmp ACC_DEVICE_TYPE=$target ACCC_TRACE=trace.json ACCC_MNCORE_DUMP=run.vsm \
        "$folder/program"
    python3 - "$folder/sum.c" <<'END'
import json, sys
json.load(open("trace.json", encoding="utf-8"))
name = json.load(open("profile.json", encoding="utf-8"))["kernels"][0]["file"]
assert name[:-8] == sys.argv[1][:-8] and name.endswith("*/sum.c"), ascii(name)
END
done
accc-mncore --check run.vsm

accc --emit=device -target=host,cuda,opencl,pezy,mncore "$folder/sum.c" -o device.txt
! grep '^#error' device.txt || fail "the name has left its comment"

check_silent accc "$folder/caller.c" "$folder/weigh.c" "$folder/halve.c" -o linked
check_sum ./linked
accc --emit=xcodeml "$folder/sum.c" -o sum.xml
check_silent accc sum.xml -o from-xml
check_sum ./from-xml

# The directives are in a header, which the host compiler lists by name.
echo '#include "sum.c"' >"$folder/outer.c"
check_silent accc -c "$folder/outer.c"
accc outer.o -o outer
check_sum ./outer

if has_fortran; then
    for source in sum.f90 preprocessed.F90; do
        check_silent accfc -g "$folder/$source" -o fortran
        check_sum ./fortran
    done
fi
if has_mpi; then
    check_silent accc -fxmp -c "$folder/distributed_sum.c"
fi
check_absent ran

mkdir 'tri??'
cp sum.c 'tri??/"graph.c'
check_silent accc -std=c11 -Wall 'tri??/"graph.c' -o trigraph
check_sum ./trigraph

# The default outputs look like an option and a response file.
cp sum.c ./-dash.c
cp sum.c ./@at.c
echo --not-an-option >at.o
accc -c ./-dash.c ./@at.c
accc ./-dash.o -o dash
check_sum ./dash
test -s ./@at.o
