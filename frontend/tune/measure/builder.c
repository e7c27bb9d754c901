#include "frontend/tune/measure/builder.h"

#include "frontend/driver/support/files.h"
#include "frontend/driver/support/words.h"
#include "frontend/tune/measure/compilation.h"
#include "frontend/tune/measure/project_copy.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The finalists of a search are run again, and are mostly among the latest programs. */
enum { KEPT_PROGRAMS = 32, MOST_JOBS = 256 };
/* A build hangs if it takes both this long and this many times the slowest good one. */
enum { HANGING_SECONDS = 120, HANGING_FACTOR = 20 };

struct Builder {
    const Driver *driver;
    const Settings *settings;
    const char *source;
    ProjectCopy *project; /* NULL without --build. */
    Compilation compilation;
    StringList environment; /* For the user's commands. */
    LIST(Program *) programs;
    int oldest;
    double slowest_seconds;
};

typedef struct Build {
    const char *key;
    Program *program;
    Job job;
} Build;

static StringList command_environment(const Driver *driver) {
    Arena *arena = driver->arena;
    const char *path = getenv("PATH");
    StringList environment = {0};
    LIST_PUSH(arena, environment,
              arena_format(arena, "PATH=%s:%s", driver->installation->bin_dir, path ? path : "/usr/bin:/bin"));
    const Targets *targets = &driver->options->kernels.targets;
    if (!targets->is_automatic)
        LIST_PUSH(arena, environment, arena_format(arena, "ACCC_TARGET=%s", backends_spell(arena, targets->backends)));
    return environment;
}

int builder_width(const Builder *builder) {
    return builder->project ? 1 : (int)fmin(builder->settings->jobs, MOST_JOBS);
}

static void add_program(Builder *builder) {
    Arena *arena = builder->driver->arena;
    Program *program = ARENA_NEW(arena, Program);
    if (builder->project) {
        program->folder = builder->project->folder;
    } else {
        program->folder = workspace_path(builder->driver->workspace, "candidate");
        program->path = arena_format(arena, "%s/a.out", program->folder);
        mkdir(program->folder, 0700);
    }
    LIST_PUSH(arena, builder->programs, program);
}

Builder *builder_new(const Driver *driver, const Settings *settings) {
    Builder *builder = ARENA_NEW(driver->arena, Builder);
    *builder = (Builder){.driver = driver,
                         .settings = settings,
                         .source = driver->options->inputs.items[0]->path,
                         .environment = command_environment(driver)};
    if (settings->build) {
        builder->project = project_copy_new(driver, builder->source);
        if (!builder->project)
            return NULL;
    } else {
        builder->compilation = compilation_plan(driver, settings->compiler_words);
        if (!compilation_check_source(driver, &builder->compilation, settings))
            return NULL;
    }
    for (int count = builder->project ? 1 : builder_width(builder) + KEPT_PROGRAMS; count > 0; count--)
        add_program(builder);
    return builder;
}

static Job shell_job(Arena *arena, const Builder *builder, const char *command) {
    Job job = {.folder = builder->project ? builder->project->folder : NULL};
    words_add(arena, &job.command, WORDS("/bin/sh", "-c", command, "sh"));
    words_add(arena, &job.environment, builder->environment);
    return job;
}

static bool set_out(Arena *arena, const Builder *builder, const Version *version, Build *build) {
    Diagnostics *diagnostics = builder->driver->diagnostics;
    if (builder->project) {
        build->job = shell_job(arena, builder, builder->settings->build);
        return project_copy_set_source(diagnostics, builder->project, &version->text);
    }
    const Program *program = build->program;
    const char *source = arena_format(arena, "%s/%s", program->folder, path_base_name(builder->source));
    build->job.command = compilation_command(arena, &builder->compilation, program->folder, source, program->path);
    if (version->is_serial)
        LIST_PUSH(arena, build->job.command, "-fno-openacc");
    return file_write(diagnostics, source, version->text.bytes, version->text.length);
}

