/* What became of one attempt to run a program. */
#ifndef ACCC_FRONTEND_TUNE_MEASURE_RUN_H
#define ACCC_FRONTEND_TUNE_MEASURE_RUN_H

#include "xcodeml/support/arena.h"

#include <stdbool.h>

/* The name in the log, and the words for the user. */
#define OUTCOMES(X)                              \
    X(GOOD, "good", "correct")                   \
    X(UNBUILT, "unbuilt", "failed to build")     \
    X(CRASHED, "crashed", "crashed")             \
    X(STOPPED, "stopped", "stopped as too slow") \
    X(WRONG, "wrong", "gave the wrong output")
#define AS_OUTCOME(id, name, words) OUTCOME_##id,
typedef enum Outcome { OUTCOMES(AS_OUTCOME) OUTCOME_COUNT } Outcome;

extern const char *const outcome_names[], *const outcome_words[];

typedef struct Run {
    Outcome outcome;
    double wall_seconds, cpu_seconds;
    double seconds; /* What counts: wall time, the time that it printed, or the modelled time of its regions. */
    bool is_modelled;
    const char *device; /* The first that it used, or "". */
    const char *text;   /* What went wrong; else its output, if that is kept. */
} Run;

typedef LIST(Run) RunList;

/* Of an even number, the faster of the middle two. */
const Run *runs_median(const RunList *runs);

#endif
