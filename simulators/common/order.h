/* The order in which blocks and threads start. Hardware promises none, so a program that needs one should go wrong here
 * too. Equal seeds give equal orders, and seed 0 gives 0, 1, 2 and so on. */
#ifndef ACCC_SIMULATORS_COMMON_ORDER_H
#define ACCC_SIMULATORS_COMMON_ORDER_H

#include <stdint.h>

/* Visits each number below `count` once, in strides. That needs no table, however many blocks there are. */
typedef struct SimOrder {
    uint64_t next, stride, count;
} SimOrder;

/* Both advance `*seed`. */
SimOrder sim_order_new(uint64_t *seed, uint32_t count);
/* The threads of a group, such as a warp, start one after another. */
void sim_order_threads(uint64_t *seed, int *threads, int count, int group_size);

static inline uint32_t sim_order_take(SimOrder *order) {
    uint64_t taken = order->next;
    order->next += order->stride;
    if (order->next >= order->count)
        order->next -= order->count;
    return (uint32_t)taken;
}

#endif
