#!/usr/bin/env bash
# Each loop is found parallel, or gets the reason why it is left alone.
# shellcheck source=tests/tune_space/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/tune_space/parts/common.sh"

check_verdicts "$parts/verdicts.c"

printf 'int f(void);\rint g(void);\r' >returns.c
check_fails 'returns.c:1:13: error: directives cannot be placed' show-tuning-space returns.c -- loops

require gfortran
check_verdicts "$parts/verdicts.f90"
