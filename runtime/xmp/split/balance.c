#include "runtime/xmp/split/balance.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_LOOPS = 256,
    /* A GPU may outrun the cores a hundredfold. From below, no round of the search is much slower than it is alone. */
    FIRST_GPU_WEIGHT = 255,
    MOST_GROWTH = 4, /* Of a side in one move, so that one disturbed sample does little harm. */
    MOST_MOVES = 8,
    SAMPLES_PER_TRIAL = 3,
    FIRST_REST = 256, /* Samples until the next search. It doubles each time. */
    LONGEST_REST = 1 << 16
};

static const double shortest_sample = 2e-3, together = 0.96;
/* A trial ends early if its first sample, or its first two, are so many times slower than the best. */
static const double hopeless[SAMPLES_PER_TRIAL] = {1.55, 1.2, INFINITY};
/* A split is the more easily disturbed, so a tie goes to one side. */
static const double split_handicap = 1.01;
/* A side that gets less than this of a balanced split is not tried alone. */
static const double least_rival_share = 0.2;

typedef enum Phase { MOVING, TRYING, RESTING } Phase;
typedef enum Candidate { SPLIT, DEVICES_ALONE, CORES_ALONE, CANDIDATE_COUNT } Candidate;

typedef struct KnownLoop {
    unsigned long id, round;
} KnownLoop;

struct Balance {
    long long total;
    Division current;

    KnownLoop loops[MOST_LOOPS];
    int loop_count;
    unsigned long round;
    LoopTimes sample;
    bool has_new_loop; /* Its first run loads code and touches memory, so the sample says nothing. */

    Phase phase;
    int samples_in_phase, rest;
    Division balanced, winner;
    double balanced_cost, winner_cost; /* Seconds per iteration. */
    Candidate candidate;
    double trial_costs[SAMPLES_PER_TRIAL];
};

/* In proportion, but a side with any weight gets an index while there are enough. */
static Division divide(const Balance *balance, const double *weights) {
    Division division = {.side_count = balance->current.side_count};
    double weight_left = 0;
    int sides_left = 0;
    for (int side = 0; side < division.side_count; side++) {
        weight_left += weights[side];
        sides_left += weights[side] > 0;
    }
    long long left = balance->total;
    for (int side = 0; side < division.side_count && left > 0; side++) {
        if (weights[side] <= 0)
            continue;
        long long most = left - --sides_left;
        long long size = sides_left ? llround((double)left * weights[side] / weight_left) : left;
        size = size < most ? size : most;
        left -= division.sizes[side] = size > 1 ? size : 1;
        weight_left -= weights[side];
    }
    return division;
}

static void begin_phase(Balance *balance, Phase phase, Division division) {
    balance->phase = phase;
    balance->samples_in_phase = 0;
    balance->current = division;
}

static void begin_search(Balance *balance) {
    balance->balanced_cost = balance->winner_cost = INFINITY;
    begin_phase(balance, MOVING, balance->balanced);
}

Balance *balance_new(int side_count, long long total, bool has_gpus) {
    Balance *balance = calloc(1, sizeof *balance);
    if (!balance)
        return NULL;
    balance->total = total;
    balance->current.side_count = side_count;
    balance->rest = FIRST_REST;
    double weights[MOST_SIDES];
    for (int side = 0; side < side_count; side++)
        weights[side] = has_gpus && side < side_count - 1 ? FIRST_GPU_WEIGHT : 1;
    balance->balanced = divide(balance, weights);
    begin_search(balance);
    return balance;
}

const Division *balance_division(const Balance *balance) {
    return &balance->current;
}

static bool sides_finish_together(const Balance *balance) {
    double first = INFINITY, last = 0;
    for (int side = 0; side < balance->current.side_count; side++) {
        first = fmin(first, balance->sample.side_seconds[side]);
        last = fmax(last, balance->sample.side_seconds[side]);
    }
    return first >= together * last;
}

