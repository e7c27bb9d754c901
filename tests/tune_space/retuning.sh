#!/usr/bin/env bash
# A file that has directives gets other clauses, and keeps its meaning and its comments.
# shellcheck source=tests/tune_space/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/tune_space/parts/common.sh"

cp "$parts/ported.c" .
show-tuning-space -target=cuda ported.c -- genes >genes.txt
check_lacks genes.txt kernels@
# Only the user can say that a loop is independent, and gangs that run code outside a loop keep their number.
check_lacks genes.txt 'collapse(2)@22'
check_lacks genes.txt 'num_gangs(256)@29'

show-tuning-space -target=cuda ported.c -- write 'tile(32, 4)@13' 'no num_gangs@13' 'vector_length(512)@13' \
    'inner loops auto@18' 'inner loops auto@22' 'tile(32, 32)@29' >tuned.c
check_contains tuned.c '#pragma acc parallel loop present(a) vector_length(512) tile(32, 4) /* a poor shape */'
check_lacks tuned.c 'loop vector'
check_contains tuned.c '#pragma acc loop reduction(+:sum) tile(32, 32)'
cmp <(without_directives tuned.c) <(without_directives ported.c)
check_standard tuned.c
check_same_results ported.c tuned.c

require gfortran
show-tuning-space -target=cuda "$parts/ported.f90" -- write 'tile(32, 4)@6' 'no vector_length@6' >tuned.f90
check_contains tuned.f90 'acc PARALLEL LOOP COPYOUT(a) tile(32, 4) ! both loops'
check_standard tuned.f90
