#!/usr/bin/env bash
# A library is opened, closed and opened again by a program that knows nothing of OpenACC. The data that it left on
# the device is still there, and what it declared starts afresh.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cat >plugin.c <<'END'
static int step = 1;
#pragma acc declare copyin(step)
int advance(int *a) {
    int sum = 0;
#pragma acc enter data copyin(a[0:1000])
#pragma acc parallel loop present(a[0:1000], step) reduction(+:sum)
    for (int i = 0; i < 1000; i++)
        sum += a[i] += step;
#pragma acc serial present(step)
    step = 100;
    return sum;
}
END
cat >main.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
int main(void) {
    static int a[1000];
    for (int round = 0; round < 3; round++) {
        void *library = dlopen("./plugin.so", RTLD_NOW);
        int (*advance)(int *) = (int (*)(int *))dlsym(library, "advance");
        printf("%d,", advance(a));
        dlclose(library);
    }
    return 0;
}
END
accc -target=host,cuda,opencl,pezy -shared -fPIC plugin.c -o plugin.so
cc main.c -ldl -o main
for target in host cuda opencl pezy; do
    check_equal "1000,2000,3000," "$(ACC_DEVICE_TYPE=$target ACC_NUM_CORES=3 ./main)"
done
