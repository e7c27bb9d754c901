/* MN-Core keeps copies of an array in many shapes at once, and picks them at launch. So a few kernels with random
 * strides, offsets and counts, in a random order, must leave what the same loops leave on the host.
 *     planes [FIRST_SEED [SEEDS [LONGEST_SIDE]]] */
// targets: mncore
#include "../run/parts/compare.h"

#include <stdlib.h>
#include <string.h>

enum { ARRAYS = 3, STEPS = 24, MARGIN = 3, MASK = 1023 };

static unsigned long long state;
static int longest_side = 9, size, sides[3];

static int below(int count) {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (int)((state >> 33) % (unsigned)count);
}

typedef struct Walk {
    int start, strides[3];
} Walk;

#define AT(walk) ((walk).start + i * (walk).strides[0] + j * (walk).strides[1] + k * (walk).strides[2])

/* It stays within the array, and visits no element twice unless it `may_repeat`. */
static Walk random_walk(const int *counts, int may_repeat) {
    Walk walk = {0};
    int is_natural = below(3), first = is_natural ? 2 : below(3), stride = 1;
    for (int i = 0; i < 3; i++) {
        int axis = (first + 2 * i) % 3, room = sides[axis] - counts[axis];
        int skipped = below(room + 1), style = below(12);
        int direction = style == 0 ? -1 : style == 1 && may_repeat ? 0 : 1;
        walk.start += stride * (direction < 0 ? skipped + counts[axis] - 1 : skipped);
        walk.strides[axis] = stride * direction;
        stride *= sides[axis];
    }
    return walk;
}

typedef struct Step {
    int kind, counts[3];
    Walk to, from, other;
} Step;

static Step random_step(void) {
    Step step = {.kind = below(11)};
    EACH(axis, 3)
    step.counts[axis] = below(6) ? sides[axis] - below(MARGIN) : 1 + below(sides[axis]);
    step.to = random_walk(step.counts, 0);
    step.from = random_walk(step.counts, 1);
    step.other = random_walk(step.counts, 1);
    return step;
}

#define REGION(...) ACC(parallel loop if (on_device) present(out[:n], in[:n], order[:n]) __VA_ARGS__)
#define ALL_AXES(...)                \
    REGION(collapse(3) __VA_ARGS__)  \
    for (int i = 0; i < ni; i++)     \
        for (int j = 0; j < nj; j++) \
            for (int k = 0; k < nk; k++)
#define TWO_AXES                 \
    REGION(collapse(2))          \
    for (int i = 0; i < ni; i++) \
        for (int j = 0; j < nj; j++)

static long take_step(Step step, int *restrict out, const int *restrict in, const int *restrict order, int on_device) {
    int n = size, ni = step.counts[0], nj = step.counts[1], nk = step.counts[2];
    Walk to = step.to, from = step.from, other = step.other;
    long sum = 0;
    switch (step.kind) {
    case 0:
    case 1:
        ALL_AXES() out[AT(to)] = (in[AT(from)] + 2 * in[AT(other)] + k) & MASK;
        break;
    case 2:
        ALL_AXES() if (in[AT(from)] & 1) out[AT(to)] += i - j;
        break;
    case 3:
        ALL_AXES(reduction(+ : sum)) sum += in[AT(from)] - (out[AT(other)] >> 1);
        break;
    case 4:
        ALL_AXES() out[AT(to)] = in[order[AT(from)]];
        break;
    case 5:
        ALL_AXES() out[order[AT(to)]] ^= in[AT(from)];
        break;
    case 6:
        ALL_AXES() out[AT(to)] = in[(in[AT(from)] & MASK) % n];
        break;
    case 7:
        TWO_AXES {
            int running = 0;
            for (int k = 0; k < nk; k++)
                out[AT(to)] = running = (running + in[AT(from)]) & MASK;
        }
        break;
    case 8:
        TWO_AXES {
            for (int k = 1; k < nk; k++)
                out[AT(to)] = (out[AT(to) - to.strides[2]] + in[AT(from)]) & MASK;
        }
        break;
    case 9:
        TWO_AXES {
            int total = 0, count = order[i * nj + j] % nk;
            for (int k = 0; k < count; k++) {
                total += in[AT(from)];
                out[AT(to)] -= 1;
            }
            int k = nk - 1;
            out[AT(to)] = total & MASK;
        }
        break;
    default:
        ALL_AXES() {
            int at = AT(from), before = k > 0 ? in[at - from.strides[2]] : 0;
            out[AT(to)] = (before + (i + 1 < ni ? in[at + from.strides[0]] : 1) - in[at]) & MASK;
        }
    }
    return sum;
}

static void compare_part(int *array, const int *twin, int first, int count) {
#pragma acc update self(array [first:count])
    CHECK(memcmp(array + first, twin + first, count * sizeof *array) == 0);
}

/* Mostly nothing, so that the copies on the machine live on. */
static void let_host_interfere(int *array, int *twin) {
    int choice = below(8), first = below(size), count = 1 + below(size - first);
    if (choice == 0)
        compare_part(array, twin, first, count);
    if (choice == 1) {
        EACH(i, count)
        array[first + i] = twin[first + i] = below(MASK);
#pragma acc update device(array [first:count])
    }
}

static void shuffle(int *order) {
    EACH(i, size) {
        int other = below(i + 1);
        order[i] = order[other];
        order[other] = i;
    }
#pragma acc update device(order[:size])
}

static void run_seed(int seed) {
    state = seed;
    EACH(axis, 3)
    sides[axis] = MARGIN + below(longest_side - MARGIN + 1);
    size = sides[0] * sides[1] * sides[2];
    int *arrays[ARRAYS], *twins[ARRAYS], *order = calloc(size, sizeof *order);
    EACH(a, ARRAYS) {
        int *array = arrays[a] = calloc(size, sizeof *array);
        twins[a] = calloc(size, sizeof *array);
        EACH(i, size)
        array[i] = twins[a][i] = below(MASK);
#pragma acc enter data copyin(array[:size])
    }
#pragma acc data create(order[:size])
    EACH(done, STEPS) {
        if (done % 10 == 0)
            shuffle(order);
        Step step = random_step();
        int out = below(ARRAYS), in = (out + 1 + below(ARRAYS - 1)) % ARRAYS;
        CHECK_EQUAL(take_step(step, twins[out], twins[in], order, 0),
                    take_step(step, arrays[out], arrays[in], order, 1));
        int touched = below(ARRAYS);
        let_host_interfere(arrays[touched], twins[touched]);
    }
    EACH(a, ARRAYS) {
        int *array = arrays[a];
        compare_part(array, twins[a], 0, size);
#pragma acc exit data delete (array[:size])
        free(array);
        free(twins[a]);
    }
    free(order);
}

int main(int argc, char **argv) {
    int first = argc > 1 ? atoi(argv[1]) : 1, count = argc > 2 ? atoi(argv[2]) : 12;
    longest_side = argc > 3 ? atoi(argv[3]) : longest_side;
    EACH(i, count)
    run_seed(first + i);
}
