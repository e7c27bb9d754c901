/* On the host, a region may call a function of another file that has a region of its own. */
// targets: host
// with: parts/sum_below.c
// env: ACC_NUM_CORES=3
#include "check.h"

long sum_below(int end);

int main(void) {
    long sum = 0;
#pragma acc parallel loop reduction(+ : sum) num_gangs(8)
    for (int i = 0; i < 8; i++)
        sum += sum_below(1000000);
    CHECK_EQUAL(8 * 499999500000, sum);
}
