#include "frontend/tune/measure/runner.h"

#include "frontend/driver/support/words.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { COMPILING_SECONDS = 60, LARGEST_OUTPUT = 1 << 28 };

/* One start of a program. runtime/core/profile/tuning.h describes the notes. */
typedef struct Attempt {
    Runner *runner;
    Arena *arena;
    const Program *program;
    StringList environment;
    bool is_candidate;
    Limits limits;
} Attempt;

static const char *path_of(const Attempt *attempt, const char *name) {
    return arena_format(attempt->arena, "%s/%s", attempt->runner->driver->workspace->folder, name);
}

/* It is removed, so that the next run cannot be credited with it. A missing file is empty. */
static Buffer take_file(const Attempt *attempt, const char *name) {
    Buffer text = buffer_new(attempt->arena);
    buffer_read_file(&text, path_of(attempt, name));
    unlink(path_of(attempt, name));
    return text;
}

static bool uses_model(const Attempt *attempt) {
    return attempt->is_candidate && attempt->runner->device == DEVICE_SIMULATOR;
}

static Job make_job(const Attempt *attempt) {
    Arena *arena = attempt->arena;
    Job job = builder_start_command(arena, attempt->runner->builder, attempt->program);
    job.input = attempt->runner->input;
    job.output = path_of(attempt, "output");
    job.errors = path_of(attempt, "errors");
    job.limit = uses_model(attempt) ? attempt->limits.simulated_wall : attempt->limits.wall;
    job.limit = fmin(job.limit, attempt->runner->deadline - clock_now());
    words_add(arena, &job.environment, attempt->environment);
    /* A profile slows real devices, and so do the notices. */
    words_add(arena, &job.environment, WORDS("ACCC_PROFILE", "ACCC_NOTIFY"));
    LIST_PUSH(arena, job.environment, arena_format(arena, "ACCC_TUNE_NOTES=%s", path_of(attempt, "notes")));
    if (uses_model(attempt)) {
        double microseconds = fmin(ceil(attempt->limits.modelled * 1e6) + 1, INT_MAX);
        words_add(arena, &job.environment,
                  WORDS(arena_format(arena, "ACCC_PROFILE=%s", path_of(attempt, "profile")),
                        arena_format(arena, "ACCC_TUNE_MICROSECONDS=%.0f", microseconds)));
    }
    return job;
}

/* As a string, and without the program's folder, which argv[0] and __FILE__ would make differ between programs. */
static const char *take_output(const Attempt *attempt) {
    Buffer raw = take_file(attempt, "output"), output = buffer_new(attempt->arena);
    for (const char *next = raw.bytes; next < raw.bytes + raw.length;) {
        const char *rest = *next == '/' ? word_after(next, attempt->program->folder) : NULL;
        if (rest)
            buffer_putc(&output, '.');
        else if (*next)
            buffer_putc(&output, *next);
        else
            buffer_puts(&output, "\\0");
        next = rest ? rest : next + 1;
    }
    return output.bytes;
}

static DeviceKind kind_of(const char *note) {
    if (word_matches(note, "simulated *"))
        return DEVICE_SIMULATOR;
    return word_matches(note, "real opencl *") ? DEVICE_COMPILING : DEVICE_PLAIN;
}

static void read_notes(const Attempt *attempt, Run *run) {
    StringList notes = words_split_at(attempt->arena, take_file(attempt, "notes").bytes, "\n");
    const char *device_note = NULL;
    LIST_FOR (note, notes)
        if (strchr(note, ' ') && attempt->is_candidate)
            device_note = note;
    if (device_note) {
        run->device = strchr(device_note, ' ') + 1;
        if (attempt->runner->device == DEVICE_UNKNOWN)
            attempt->runner->device = kind_of(device_note);
    }
    if (words_contain(notes, "stopped")) {
        run->outcome = OUTCOME_STOPPED;
        run->is_modelled = true;
        run->seconds = attempt->limits.modelled;
        run->text = arena_format(attempt->arena, "after %.3g s of modelled time", run->seconds);
    }
}

