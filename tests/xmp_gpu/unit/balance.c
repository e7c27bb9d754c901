/* The search for a share, on machines that are formulas. */
#include "runtime/xmp/split/balance.h"

#include "check.h"

#include <math.h>

enum { TOTAL = 10000 };

/* In seconds. With a slope, later indices cost more, as in a triangular nest. */
typedef struct Machine {
    int side_count;
    double per_index[MOST_SIDES], per_launch[MOST_SIDES];
    double per_split, slope;
} Machine;

static LoopTimes times_on(const Machine *machine, const Division *division) {
    LoopTimes times = {.iterations = TOTAL};
    double first = 0;
    int busy_sides = 0;
    for (int side = 0; side < division->side_count; side++) {
        double size = (double)division->sizes[side], work = size * (1 + machine->slope * (first + size / 2) / TOTAL);
        if (size > 0)
            times.side_seconds[side] = machine->per_launch[side] + machine->per_index[side] * work;
        times.seconds = fmax(times.seconds, times.side_seconds[side]);
        busy_sides += size > 0;
        first += size;
    }
    CHECK_EQUAL(TOTAL, first);
    times.seconds += busy_sides > 1 ? machine->per_split : 0;
    return times;
}

/* Returns the mean time of a step. The first run of a loop is slow, and so is one step in seven. */
static double run(Balance *balance, const Machine *machine, int steps, unsigned long loop) {
    double seconds = 0;
    for (int step = 0; step < steps; step++) {
        balance_begin_loop(balance, loop);
        LoopTimes times = times_on(machine, balance_division(balance));
        seconds += times.seconds;
        if (step == 0)
            times.seconds = times.side_seconds[0] = 1;
        else if (step % 7 == 3)
            times.seconds = fmax(times.seconds, times.side_seconds[machine->side_count - 1] *= 1.5);
        balance_add_times(balance, &times);
    }
    return seconds / steps;
}

static double best_fixed_time(const Machine *machine) {
    double best = INFINITY;
    for (int size = 0; size <= TOTAL; size++)
        best = fmin(best, times_on(machine, &(Division){2, {size, TOTAL - size}}).seconds);
    return best;
}

/* Returns the device's last share. */
static double check_is_near_best(Machine machine, bool has_gpu, int steps) {
    Balance *balance = balance_new(2, TOTAL, has_gpu);
    CHECK(run(balance, &machine, steps, 1) <= 1.05 * best_fixed_time(&machine));
    double share = (double)balance_division(balance)->sizes[0] / TOTAL;
    free(balance);
    return share;
}

static void check_three_sides(void) {
    Machine machine = {3, .per_index = {1e-6, 2e-6, 4e-6}};
    Balance *balance = balance_new(3, TOTAL, true);
    run(balance, &machine, 50, 1);
    CHECK(times_on(&machine, balance_division(balance)).seconds <= 1.05 * 1e-6 * TOTAL * 4 / 7);
    free(balance);
}

static void check_follows_change(unsigned long later_loop, int later_steps) {
    Balance *balance = balance_new(2, TOTAL, true);
    run(balance, &(Machine){2, .per_index = {1e-6, 1e-3}}, 50, 1);
    CHECK_EQUAL(TOTAL, balance_division(balance)->sizes[0]);
    run(balance, &(Machine){2, .per_index = {1e-6, 1e-6}}, later_steps, later_loop);
    CHECK(llabs(balance_division(balance)->sizes[0] - TOTAL / 2) < TOTAL / 40);
    free(balance);
}

static void check_one_index(void) {
    Balance *balance = balance_new(2, 1, true);
    for (int step = 0; step < 10; step++) {
        balance_begin_loop(balance, 1);
        balance_add_times(balance, &(LoopTimes){1, 1, {1}});
        CHECK(balance_division(balance)->sizes[0] == 1 && balance_division(balance)->sizes[1] == 0);
    }
    free(balance);
}

int main(void) {
    CHECK(fabs(check_is_near_best((Machine){2, .per_index = {2e-6, 3e-6}}, true, 150) - 0.6) < 0.02);
    CHECK(fabs(check_is_near_best((Machine){2, .per_index = {1e-6, 1e-6}, .slope = 1000}, false, 150) - 0.707) < 0.02);
    /* A short run on a much faster GPU. */
    check_is_near_best((Machine){2, .per_index = {1e-6, 70e-6}}, true, 20);
    /* Splitting loses, to either side. */
    CHECK_EQUAL(1, check_is_near_best((Machine){2, .per_index = {1e-6, 3e-6}, .per_split = 5e-3}, true, 200));
    CHECK_EQUAL(0, check_is_near_best((Machine){2, {1e-10, 1e-9}, .per_launch = {2e-5}}, true, 40000));
    check_three_sides();
    check_follows_change(2, 40);
    check_follows_change(1, 300);
    check_one_index();
    return 0;
}
