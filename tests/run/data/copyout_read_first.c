// An array that is only updated is copied in although its clause says copyout.
// probes: it reads what only copyout maps
// options: -Wno-error
#include "check.h"

int main(void) {
    int updated[4] = {1, 2, 3, 4};
#pragma acc data copyout(updated)
    for (int round = 0; round < 2; round++) {
#pragma acc parallel loop
        for (int i = 0; i < 4; i++)
            updated[i] *= 3;
    }
    CHECK_EQUAL(36, updated[3]);
    return 0;
}
