#include "simulators/common/order.h"

/* A xorshift step, which keeps 0 at 0, and a multiplication that spreads the few bits of a small seed. */
static uint32_t draw(uint64_t *seed) {
    *seed ^= *seed << 13;
    *seed ^= *seed >> 7;
    *seed ^= *seed << 17;
    return (uint32_t)(*seed * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

static uint32_t greatest_common_divisor(uint32_t a, uint32_t b) {
    while (b) {
        uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

SimOrder sim_order_new(uint64_t *seed, uint32_t count) {
    if (*seed == 0 || count <= 1)
        return (SimOrder){.next = 0, .stride = 1, .count = count};
    uint32_t stride = 1 + draw(seed) % (count - 1);
    while (greatest_common_divisor(count, stride) != 1)
        stride++;
    /* Never 0 first: it is the one that others most often forget to wait for. */
    return (SimOrder){.next = 1 + draw(seed) % (count - 1), .stride = stride, .count = count};
}

void sim_order_threads(uint64_t *seed, int *threads, int count, int group_size) {
    int group_count = (count + group_size - 1) / group_size;
    SimOrder groups = sim_order_new(seed, group_count);
    SimOrder members = sim_order_new(seed, count < group_size ? count : group_size);
    for (int i = 0; i < group_count; i++) {
        int first = (int)sim_order_take(&groups) * group_size;
        for (uint64_t j = 0; j < members.count; j++) {
            int thread = first + (int)sim_order_take(&members);
            if (thread < count)
                *threads++ = thread;
        }
    }
}
