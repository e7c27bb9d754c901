#include "frontend/tune/measure/ledger.h"

#include "frontend/tune/placements.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Starting a device takes a while, and so may getting a processor on a busy machine. */
static const double least_limit = 2;
/* What is allowed where there is nothing to go by: for a simulator's own time, and for the user's directives. */
static const double simulator_factor = 10000, original_factor = 100, least_generous_limit = 60;

static Version version_of(Arena *arena, const Ledger *ledger, const Candidate *candidate) {
    Version version = {.key = candidate->key, .text = buffer_new(arena)};
    space_write(ledger->space, candidate->choices, &version.text);
    return version;
}

Candidate *ledger_get(Ledger *ledger, const int *choices) {
    Arena scratch = {0};
    size_t size = (size_t)ledger->space->genes.count * sizeof *choices;
    int *normalised = memcpy(arena_alloc(&scratch, size), choices, size);
    space_normalise(ledger->space, normalised);
    Buffer text = version_of(&scratch, ledger, &(Candidate){.choices = normalised}).text;
    const char *key = arena_format(&scratch, "%016" PRIx64, hash_bytes(HASH_SEED, text.bytes, text.length));
    Candidate *candidate = map_get_name(&ledger->known, key);
    if (!candidate) {
        candidate = ARENA_NEW(ledger->arena, Candidate);
        *candidate = (Candidate){.key = arena_strdup(ledger->arena, key),
                                 .choices = memcpy(arena_alloc(ledger->arena, size), normalised, size)};
        map_put_name(ledger->arena, &ledger->known, candidate->key, candidate);
    }
    arena_free(&scratch);
    return candidate;
}

Ledger *ledger_new(Arena *arena, Baseline *baseline) {
    Ledger *ledger = ARENA_NEW(arena, Ledger);
    *ledger = (Ledger){.arena = arena, .space = baseline->space, .baseline = baseline};
    ledger->original = ledger_get(ledger, choices_new(arena, ledger->space, NULL));
    ledger->original->is_serial = true;
    LIST_FOR (loop, ledger->space->loops)
        ledger->original->is_serial &= !loop->has_directives;
    return ledger;
}

void ledger_prepare(Ledger *ledger, CandidateList upcoming) {
    Arena scratch = {0};
    Runner *runner = ledger->baseline->runner;
    VersionList versions = {0};
    LIST_FOR (candidate, upcoming)
        if (versions.count < builder_width(runner->builder) && !log_has(ledger->baseline->log, candidate->key))
            LIST_PUSH(&scratch, versions, version_of(&scratch, ledger, candidate));
    builder_prepare(runner->builder, versions, runner->deadline);
    arena_free(&scratch);
}

bool candidate_is_tried(const Candidate *candidate) {
    return candidate->is_serial || candidate->runs.count > 0;
}

const Run *candidate_failure(const Candidate *candidate) {
    const Run *last = candidate->runs.count > 0 ? &candidate->runs.items[candidate->runs.count - 1] : NULL;
    return last && last->outcome != OUTCOME_GOOD ? last : NULL;
}

const RunList *ledger_runs(const Ledger *ledger, const Candidate *candidate) {
    return candidate->is_serial ? &ledger->baseline->runs : &candidate->runs;
}

double ledger_serial_seconds(const Ledger *ledger) {
    return baseline_seconds(ledger->baseline, ledger->is_modelled);
}

/* A simulator's run says nothing of how long the host's part takes, so that comes from the profile. */
static double host_share(const Ledger *ledger, const Candidate *candidate) {
    double share = 1;
    LIST_FOR (loop, ledger->space->loops)
        if (choices_offload(ledger->space, candidate->choices, loop) &&
            !choices_offload(ledger->space, candidate->choices, loop->parent))
            share -= ledger->baseline->costs[loop->index].share;
    return fmax(share, 0);
}

double ledger_seconds(const Ledger *ledger, const Candidate *candidate) {
    if (candidate->is_serial)
        return ledger_serial_seconds(ledger);
    if (!candidate_is_tried(candidate) || candidate_failure(candidate))
        return INFINITY;
    const Run *run = runs_median(&candidate->runs);
    /* The user's commands may bring another compiler, whose devices we do not hear of. */
    bool is_heard = ledger->is_modelled || !ledger->baseline->runner->settings->run;
    if (is_heard && !*run->device)
        return ledger_serial_seconds(ledger);
    return run->seconds + (run->is_modelled ? candidate->host_share * ledger_serial_seconds(ledger) : 0);
}

double ledger_speed_up(const Ledger *ledger, const Candidate *candidate) {
    double seconds = ledger_seconds(ledger, candidate), serial = ledger_serial_seconds(ledger);
    return seconds == serial ? 1 : serial / seconds;
}

static double wall_seconds(const Ledger *ledger, const Candidate *candidate) {
    return runs_median(candidate ? ledger_runs(ledger, candidate) : &ledger->baseline->runs)->wall_seconds;
}

