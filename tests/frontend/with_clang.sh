#!/usr/bin/env bash
# Clang's text keeps conditionals and pragmas that GCC's has lost, and its headers differ.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require clang
export ACCC_CC=clang

for name in layouts expressions initializers macros; do
    accc -target=host -w -I"$ACCC_SOURCE_DIR/tests/support" "$ACCC_SOURCE_DIR/tests/frontend/$name.c" -lm -o program
    ./program
done

cat >conditions.c <<'END'
#define N 1
#pragma push_macro("N")
#undef N
#ifdef N
#pragma acc it's skipped
#elif 1 + 1 == 2
#define N 20
#else
#define N 300
#endif
int main(void) {
    int sum = 0;
#pragma acc serial copy(sum)
    {
        sum += N;
#pragma pop_macro("N")
#ifndef N
        sum += 4000;
#endif
        sum += N;
    }
    return sum != 21 || N != 1;
}
END
accc -target=host conditions.c -o program
./program
