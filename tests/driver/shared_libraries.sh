#!/usr/bin/env bash
# Libraries that are linked, opened and reopened share one present table.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

cat >library.c <<'END'
void add(int *numbers) {
#pragma acc parallel loop present(numbers[0 : 4])
    for (int i = 0; i < 4; i++)
        numbers[i] += STEP;
}
END
cat >main.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
void add(int *numbers);
static void add_through(const char *path, int *numbers) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        abort();
    ((void (*)(int *))dlsym(library, "add"))(numbers);
    dlclose(library);
}
int main(void) {
    int numbers[4] = {0};
#pragma acc data copy(numbers)
    {
#ifdef LINKED
        add(numbers);
#endif
        add_through("./libtens.so", numbers);
        add_through("./libhundreds.so", numbers);
        add_through("./libtens.so", numbers);
    }
    printf("%d\n", numbers[3]);
}
END

export ACCC_TARGET=pezy
accc -fPIC -shared -Wl,--no-undefined -DSTEP=1 library.c -o libones.so
accc -fPIC -shared -DSTEP=10 library.c -o libtens.so
accc -fPIC -shared -DSTEP=100 library.c -o libhundreds.so
accc -DLINKED main.c ./libones.so -ldl -o main
check_ran_on pezy 121 ./main

# A program that knows nothing of accc loads the runtime along with each library.
export ACCC_TARGET=host
accc -fPIC -shared -DSTEP=10 library.c -o libtens.so
accc -fPIC -shared -DSTEP=100 library.c -o libhundreds.so
cc main.c -ldl -o foreign
check_ran_on host 120 ./foreign
