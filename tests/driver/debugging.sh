#!/usr/bin/env bash
# -g gives the user's lines, and sanitizers and coverage work.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

accc -g -O0 sum.c -o sum
check_sum ./sum
readelf --debug-dump=decodedline sum >lines.txt
for line in 9 12 13; do
    grep -Eq "^sum.c +$line " lines.txt || fail "line $line has no code"
done

cat >overflows.c <<'END'
#include <stdlib.h>
int main(int count, char **words) {
    int *numbers = malloc(8 * sizeof *numbers);
#pragma acc parallel loop copyout(numbers[0 : 8])
    for (int i = 0; i < 8 + count; i++)
        numbers[i] = i;
    return words == NULL;
}
END
accc -g -fsanitize=address,undefined sum.c -o clean
check_sum ./clean
accc -g -fsanitize=address overflows.c -o overflows
check_fails heap-buffer-overflow ./overflows
check_contains stderr.txt overflows.c:6

mkdir objects
accc --coverage -c sum.c -o objects/covered.o
accc --coverage objects/covered.o -o covered
check_sum ./covered
test -f objects/covered.gcno -a -f objects/covered.gcda
