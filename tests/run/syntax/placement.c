/* A construct is one statement wherever it stands: without braces, after a label, or inside another's statement. */
#include "../parts/compare.h"

enum { N = 10 };

static int under_if_and_else(int choice) {
    int value = 0;
    if (choice == 0)
#pragma acc serial copy(value)
        value = 1;
    else if (choice == 1)
#pragma acc data copy(value)
#pragma acc parallel loop reduction(+ : value)
        for (int i = 0; i < N; i++)
            value += 2;
    else
        value = 3;
    return value;
}

static int after_labels(int choice) {
    int value = 0;
    switch (choice) {
    case 0:
    again:
#pragma acc kernels
        if (value < 5)
            value += 4;
        else
            value += 100;
        break;
    default:
        return -1;
    }
    if (value < 100)
        goto again;
    return value;
}

static int as_a_loop_body(void) {
    int value = 0;
    for (int pass = 0; pass < 3; pass++)
#pragma acc serial copy(value)
        value += pass;
    do
#pragma acc data copy(value)
        for (int pass = 0;; pass++) {
            if (pass == 2)
                break;
#pragma acc serial
            value *= 2;
        }
    while (value < 20);
    return value;
}

static int in_an_expression(void) {
    return 1 + ({
               int sum = 0;
#pragma acc parallel loop reduction(+ : sum)
               for (int i = 0; i < N; i++)
                   sum += i;
               sum;
           });
}

static void with_nothing_to_do(void) {
#pragma acc parallel
    {}
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        ;
}

int main(void) {
    CHECK_EQUAL(1, under_if_and_else(0));
    CHECK_EQUAL(2 * N, under_if_and_else(1));
    CHECK_EQUAL(3, under_if_and_else(2));
    CHECK_EQUAL(108, after_labels(0));
    CHECK_EQUAL(-1, after_labels(1));
    CHECK_EQUAL(48, as_a_loop_body());
    CHECK_EQUAL(46, in_an_expression());
    with_nothing_to_do();
}
