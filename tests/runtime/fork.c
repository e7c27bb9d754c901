/* A child goes on with the host's threads and with a simulator, whose data it inherits. */
// targets: host pezy mncore
// env: ACC_NUM_CORES=3
#include "check.h"

#include <sys/wait.h>
#include <unistd.h>

enum { N = 100000 };
static int a[N];

static long increase_and_sum(void) {
    long sum = 0;
#pragma acc parallel loop present(a) reduction(+:sum)
    for (int i = 0; i < N; i++)
        sum += ++a[i];
    return sum;
}

int main(void) {
#pragma acc enter data copyin(a)
    CHECK_EQUAL(N, increase_and_sum());
    pid_t child = fork();
    CHECK_EQUAL(2 * N, increase_and_sum());
    if (child == 0)
        return 0;
    int status;
    CHECK_EQUAL(child, waitpid(child, &status, 0));
    CHECK_EQUAL(0, status);
    return 0;
}
