/* A split array that another file defines and fills, read by a construct that names a queue of its own. */
// ranks: 1
// targets: cuda
// with: parts/split_field.c
#include "check.h"
#include "parts/split_field.h"

#include <xmp.h>

int main(void) {
    double sum = 0;
    fill_field();
#pragma xmp loop on t[i] reduction(+ : sum)
#pragma acc parallel loop reduction(+ : sum) async(1)
    for (int i = 0; i < N; i++)
        sum += field[i];
    CHECK_EQUAL(45, sum);
    CHECK(xmp_gpu_share(xmp_desc_of(t)) == 0.7);
    return 0;
}
