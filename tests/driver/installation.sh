#!/usr/bin/env bash
# Every command and feature of an installed tree works after it is moved, and through a symbolic link.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

require cmake

cmake --install "$ACCC_BUILD_DIR" --prefix "$PWD/first" >install.txt
mv first 'moved, again'
prefix="$PWD/moved, again"
PATH=$prefix/bin:$PATH

uses_moved_tree() {
    ldd "$1" >libraries.txt
    check_contains libraries.txt "$prefix/lib/libaccc.so"
    check_lacks libraries.txt "=> $ACCC_BUILD_DIR/lib"
}

ln -s "$prefix/bin/accc" linked-accc
./linked-accc -target=host,cuda,opencl,pezy,mncore sum.c -o sum
uses_moved_tree sum
for target in host cuda opencl pezy mncore; do
    check_ran_on $target 4950 env ACC_DEVICE_TYPE=$target ACCC_MNCORE_DUMP=run.vsm ./sum
done
accc-mncore --check run.vsm

accc -static-libaccc sum.c -o static
check_sum ./static

sed 's/ reduction(+ : total)/ copy(total)/' sum.c >race.c
accc -w -fsanitize=acc race.c -o race
check_fails race.c:12 ./race >/dev/null

echo 'void pzc_clear(int *a) { a[0] = 0; }' >kernel.pzc
accc-pzcl kernel.pzc
test -s kernel.pz

grep -v pragma sum.c >serial.c
accc-tune -O1 --candidates=1 serial.c -o tuned.c 2>tune.txt
check_contains tune.txt 'wrote tuned.c'

if has_fortran; then
    accfc sum.f90 -o fortran
    uses_moved_tree fortran
    check_sum ./fortran
fi
if has_mpi; then
    accc -fxmp distributed_sum.c -o distributed
    uses_moved_tree distributed
    check_equal 4950 "$(on_ranks 2 ./distributed)"
fi

for command in accc accfc accc-tune accc-pzcl accc-mncore; do
    test -s "$prefix/share/man/man1/$command.1"
    test -s "$prefix/share/bash-completion/completions/$command"
done
