#!/bin/bash
# A file's name stays inside the strings of PTX and the comments of MN-Core assembly.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

name=$'q"q\nzero*\\.c'
printf 'void clear(int *a) {\n#pragma acc parallel loop copyout(a[0:8])\nfor (int i = 0; i < 8; i++) a[i] = 0;\n}\n' >"$name"

accc -g -target=cuda -c "$name" -o clear.o
ACCC_NVRTC=$PWD/missing.so accc -g -target=cuda -c "$name" -o source.o
check_contains source.o '"q\077q\077zero*\077.c"'

accc -target=mncore --emit=device "$name" -o clear.vsm
check_contains clear.vsm '# zero*'
accc-mncore --check clear.vsm
