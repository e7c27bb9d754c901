#include "frontend/tune/measure/baseline.h"

#include "frontend/driver/support/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Counting and timing every loop slows a program, but not by this much. */
enum { PROFILE_FACTOR = 20, PROFILE_SLACK_SECONDS = 10 };

static Diagnostics *diagnostics_of(const Baseline *baseline) {
    return baseline->runner->driver->diagnostics;
}

Version baseline_version(Buffer text) {
    return (Version){.key = "serial", .text = text, .is_serial = true};
}

/* --build cannot be told to ignore directives, so any that the program has are run by one thread. */
static bool run_serially(Runner *runner, const Version *version, StringList settings, double limit, Run *run) {
    Arena *arena = runner->driver->arena;
    StringList environment = {0};
    words_add(arena, &environment, WORDS("ACC_DEVICE_TYPE=host", "ACC_DEVICE_NUM", "ACC_NUM_CORES=1"));
    words_add(arena, &environment, settings);
    return runner_run(runner, arena, version, environment, (Limits){.wall = limit}, run);
}

static bool report_failure(Diagnostics *diagnostics, Outcome outcome, const char *text) {
    diag_error(diagnostics, (Location){0}, "the serial program %s: %s", outcome_words[outcome], text);
    return false;
}

bool baseline_build(const Runner *runner, const Version *version) {
    const Program *program = builder_get(runner->builder, version, INFINITY);
    return program &&
           (!program->failure || report_failure(runner->driver->diagnostics, OUTCOME_UNBUILT, program->failure));
}

static bool run_original(const Baseline *baseline, Runner *runner, Run *run) {
    Version version = baseline_version(baseline->space->text);
    if (!run_serially(runner, &version, (StringList){0}, INFINITY, run))
        return false;
    return run->outcome == OUTCOME_GOOD ? builder_check_commands(runner->builder)
                                        : report_failure(diagnostics_of(baseline), run->outcome, run->text);
}

static bool add_run(Baseline *baseline, Run run) {
    LIST_PUSH(diagnostics_of(baseline)->arena, baseline->runs, run);
    return reference_learn(baseline->reference, run.text);
}

/* Were a new run set beside logged output that is out of date, the lines that changed would pass for timings. So the
 * log is checked first, and gets the new runs all at once. */
bool baseline_measure(Baseline *baseline, int run_count) {
    const char *key = baseline_version(baseline->space->text).key;
    Run run;
    while (baseline->runs.count < run_count && log_take(baseline->log, key, &run))
        if (!add_run(baseline, run))
            return false;
    int logged_count = baseline->runs.count;
    baseline->is_current |= logged_count == 0;
    while (baseline->runs.count < run_count)
        if (!baseline_check_current(baseline) || !run_original(baseline, baseline->runner, &run) ||
            !add_run(baseline, run))
            return false;
    for (int i = logged_count; i < baseline->runs.count; i++)
        if (!log_add(baseline->log, key, &baseline->runs.items[i]))
            return false;
    return true;
}

static bool run_profiled(const Baseline *baseline, Run *run) {
    const Driver *driver = baseline->runner->driver;
    Version version = {.key = "profile", .text = buffer_new(driver->arena), .is_serial = true};
    if (log_take(baseline->log, version.key, run))
        return true;
    space_write_profiled(baseline->space, &version.text);
    const char *path = workspace_path(driver->workspace, "loops");
    double limit = PROFILE_FACTOR * runs_median(&baseline->runs)->wall_seconds + PROFILE_SLACK_SECONDS;
    if (!run_serially(baseline->runner, &version, WORDS(arena_format(driver->arena, "ACCC_TUNE_PROFILE=%s", path)),
                      limit, run))
        return false;
    if (run->outcome != OUTCOME_GOOD)
        return true;
    Buffer text = buffer_new(driver->arena);
    buffer_read_file(&text, path);
    run->text = text.bytes;
    return log_add(baseline->log, version.key, run);
}

/* space.h describes the text. Returns NULL if it has no total. */
static LoopCost *read_costs(Arena *arena, int loop_count, const char *text) {
    LoopCost *costs = arena_alloc(arena, (size_t)loop_count * sizeof *costs);
    double total = 0;
    StringList lines = words_split_at(arena, text, "\n");
    LIST_FOR (line, lines) {
        StringList words = words_split_at(arena, line, " ");
        long index = words.count == 3 ? strtol(words.items[0], NULL, 10) : -1;
        if (index >= 0 && index < loop_count)
            costs[index] = (LoopCost){strtod(words.items[1], NULL), strtod(words.items[2], NULL)};
        else if (words.count == 2 && strcmp(words.items[0], "total") == 0)
            total = strtod(words.items[1], NULL);
    }
    for (int i = 0; i < loop_count && total > 0; i++)
        costs[i].share = fmin(1, fmax(0, costs[i].share / total));
    return total > 0 ? costs : NULL;
}

void baseline_profile(Baseline *baseline) {
    Diagnostics *diagnostics = diagnostics_of(baseline);
    Run run;
    if (!run_profiled(baseline, &run))
        return;
    if (run.outcome != OUTCOME_GOOD) {
        diag_warning(diagnostics, (Location){0}, "there is no profile, since the program with timers %s: %s",
                     outcome_words[run.outcome], run.text);
        return;
    }
    baseline->costs = read_costs(diagnostics->arena, baseline->space->loops.count, run.text);
    if (!baseline->costs)
        diag_warning(diagnostics, (Location){0}, "there is no profile, since the program with timers wrote none");
}

double baseline_seconds(const Baseline *baseline, bool is_modelled) {
    double least = INFINITY;
    LIST_FOR (run, baseline->runs)
        least = fmin(least, run.cpu_seconds);
    return is_modelled ? least : runs_median(&baseline->runs)->seconds;
}

const char *baseline_difference(Baseline *baseline, Arena *arena, const char *output) {
    const char *difference = reference_difference(arena, baseline->reference, output);
    baseline->is_current |= !difference;
    baseline_check_current(baseline);
    return difference;
}

bool baseline_check_current(Baseline *baseline) {
    if (baseline->is_current)
        return true;
    Diagnostics *diagnostics = diagnostics_of(baseline);
    Runner unhurried = *baseline->runner;
    unhurried.deadline = INFINITY;
    Run run;
    if (!run_original(baseline, &unhurried, &run))
        return false;
    const char *difference = reference_difference(diagnostics->arena, baseline->reference, run.text);
    if (difference)
        diag_error(diagnostics, (Location){0},
                   "the serial program's output is no longer the one in the log: %s; --restart begins a new search",
                   difference);
    return baseline->is_current = !difference;
}