static void read_model(const Attempt *attempt, const char *profile, Run *run) {
    const char *seconds = strstr(profile, "\"seconds\":");
    if (!seconds)
        return;
    if (strstr(profile, "\"cycles\":")) {
        run->is_modelled = true;
        run->seconds = fmax(0, strtod(strchr(seconds, ':') + 1, NULL));
    } else if (*run->device) {
        attempt->runner->device = DEVICE_PLAIN;
        diag_warning(attempt->runner->driver->diagnostics, (Location){0},
                     "the candidates run on a simulator that counts no cycles (%s), so the times are its own and say "
                     "little about the hardware",
                     run->device);
    }
}

static void read_printed_time(const Attempt *attempt, Run *run) {
    double seconds = reference_printed_time(attempt->runner->reference, run->text);
    if (seconds >= 0) {
        run->seconds = seconds;
        return;
    }
    run->outcome = OUTCOME_WRONG;
    run->text = arena_format(attempt->arena, "no time follows '%s'", attempt->runner->settings->time_pattern);
}

static void judge_end(const Attempt *attempt, const Job *job, JobResult result, Run *run) {
    struct stat output;
    if (result.is_stopped || result.wait_status != 0) {
        run->outcome = result.is_stopped ? OUTCOME_STOPPED : OUTCOME_CRASHED;
        run->text = job_describe_failure(attempt->arena, job, result);
    } else if (stat(job->output, &output) == 0 && output.st_size > LARGEST_OUTPUT) {
        run->outcome = OUTCOME_WRONG;
        run->text = "it is too long to compare";
    } else {
        run->text = take_output(attempt);
    }
}

static bool run_once(const Attempt *attempt, Run *run) {
    Runner *runner = attempt->runner;
    Diagnostics *diagnostics = runner->driver->diagnostics;
    Job job = make_job(attempt);
    job_start(diagnostics, &job);
    JobResult result = job_finish(diagnostics, &job);
    *run = (Run){.wall_seconds = result.wall_seconds,
                 .cpu_seconds = result.cpu_seconds,
                 .seconds = result.wall_seconds,
                 .device = ""};
    judge_end(attempt, &job, result, run);
    read_notes(attempt, run);
    const char *profile = take_file(attempt, "profile").bytes;
    if (run->outcome == OUTCOME_GOOD)
        read_model(attempt, profile, run);
    if (run->outcome == OUTCOME_GOOD && runner->settings->time_pattern && !run->is_modelled)
        read_printed_time(attempt, run);
    return diagnostics->error_count == 0 && !(result.is_stopped && clock_now() >= runner->deadline);
}

static bool run_candidate(Attempt attempt, Program *program, Run *run) {
    Runner *runner = attempt.runner;
    if (runner->device == DEVICE_UNKNOWN) {
        bool has_run = run_once(&attempt, run);
        if (!has_run || runner->device == DEVICE_UNKNOWN || runner->device == DEVICE_PLAIN)
            return has_run;
    }
    if (runner->device == DEVICE_COMPILING && !program->has_run) {
        Attempt warming = attempt;
        warming.limits.wall += COMPILING_SECONDS;
        bool has_run = run_once(&warming, run);
        if (!has_run || run->outcome != OUTCOME_GOOD)
            return has_run;
    }
    program->has_run = true;
    return run_once(&attempt, run);
}

bool runner_run(Runner *runner, Arena *arena, const Version *version, StringList environment, Limits limits, Run *run) {
    Program *program = clock_now() < runner->deadline ? builder_get(runner->builder, version, runner->deadline) : NULL;
    if (!program)
        return false;
    if (program->failure) {
        *run = (Run){.outcome = OUTCOME_UNBUILT, .device = "", .text = program->failure};
        return true;
    }
    Attempt attempt = {runner, arena, program, environment, .is_candidate = !version->is_serial, .limits = limits};
    return version->is_serial ? run_once(&attempt, run) : run_candidate(attempt, program, run);
}
