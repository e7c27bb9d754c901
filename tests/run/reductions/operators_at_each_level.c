/* Every operator on a loop of each level and each compute construct, also with no iterations. */
#include "parts/operators.h"

static void reduce(int count) {
    CHECK_OPERATORS(int, count, parallel loop gang);
    CHECK_OPERATORS(int, count, parallel loop worker num_gangs(1) num_workers(5));
    CHECK_OPERATORS(int, count, parallel loop vector num_gangs(1) vector_length(64));
    CHECK_OPERATORS(int, count, parallel loop gang worker vector num_gangs(2) num_workers(2) vector_length(32));
    CHECK_OPERATORS(int, count, serial loop);
    CHECK_OPERATORS(int, count, kernels loop independent);
}

int main(void) {
    reduce(0);
    reduce(1);
    reduce(77);
    reduce(301);
}
