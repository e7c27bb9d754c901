/* Commands that may crash or hang. Nothing that a job starts outlives it, or outlives accc-tune, even after a kill. */
#ifndef ACCC_FRONTEND_TUNE_MEASURE_JOB_H
#define ACCC_FRONTEND_TUNE_MEASURE_JOB_H

#include "xcodeml/support/diagnostics.h"

#include <sys/types.h>

typedef struct Job {
    StringList command;
    StringList environment;      /* NAME=value to set, NAME to unset. */
    const char *folder;          /* NULL for the current one. */
    const char *input;           /* NULL for none. */
    const char *output, *errors; /* They may be one file. */
    double limit;                /* Seconds; may be infinite. */
    pid_t supervisor;
    int channel;
} Job;

typedef struct JobResult {
    bool is_stopped;
    int wait_status;
    double wall_seconds, cpu_seconds;
} JobResult;

/* Seconds since some fixed moment. */
double clock_now(void);

void job_start(Diagnostics *diagnostics, Job *job);

/* A job that the system could not start has been reported as an error, and counts as stopped. So has one that met a
 * full disk, whose result says nothing about the command. */
JobResult job_finish(Diagnostics *diagnostics, const Job *job);

/* How it ended, followed by the start of its messages. */
const char *job_describe_failure(Arena *arena, const Job *job, JobResult result);

#endif
