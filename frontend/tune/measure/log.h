/* Every run of a search, written as it ends. A search resumes by starting again and taking its runs from here for as
 * long as there are any, so it needs no other state. docs/tuning.md has the format. */
#ifndef ACCC_FRONTEND_TUNE_MEASURE_LOG_H
#define ACCC_FRONTEND_TUNE_MEASURE_LOG_H

#include "frontend/tune/measure/run.h"
#include "xcodeml/support/diagnostics.h"

typedef struct Log Log;

/* `fingerprint` stands for all that a run's result depends on. A log with another one is emptied.
 * Returns NULL after reporting an error. */
Log *log_open(Diagnostics *diagnostics, const char *path, uint64_t fingerprint, bool restarts);

/* `key` names a program. These see the runs of earlier searches, each once. */
bool log_has(const Log *log, const char *key);
bool log_take(Log *log, const char *key, Run *run);

/* Returns false after reporting an error. The log then has no part of the run. */
bool log_add(Log *log, const char *key, const Run *run);

#endif
