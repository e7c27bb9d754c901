#!/usr/bin/env bash
# mpicc around accc, and accc around mpicc.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

require mpicc

cat >version.c <<'END'
#include <mpi.h>
#include <stdio.h>
int main(void) {
    int version, subversion, copy = 0;
    MPI_Get_version(&version, &subversion);
#pragma acc serial copy(copy)
    copy = version;
    printf("%d\n", copy == MPI_VERSION);
}
END
OMPI_CC=accc MPICH_CC=accc mpicc -O2 version.c -o outside
check_ran_on host 1 ./outside
ACCC_CC=mpicc accc version.c -o inside
check_ran_on host 1 ./inside
OMPI_CC=accc MPICH_CC=accc ACCC_CC=mpicc accc version.c -o both
check_ran_on host 1 ./both
