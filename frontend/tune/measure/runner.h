/* Builds a version if need be, and times one run of it. Nothing else runs meanwhile. */
#ifndef ACCC_FRONTEND_TUNE_MEASURE_RUNNER_H
#define ACCC_FRONTEND_TUNE_MEASURE_RUNNER_H

#include "frontend/tune/measure/builder.h"
#include "frontend/tune/measure/reference.h"
#include "frontend/tune/measure/run.h"

/* In seconds; each may be infinite. */
typedef struct Limits {
    double wall;
    double modelled, simulated_wall; /* On a timed simulator, in place of `wall`. */
} Limits;

typedef enum DeviceKind {
    DEVICE_UNKNOWN,
    DEVICE_PLAIN,     /* A run takes what it takes. */
    DEVICE_COMPILING, /* A program's first run also compiles its kernels. */
    DEVICE_SIMULATOR, /* One that has a model, until a run shows otherwise. */
} DeviceKind;

typedef struct Runner {
    const Driver *driver;
    const Settings *settings;
    Builder *builder;
    const Reference *reference;
    const char *input; /* The path of each run's standard input, or NULL. */
    double deadline;   /* By clock_now. */
    DeviceKind device; /* Learnt from the first candidate that uses one, since --build may pick any. */
} Runner;

/* A good run has its output as its text, not yet compared. Returns false, and no run, if the deadline came first or
 * after reporting an error. */
bool runner_run(Runner *runner, Arena *arena, const Version *version, StringList environment, Limits limits, Run *run);

#endif
