#!/usr/bin/env bash
# Autoconf accepts accc, and its tests come out as with cc.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

require autoconf make

cat >configure.ac <<'END'
AC_INIT([sample], [1])
AC_PROG_CC
AC_PROG_CPP
AC_CHECK_HEADERS([openacc.h no_such_header.h])
AC_CHECK_FUNCS([acc_init no_such_function])
AC_CHECK_SIZEOF([int])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
END
printf 'CC = @CC@\nCFLAGS = @CFLAGS@\nCPPFLAGS = @DEFS@\nsum: sum.o\n' >Makefile.in
autoconf
./configure CC=accc >configure.txt
check_contains configure.txt 'how to run the C preprocessor... accc -E'
for definition in HAVE_OPENACC_H=1 HAVE_ACC_INIT=1 SIZEOF_INT=4; do
    check_contains Makefile $definition
done
check_lacks Makefile NO_SUCH
make
check_sum ./sum
