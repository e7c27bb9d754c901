#include "simulators/pezy/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_LINE_SECONDS = 2, LONGEST_SILENCE_SECONDS = 15, MILLION = 1000000 };

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void show_if_due(Progress *progress) {
    double elapsed = progress->is_shown ? seconds_now() - progress->start : 0;
    if (elapsed < progress->next_line)
        return;
    fprintf(stderr, "PEZY-SC simulator: %.0f s, launch %" PRIu64 ", kernel '%s'", elapsed, progress->launches,
            progress->kernel);
    if (progress->events)
        fprintf(stderr, ", %" PRIu64 " million events (ACCC_SIM=fast is quicker)", progress->events / MILLION);
    fputc('\n', stderr);
    progress->next_line = elapsed + (elapsed < LONGEST_SILENCE_SECONDS ? elapsed : LONGEST_SILENCE_SECONDS);
}

void progress_note_launch(Progress *progress, const char *kernel) {
    if (!progress->launches)
        *progress =
            (Progress){.is_shown = isatty(STDERR_FILENO), .start = seconds_now(), .next_line = FIRST_LINE_SECONDS};
    progress->launches++;
    progress->kernel = kernel;
    show_if_due(progress);
}

void progress_note_events(Progress *progress, int count) {
    progress->events += (uint64_t)count;
    show_if_due(progress);
}
