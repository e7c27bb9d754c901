/* Random entries and exits of many sizes agree with a plain model, and no block of the pool overlaps another. */
// targets: cuda opencl mncore
// no-launches
#include "check.h"

#include <openacc.h>
#include <string.h>

enum { SLOTS = 300, SLOT_SIZE = 400000, STEPS = 6000 };

static unsigned next_random(void) {
    static unsigned long long state = 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (unsigned)(state >> 33);
}

int main(void) {
    static size_t sizes[SLOTS];
    static int counts[SLOTS];
    static char stamps[SLOTS];
    char *memory = malloc((size_t)SLOTS * SLOT_SIZE);
    for (int step = 0; step < STEPS; step++) {
        int slot = next_random() % SLOTS;
        char *data = memory + (size_t)slot * SLOT_SIZE;
        CHECK_EQUAL(counts[slot] > 0, acc_is_present(data, 1));
        if (counts[slot] == 0) {
            sizes[slot] = 1 + (next_random() % SLOT_SIZE >> next_random() % 16);
            stamps[slot] = (char)(1 + step % 100);
            acc_copyin_async(memset(data, stamps[slot], sizes[slot]), sizes[slot], slot % 3);
            acc_wait(slot % 3);
            memset(data, 0, sizes[slot]);
            counts[slot] = 1;
        } else if (next_random() % 4 == 0) {
            acc_create(data + sizes[slot] - 1, 1);
            counts[slot]++;
        } else {
            acc_copyout(data, sizes[slot]);
            char expected = --counts[slot] ? 0 : stamps[slot];
            CHECK(data[0] == expected && memcmp(data, data + 1, sizes[slot] - 1) == 0);
        }
    }
    free(memory);
    return 0;
}