static Division divide_by_speed(const Balance *balance) {
    const Division *current = &balance->current;
    double speeds[MOST_SIDES] = {0}, all_speeds = 0, sizes[MOST_SIDES] = {0};
    for (int side = 0; side < current->side_count; side++) {
        /* No loop may have reached this side's indices. */
        double seconds = fmax(balance->sample.side_seconds[side], balance->sample.seconds / 1000);
        all_speeds += speeds[side] = (double)current->sizes[side] / seconds;
    }
    double stride = 1;
    for (int side = 0; side < current->side_count; side++) {
        double size = (double)current->sizes[side];
        sizes[side] = (double)balance->total * speeds[side] / all_speeds;
        if (sizes[side] > MOST_GROWTH * size)
            stride = fmin(stride, (MOST_GROWTH - 1) * size / (sizes[side] - size));
    }
    for (int side = 0; side < current->side_count; side++)
        sizes[side] = stride * sizes[side] + (1 - stride) * (double)current->sizes[side];
    return divide(balance, sizes);
}

/* Returns whether the candidate is worth a trial. */
static bool describe_candidate(const Balance *balance, Candidate candidate, Division *division) {
    int cores = balance->balanced.side_count - 1;
    double weights[MOST_SIDES] = {0}, kept = 0;
    for (int side = 0; side <= cores; side++)
        if (candidate == SPLIT || (side == cores) == (candidate == CORES_ALONE))
            kept += weights[side] = (double)balance->balanced.sizes[side];
    *division = divide(balance, weights);
    return kept >= least_rival_share * (double)balance->total;
}

static void try_from(Balance *balance, Candidate first) {
    for (balance->candidate = first; balance->candidate < CANDIDATE_COUNT; balance->candidate++) {
        Division division;
        if (describe_candidate(balance, balance->candidate, &division)) {
            begin_phase(balance, TRYING, division);
            return;
        }
    }
    begin_phase(balance, RESTING, balance->winner);
}

static void move(Balance *balance, double cost) {
    if (cost < balance->balanced_cost) {
        balance->balanced_cost = cost;
        balance->balanced = balance->current;
    }
    Division next = divide_by_speed(balance);
    bool stays = memcmp(next.sizes, balance->current.sizes, sizeof next.sizes) == 0;
    if (stays || sides_finish_together(balance) || balance->samples_in_phase == MOST_MOVES)
        try_from(balance, SPLIT);
    else
        balance->current = next;
}

static double median_of_three(const double *values) {
    return fmax(fmin(values[0], values[1]), fmin(fmax(values[0], values[1]), values[2]));
}

static void judge(Balance *balance, double cost) {
    int count = balance->samples_in_phase;
    balance->trial_costs[count - 1] = balance->candidate == SPLIT ? cost * split_handicap : cost;
    bool is_lost = fmin(balance->trial_costs[0], cost) > hopeless[count - 1] * balance->winner_cost;
    if (count < SAMPLES_PER_TRIAL && !is_lost)
        return;
    if (!is_lost && median_of_three(balance->trial_costs) < balance->winner_cost) {
        balance->winner_cost = median_of_three(balance->trial_costs);
        balance->winner = balance->current;
    }
    try_from(balance, balance->candidate + 1);
}

static void use_sample(Balance *balance) {
    double cost = balance->sample.seconds / balance->sample.iterations;
    balance->samples_in_phase++;
    if (balance->phase == MOVING) {
        move(balance, cost);
    } else if (balance->phase == TRYING) {
        judge(balance, cost);
    } else if (balance->samples_in_phase >= balance->rest) {
        balance->rest *= balance->rest < LONGEST_REST ? 2 : 1;
        begin_search(balance);
    }
}

static void end_round(Balance *balance) {
    balance->round++;
    if (balance->has_new_loop)
        begin_search(balance);
    else if (balance->sample.seconds >= shortest_sample && balance->sample.iterations > 0)
        use_sample(balance);
    else
        return;
    balance->sample = (LoopTimes){0};
    balance->has_new_loop = false;
}

void balance_begin_loop(Balance *balance, unsigned long loop) {
    if (balance->total < balance->current.side_count)
        return;
    for (KnownLoop *known = balance->loops; known < balance->loops + balance->loop_count; known++) {
        if (known->id != loop)
            continue;
        if (known->round == balance->round)
            end_round(balance);
        known->round = balance->round;
        return;
    }
    if (balance->loop_count < MOST_LOOPS) {
        balance->loops[balance->loop_count++] = (KnownLoop){loop, balance->round};
        balance->has_new_loop = true;
    }
}

void balance_add_times(Balance *balance, const LoopTimes *times) {
    balance->sample.iterations += times->iterations;
    balance->sample.seconds += times->seconds;
    for (int side = 0; side < balance->current.side_count; side++)
        balance->sample.side_seconds[side] += times->side_seconds[side];
}
