#!/usr/bin/env bash
# An inline routine in a header is defined by every file that includes it, and by none of them for the others.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cat >square.h <<'END'
#pragma acc routine seq
inline int square(int x) { return x * x; }
END
for name in first second; do
    cat >$name.c <<END
#include "square.h"
int $name(int x) {
#pragma acc serial copy(x)
    x = square(x);
    return x;
}
END
done
cat >main.c <<'END'
#include "square.h"
extern int square(int x);
int first(int x), second(int x);
int main(void) { return first(2) + second(3) != 13; }
END
accc -target=host first.c second.c main.c -o program
./program
