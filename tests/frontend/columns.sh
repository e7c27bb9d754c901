#!/usr/bin/env bash
# Errors name the column in the user's file, although GCC respaces pragmas and joins their lines.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cat >columns.c <<'END'
#define FIRST(x) x[0]
void f(int n) {
  #  pragma   acc   parallel /* one */   asnyc \
        copy(  FIRST(  missing))
    n++;
}
END
check_fails "columns.c:3:42: error: unknown clause 'asnyc'" accc -target=host -c columns.c
check_contains stderr.txt "columns.c:4:24: error: 'missing' is not declared"
check_absent columns.o
