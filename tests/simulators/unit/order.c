#include "simulators/common/order.h"
#include "check.h"

#include <string.h>

enum { MAX_THREADS = 200, GROUP = 32 };

static void check_is_grouped_permutation(const int *threads, int count) {
    char seen[MAX_THREADS] = {0};
    int group_changes = 0;
    for (int i = 0; i < count; i++) {
        CHECK(threads[i] >= 0 && threads[i] < count && !seen[threads[i]]++);
        group_changes += i > 0 && threads[i] / GROUP != threads[i - 1] / GROUP;
    }
    CHECK(group_changes == (count - 1) / GROUP);
}

int main(void) {
    int threads[MAX_THREADS], again[MAX_THREADS];
    for (int count = 1; count <= MAX_THREADS; count++) {
        uint64_t seed = 0;
        sim_order_threads(&seed, threads, count, GROUP);
        for (int i = 0; i < count; i++)
            CHECK_EQUAL(i, threads[i]);

        uint64_t same_seed = seed = (uint64_t)count;
        sim_order_threads(&seed, threads, count, GROUP);
        sim_order_threads(&same_seed, again, count, GROUP);
        check_is_grouped_permutation(threads, count);
        CHECK(memcmp(threads, again, (size_t)count * sizeof *threads) == 0);
        CHECK(count == 1 || threads[0] != 0);
    }
    uint64_t seed = 1;
    sim_order_threads(&seed, threads, MAX_THREADS, GROUP);
    sim_order_threads(&seed, again, MAX_THREADS, GROUP);
    CHECK(memcmp(threads, again, sizeof threads) != 0);
    return 0;
}
