#!/usr/bin/env bash
# Under -fxmp, a report has global indices and names its rank.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
need_mpi
cp "$ACCC_SOURCE_DIR"/tests/sanitize/parts/distributed.{c,f90} .

# reports_of PROGRAM: leaves them in reports.txt. The status is dropped, since mpirun is slow to end a job that fails.
reports_of() {
    on_ranks 2 sh -c "$1 || true" 2>reports.txt
}

accc -fxmp -fsanitize=acc distributed.c -o in_c
reports_of ./in_c
check_equal "distributed.c:18: error: out of bounds: the device reads 'u[6][2]', which is outside the mapped section (on rank 1)
distributed.c:16: note: copyin(u) mapped it here, from 'u[7][0]' to 'u[16][3]'
distributed.c:18: note: to mend it, widen the shadow of 'u', or correct the subscript
distributed.c:22: error: uninitialised read: the device reads 'dealt[2][11]', which nothing has written (on rank 1)" \
    "$(head -n 4 reports.txt)"
check_contains reports.txt "found 2 mistakes (on rank 1)"

if command -v gfortran >/dev/null; then
    accfc -fxmp -fsanitize=acc distributed.f90 -o in_fortran
    reports_of ./in_fortran
    check_contains reports.txt "distributed.f90:11: error: uninitialised read: the device reads 'dealt(2, 11)'"
fi
