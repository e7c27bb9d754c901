#!/usr/bin/env bash
# Which of the user's options reach the kernel unit, at compile time and at link time.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

log_host_compiler

# kernel_command OPTION...: runs accc, and leaves the command that compiled the kernel unit in kernel.txt.
kernel_command() {
    : >commands.txt
    accc "$@"
    grep -e -fno-math-errno commands.txt >kernel.txt
}

kernel_command -c -std=c89 -O1 -Dint_=1 -fshort-enums -mtune=generic sum.c
for option in -O2 -ffp-contract=fast -mtune=generic; do
    check_contains kernel.txt "$option"
done
for option in -O1 -std=c89 -Dint_ -fshort-enums -ffast-math; do
    check_lacks kernel.txt "$option"
done

kernel_command -c -Og -Ofast -O0 sum.c
check_contains kernel.txt -O0
check_lacks kernel.txt -ffast-math

accc -c -Ofast -ffp-contract=off caller.c
kernel_command caller.o weigh.c halve.c
check_contains kernel.txt -ffast-math
check_contains kernel.txt -ffp-contract=off

cat >layout.c <<'END'
#include <stdio.h>
struct Item { char letter; enum { SMALL, LARGE } size; int count; };
int main(void) {
    struct Item items[2] = {{0, SMALL, 0}, {(char)200, LARGE, 7}};
    int total = 0;
#pragma acc serial copy(total)
    total = items[1].letter + items[1].size + items[1].count + 1000 * sizeof items[1];
    printf("%d\n", total);
}
END
accc -fshort-enums -fpack-struct -funsigned-char layout.c -o layout
check_ran_on host 6208 ./layout
