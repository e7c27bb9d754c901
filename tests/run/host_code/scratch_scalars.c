/* A scalar stays out of the transfers only if its value can matter neither before nor after the region. */
// refused-by-mncore: cannot scatter stores
#include "check.h"

enum { N = 6 };

static void values_that_cross(int *a) {
    int i, last, carried = 1, sometimes = 5, either;
    for (int round = 0; round < 2; round++) {
#pragma acc kernels copy(a[0:N])
        for (i = 0; i < N; i++) {
            if (i % 2)
                either = 1;
            else
                either = 2;
            if (i > N)
                sometimes = 0;
            a[i] = carried + sometimes + either;
            carried = i;
            last = i;
        }
    }
    CHECK(last == N - 1 && a[0] == N - 1 + 5 + 2);
}

static void around_a_goto(int *a) {
    int previous = 0, rounds = 0;
again:
    a[rounds] = previous;
#pragma acc kernels
    previous = 7;
    if (++rounds < 2)
        goto again;
    CHECK_EQUAL(7, a[1]);
}

static void through_a_switch(int *a, int choice) {
    int value = 3;
#pragma acc kernels copy(a[0:1])
    switch (choice) {
    case 0:
        value = 4;
        /* fall through */
    default:
        a[0] = value;
    }
    CHECK_EQUAL(3, a[0]);
}

/* Neither pointer starts out at anything that is on the device. */
static void pointers_as_temporaries(int *a, int choice) {
    int absent, *always, *sometimes = &absent;
#pragma acc parallel loop copy(a[0:N])
    for (int i = 0; i < N; i++) {
        always = a + i;
        if (choice)
            sometimes = always;
        if (choice)
            *sometimes = i;
    }
    CHECK_EQUAL(N - 1, a[N - 1]);
}

int main(void) {
    int a[N];
    values_that_cross(a);
    around_a_goto(a);
    through_a_switch(a, 1);
    pointers_as_temporaries(a, 1);
}
