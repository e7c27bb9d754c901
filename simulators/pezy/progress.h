/* Tells a user at a terminal that a long simulation is alive. It prints whole lines, ever more seldom, so that the
 * program's own output stays readable. */
#ifndef ACCC_SIMULATORS_PEZY_PROGRESS_H
#define ACCC_SIMULATORS_PEZY_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

/* Starts zeroed. */
typedef struct Progress {
    bool is_shown;
    double start, next_line; /* In the host's seconds, the second since the first. */
    const char *kernel;
    uint64_t launches, events;
} Progress;

void progress_note_launch(Progress *progress, const char *kernel);
void progress_note_events(Progress *progress, int count);

#endif
