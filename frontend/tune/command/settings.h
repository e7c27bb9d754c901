/* The command line of accc-tune. */
#ifndef ACCC_FRONTEND_TUNE_COMMAND_SETTINGS_H
#define ACCC_FRONTEND_TUNE_COMMAND_SETTINGS_H

#include "xcodeml/support/diagnostics.h"

typedef struct Settings {
    StringList compiler_words, program_arguments;
    const char *output, *log, *report; /* NULL where they are not given, as are the next three. */
    const char *build, *run;
    const char *time_pattern;
    StringList ignored_patterns;
    bool counts_only, is_exhaustive, restarts;
    double budget;  /* Infinite without --budget. */
    double timeout; /* Negative where it is not given, as are the next three. */
    double tolerance, absolute_tolerance;
    int candidate_limit;
    int jobs, seed;
} Settings;

extern const char settings_help[];

/* Returns false after reporting an error. */
bool settings_parse(Diagnostics *diagnostics, StringList words, Settings *settings);

#endif
