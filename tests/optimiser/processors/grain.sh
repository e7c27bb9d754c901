#!/usr/bin/env bash
# On the host, the number of gangs follows the work: of the loop, of the loops in it, and of what it calls.
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cat >grain.c <<'END'
#include <stdlib.h>

#pragma acc routine seq
static int twice(int x) {
    return 2 * x;
}

#pragma acc routine seq
static int repeated(int x, int times) {
    while (times--)
        x ^= times;
    return x;
}

int main(int argc, char **argv) {
    int n = atoi(argv[1]), m = atoi(argv[2]), *x = calloc(n, sizeof *x);
#pragma acc parallel loop copy(x[:n])
    for (int i = 0; i < n; i++)
        x[i] = twice(i);
#pragma acc parallel loop copy(x[:n])
    for (int i = 0; i < n; i++)
#pragma acc loop seq
        for (int j = 0; j < m; j++)
            x[i] ^= j;
#pragma acc parallel loop copy(x[:n])
    for (int i = 0; i < n; i++)
        x[i] = repeated(x[i], m);
    for (int i = 0; i < n; i++)
        if (x[i] != 2 * i)
            return 1;
}
END

# gangs TRIPS INNER_TRIPS
gangs() {
    ACC_NUM_CORES=3 ACCC_PROFILE=profile.json ./grain "$@"
    python3 -c 'import json
print(*(k["gangs"] for k in sorted(json.load(open("profile.json"))["kernels"], key=lambda k: k["line"])))'
}

accc -target=host -fno-acc-jam -Minfo grain.c -o grain 2>info.txt
check_contains info.txt "the number of gangs follows the amount of work"
check_equal "1 1 24" "$(gangs 100 2)"
check_equal "1 24 24" "$(gangs 100 100000)"
check_equal "24 24 24" "$(gangs 1000000 2)"

accc -target=host -fno-acc-jam -fno-acc-grain grain.c -o grain
check_equal "3 3 3" "$(gangs 100 2)"
