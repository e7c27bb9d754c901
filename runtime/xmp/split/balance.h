/* The search behind `gpudata t(auto)`. It is told how long loops took, and says how to divide the next ones. It reads
 * no clock and knows nothing of devices.
 *
 * A round ends when a loop comes again, and a sample is as many rounds as it takes to be worth timing. The split first
 * moves until the sides finish together. Then it is timed against each side alone, and the fastest stays for a while.
 */
#ifndef ACCC_RUNTIME_XMP_SPLIT_BALANCE_H
#define ACCC_RUNTIME_XMP_SPLIT_BALANCE_H

#include <stdbool.h>

enum { MOST_DEVICES = 16, MOST_SIDES = MOST_DEVICES + 1 };

/* How many indices each side has, in their order: the devices, and then the cores. */
typedef struct Division {
    int side_count;
    long long sizes[MOST_SIDES];
} Division;

typedef struct LoopTimes {
    double iterations, seconds;
    double side_seconds[MOST_SIDES];
} LoopTimes;

typedef struct Balance Balance;

/* Returns NULL if memory is exhausted. It is released with free. */
Balance *balance_new(int side_count, long long total, bool has_gpus);

const Division *balance_division(const Balance *balance);

/* Only this changes the division. `loop` tells the program's loops apart. */
void balance_begin_loop(Balance *balance, unsigned long loop);
/* Adds a loop's times, or with no iterations those of other work that depends on the division. */
void balance_add_times(Balance *balance, const LoopTimes *times);

#endif