static bool start_build(Arena *arena, Builder *builder, const Version *version, double deadline, Build *build) {
    int place = builder->oldest;
    builder->oldest = (place + 1) % builder->programs.count;
    *build = (Build){.key = version->key, .program = builder->programs.items[place]};
    build->program->key = NULL;
    if (!set_out(arena, builder, version, build))
        return false;
    double hanging = builder->slowest_seconds > 0 ? fmax(HANGING_SECONDS, HANGING_FACTOR * builder->slowest_seconds)
                                                  : (double)INFINITY;
    build->job.limit = fmin(hanging, deadline - clock_now());
    build->job.output = build->job.errors =
        arena_format(arena, "%s/messages-%d", builder->driver->workspace->folder, place);
    job_start(builder->driver->diagnostics, &build->job);
    return true;
}

static void finish_build(Builder *builder, const Build *build, double deadline) {
    Diagnostics *diagnostics = builder->driver->diagnostics;
    JobResult result = job_finish(diagnostics, &build->job);
    if (diagnostics->error_count > 0 || (result.is_stopped && clock_now() >= deadline))
        return;
    bool is_built = !result.is_stopped && result.wait_status == 0;
    if (is_built)
        builder->slowest_seconds = fmax(builder->slowest_seconds, result.wall_seconds);
    build->program->key = build->key;
    build->program->has_run = false;
    build->program->failure = is_built ? NULL : job_describe_failure(diagnostics->arena, &build->job, result);
}

static Program *find_program(const Builder *builder, const char *key) {
    LIST_FOR (program, builder->programs)
        if (program->key && strcmp(program->key, key) == 0)
            return program;
    return NULL;
}

void builder_prepare(Builder *builder, VersionList versions, double deadline) {
    Arena arena = {0};
    Build *builds = arena_alloc(&arena, (size_t)builder_width(builder) * sizeof *builds);
    int count = 0;
    LIST_FOR (version, versions)
        if (count < builder_width(builder) && !find_program(builder, version.key))
            count += start_build(&arena, builder, &version, deadline, &builds[count]);
    for (int i = 0; i < count; i++)
        finish_build(builder, &builds[i], deadline);
    arena_free(&arena);
}

Program *builder_get(Builder *builder, const Version *version, double deadline) {
    builder_prepare(builder, (VersionList){.items = (Version[]){*version}, .count = 1}, deadline);
    return find_program(builder, version->key);
}

Job builder_start_command(Arena *arena, const Builder *builder, const Program *program) {
    const Settings *settings = builder->settings;
    Job job = {0};
    if (!settings->run)
        LIST_PUSH(arena, job.command, program->path);
    else if (settings->program_arguments.count > 0)
        job = shell_job(arena, builder, arena_format(arena, "%s \"$@\"", settings->run));
    else
        job = shell_job(arena, builder, settings->run);
    if (settings->run && program->path)
        LIST_PUSH(arena, job.environment, arena_format(arena, "ACCC_TUNE_PROGRAM=%s", program->path));
    words_add(arena, &job.command, settings->program_arguments);
    return job;
}

StringList builder_module_folders(const Builder *builder) {
    Arena *arena = builder->driver->arena;
    StringList folders = {0};
    if (builder->project)
        words_add(arena, &folders, WORDS(builder->project->folder, path_folder(arena, builder->project->source)));
    else if (builder->compilation.module_folder)
        LIST_PUSH(arena, folders, builder->compilation.module_folder);
    return folders;
}

bool builder_check_commands(const Builder *builder) {
    if (!builder->project || !project_copy_is_unread(builder->project))
        return true;
    Diagnostics *diagnostics = builder->driver->diagnostics;
    diag_error(diagnostics, (Location){0}, "--build does not read the candidate for '%s'", builder->source);
    diag_note(diagnostics, (Location){0}, "it runs in a copy of the current folder, so its paths must be relative");
    return false;
}
