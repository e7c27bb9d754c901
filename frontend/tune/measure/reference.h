/* The output that a candidate must give. */
#ifndef ACCC_FRONTEND_TUNE_MEASURE_REFERENCE_H
#define ACCC_FRONTEND_TUNE_MEASURE_REFERENCE_H

#include "frontend/tune/command/settings.h"

typedef struct Reference Reference;

/* Returns NULL after reporting a bad pattern. */
Reference *reference_new(Diagnostics *diagnostics, const Settings *settings);

/* Takes the output of a serial run. Lines that differ from the first such run are left out from now on, with a notice.
 * Returns false after reporting that the two have different numbers of lines. */
bool reference_learn(Reference *reference, const char *output);

/* The number of lines that are compared. */
int reference_line_count(const Reference *reference);

/* Says where `output` differs, or returns NULL. */
const char *reference_difference(Arena *arena, const Reference *reference, const char *output);

/* The time in `output` that --time asks for, or a negative number. */
double reference_printed_time(const Reference *reference, const char *output);

#endif
