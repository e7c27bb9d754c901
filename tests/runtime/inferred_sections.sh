#!/usr/bin/env bash
# Arrays with no data clause move only what is read or written, and pointers reach no further than the serial program.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
parts=$ACCC_SOURCE_DIR/tests/runtime/parts

cc "$parts/inferred_sections.c" -o serial -lm
./serial >expected.txt
accc -target=cuda "$parts/inferred_sections.c" -o narrow -lm
for side in "" below; do
    ACCC_NOTIFY=1 ./narrow $side >output.txt 2>notes.txt
    diff expected.txt output.txt
    python3 "$parts/compare_moves.py" "$parts/inferred_sections.c" notes.txt
done

accc -target=pezy -fno-acc-sections -DEXTENT=3 "$parts/inferred_sections.c" -o whole -lm
ACCC_NOTIFY=1 ./whole >output.txt 2>notes.txt
diff expected.txt output.txt
check_contains notes.txt "upload to pezy device 0: 'b', 480 bytes"
check_lacks notes.txt "'large', 1200 bytes"

cat >filter.c <<'END'
#include <math.h>
#include <stdlib.h>
int main(void) {
    double *x = calloc(10, sizeof *x), *y = calloc(10, sizeof *y);
    x[4] = 8;
    y[9] = 7;
#pragma acc kernels
    for (int i = 0; i < 10; i++) {
        x[i] *= 2;
        if (x[i] < 1)
            continue;
        if (sqrt(x[i]) > 3 && x[i] < 99)
            y[i] = 1;
    }
    return y[4] != 1 || y[9] != 7;
}
END
accc -target=pezy filter.c -o filter -lm
./filter

cat >unknown.c <<'END'
#include <math.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    double *a = calloc(10, sizeof *a);
#pragma acc parallel loop
    for (int i = 0; i < 9; i++) {
        a[i] += 1;
        if (sin(i) > 2)
            a[i + argc - 1] = 2;
    }
    return a[8] != 1 || !argv;
}
END
accc -target=pezy unknown.c -o unknown -lm
./unknown
check_fails "whether line 9 uses it depends on the result of the call at line 8; write a clause such as copy(a[first:" \
    ./unknown further
