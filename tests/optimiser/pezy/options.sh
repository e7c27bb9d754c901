#!/usr/bin/env bash
# What merging and passing initial values save, and that each option takes only its own optimisation away.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cat >steps.c <<'END'
#include <stdio.h>
int main(void) {
    static long a[100];
    long sum = 7, most = 0;
#pragma acc enter data create(a)
#pragma acc kernels
    {
        for (int i = 0; i < 100; i++)
            a[i] = i;
        for (int step = 0; step < 3; step++) {
#pragma acc loop independent gang reduction(+ : sum)
            for (int i = 0; i < 100; i++)
                sum += a[99 - i];
            sum -= a[sum % 2];
        }
    }
    printf("%ld ", sum);
#pragma acc parallel loop reduction(+ : sum) reduction(max : most)
    for (int i = 0; i < 100; i++) {
        sum += a[i];
        most = a[i] > most ? a[i] : most;
    }
    printf("%ld %ld\n", sum, most);
}
END

# traffic OPTION...: prints the numbers of launches, uploads and downloads.
traffic() {
    accc -target=pezy "$@" steps.c -o steps
    check_equal "14856 19806 99" "$(ACCC_NOTIFY=1 ./steps 2>notes.txt)"
    awk '{ seen[$2]++ } END { print seen["launch"] + 0, seen["upload"] + 0, seen["download"] + 0 }' notes.txt
}

check_equal "2 0 2" "$(traffic)"
check_equal "2 3 3" "$(traffic -fno-acc-initial-values)"
check_equal "5 1 2" "$(traffic -fno-acc-merge)"

accc -target=pezy --emit=device steps.c -o on.pzc
check_contains on.pzc chgthread
accc -target=pezy --emit=device -fno-acc-chgthread steps.c -o off.pzc
check_lacks off.pzc chgthread