static Limits limits_for(const Ledger *ledger, const Candidate *candidate, const Candidate *rival, double factor) {
    double serial_wall = wall_seconds(ledger, NULL), serial_cpu = baseline_seconds(ledger->baseline, true);
    Limits limits = {.wall = factor * serial_wall,
                     .modelled = factor * serial_cpu,
                     .simulated_wall = fmax(least_generous_limit, simulator_factor * serial_cpu)};
    if (candidate == ledger->original) {
        limits.wall = fmax(least_generous_limit, original_factor * serial_wall);
        limits.modelled = limits.simulated_wall;
    } else if (rival) {
        limits.wall = factor * wall_seconds(ledger, rival);
        limits.modelled = ledger->is_modelled ? factor * ledger_seconds(ledger, rival) : limits.modelled;
    } else if (isfinite(ledger_seconds(ledger, ledger->original))) {
        limits.wall = fmax(limits.wall, factor * wall_seconds(ledger, ledger->original));
        limits.modelled = fmax(limits.modelled, factor * ledger_seconds(ledger, ledger->original));
    }
    limits.wall = fmax(limits.wall, least_limit);
    double timeout = ledger->baseline->runner->settings->timeout;
    if (timeout > 0)
        limits.wall = limits.simulated_wall = timeout;
    return limits;
}

/* A run that was stopped sooner than it would be now, as by another kind of search, settles nothing. */
static bool take_logged_run(const Ledger *ledger, const Candidate *candidate, Limits limits, Run *run) {
    while (log_take(ledger->baseline->log, candidate->key, run))
        if (run->outcome != OUTCOME_STOPPED ||
            (run->is_modelled ? run->seconds >= limits.modelled : run->wall_seconds >= limits.wall))
            return true;
    return false;
}

static bool make_run(Ledger *ledger, const Candidate *candidate, Limits limits, Run *run) {
    Arena scratch = {0};
    Baseline *baseline = ledger->baseline;
    Version version = version_of(&scratch, ledger, candidate);
    bool has_run = runner_run(baseline->runner, &scratch, &version, (StringList){0}, limits, run);
    if (has_run && run->outcome == OUTCOME_GOOD) {
        const char *difference = baseline_difference(baseline, &scratch, run->text);
        run->outcome = difference ? OUTCOME_WRONG : OUTCOME_GOOD;
        run->text = difference ? difference : "";
    }
    has_run &= baseline->runner->driver->diagnostics->error_count == 0;
    if (has_run) {
        run->text = arena_strdup(ledger->arena, run->text);
        run->device = arena_strdup(ledger->arena, run->device);
        has_run = log_add(baseline->log, candidate->key, run);
        ledger->new_run_count++;
    }
    arena_free(&scratch);
    return has_run;
}

static bool note_model(Ledger *ledger, Candidate *candidate) {
    ledger->is_modelled = true;
    if (!ledger->baseline->costs) {
        diag_error(ledger->baseline->runner->driver->diagnostics, (Location){0},
                   "modelled times cannot be compared without a profile, which gives the time of the host's part");
        return false;
    }
    candidate->host_share = host_share(ledger, candidate);
    return true;
}

static bool is_settled(const Candidate *candidate) {
    return candidate->is_serial || candidate_failure(candidate) ||
           (candidate->runs.count > 0 && candidate->runs.items[0].is_modelled);
}

bool ledger_measure(Ledger *ledger, Candidate *candidate, int run_count, const Candidate *rival, double factor) {
    while (candidate->runs.count < run_count && !is_settled(candidate)) {
        Limits limits = limits_for(ledger, candidate, rival, factor);
        Run run;
        if (!take_logged_run(ledger, candidate, limits, &run) && !make_run(ledger, candidate, limits, &run))
            return false;
        if (candidate->runs.count == 0)
            LIST_PUSH(ledger->arena, ledger->tried, candidate);
        LIST_PUSH(ledger->arena, candidate->runs, run);
        ledger->run_count += run.outcome != OUTCOME_UNBUILT;
        if (run.is_modelled && !note_model(ledger, candidate))
            return false;
    }
    return true;
}

double ledger_margin(const Ledger *ledger) {
    return ledger->is_modelled ? 1.002 : 1.02;
}

typedef struct Rank {
    double seconds;
    int order;
    Candidate *candidate;
} Rank;

static int compare_ranks(const void *left, const void *right) {
    const Rank *one = left, *other = right;
    return one->seconds < other->seconds ? -1 : one->seconds > other->seconds ? 1 : one->order - other->order;
}

CandidateList ledger_ranking(Arena *arena, const Ledger *ledger) {
    Rank *ranks = arena_alloc(arena, ((size_t)ledger->tried.count + 1) * sizeof *ranks);
    int count = 0;
    ranks[count++] = (Rank){ledger_seconds(ledger, ledger->original), -1, ledger->original};
    LIST_FOR (candidate, ledger->tried)
        if (candidate != ledger->original)
            ranks[count++] = (Rank){ledger_seconds(ledger, candidate), candidate_index, candidate};
    qsort(ranks, (size_t)count, sizeof *ranks, compare_ranks);
    CandidateList ranking = {0};
    for (int i = 0; i < count && isfinite(ranks[i].seconds); i++)
        LIST_PUSH(arena, ranking, ranks[i].candidate);
    return ranking;
}

static int change_count(const Ledger *ledger, const Candidate *candidate) {
    int count = 0;
    for (int gene = 0; gene < ledger->space->genes.count; gene++)
        count += candidate->choices[gene] != 0;
    return count;
}

Candidate *ledger_winner(const Ledger *ledger) {
    if (ledger->settled_winner)
        return ledger->settled_winner;
    Arena scratch = {0};
    CandidateList ranking = ledger_ranking(&scratch, ledger);
    Candidate *winner = ranking.count > 0 ? ranking.items[0] : ledger->original;
    double bound = ledger_seconds(ledger, winner) * ledger_margin(ledger);
    LIST_FOR (candidate, ranking)
        if (ledger_seconds(ledger, candidate) <= bound &&
            change_count(ledger, candidate) < change_count(ledger, winner))
            winner = candidate;
    arena_free(&scratch);
    return winner;
}
