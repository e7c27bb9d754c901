/* The serial program: its time, its output, and where that time goes. */
#ifndef ACCC_FRONTEND_TUNE_MEASURE_BASELINE_H
#define ACCC_FRONTEND_TUNE_MEASURE_BASELINE_H

#include "frontend/tune/measure/log.h"
#include "frontend/tune/measure/runner.h"
#include "frontend/tune/space.h"

typedef struct LoopCost {
    double entries;
    double share; /* Of the program's time, with all that the loop contains and calls. */
} LoopCost;

typedef struct Baseline {
    Runner *runner;
    Log *log;
    Reference *reference;
    const Space *space;
    RunList runs;
    bool is_current; /* A run since the start has given the reference output, which may be from the log. */
    LoopCost *costs; /* For each loop. NULL if there is no profile. */
} Baseline;

Version baseline_version(Buffer text);

/* Returns false after reporting that it could not be built. */
bool baseline_build(const Runner *runner, const Version *version);

/* Runs it until there are `run_count` runs. Returns false if the deadline came first, or after reporting an error. */
bool baseline_measure(Baseline *baseline, int run_count);

/* A profile that cannot be had is only a warning. */
void baseline_profile(Baseline *baseline);

/* Beside modelled times, which have no noise, its time is the least CPU time of its runs. */
double baseline_seconds(const Baseline *baseline, bool is_modelled);

/* Says where a candidate's output differs, or returns NULL. */
const char *baseline_difference(Baseline *baseline, Arena *arena, const char *output);

/* The log cannot know of a change in the program's data, its libraries or its Makefile. Returns false after reporting
 * that the output is no longer the one in the log. */
bool baseline_check_current(Baseline *baseline);

#endif
