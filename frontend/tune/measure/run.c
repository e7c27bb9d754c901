#include "frontend/tune/measure/run.h"

#define AS_NAME(id, name, words) name,
#define AS_WORDS(id, name, words) words,
const char *const outcome_names[] = {OUTCOMES(AS_NAME)}, *const outcome_words[] = {OUTCOMES(AS_WORDS)};

static int count_no_slower(const RunList *runs, double seconds) {
    int count = 0;
    LIST_FOR (run, *runs)
        count += run.seconds <= seconds;
    return count;
}

const Run *runs_median(const RunList *runs) {
    const Run *median = NULL;
    LIST_FOR (run, *runs)
        if (2 * count_no_slower(runs, run.seconds) >= runs->count && (!median || run.seconds < median->seconds))
            median = &runs->items[run_index];
    return median;
}
