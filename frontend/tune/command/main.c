/* The accc-tune command:
 *
 *     source -> space -> baseline -> search <-> ledger <-> log
 *                                       +-> the tuned file, and a report */
#include "frontend/driver/support/command_main.h"
#include "frontend/driver/support/files.h"
#include "frontend/driver/support/words.h"
#include "frontend/tune/command/messages.h"
#include "frontend/tune/command/request.h"
#include "frontend/tune/measure/standard_input.h"
#include "frontend/tune/placements.h"
#include "frontend/tune/report/findings.h"
#include "frontend/tune/report/report.h"
#include "frontend/tune/search/confirmation.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Nothing can be said without the serial runs, so they get this long even under a smaller budget. */
enum { LEAST_BASELINE_SECONDS = 30 };

typedef struct Tuning {
    Driver driver;
    Settings settings;
    double start;
} Tuning;

static bool build_original(const Runner *runner) {
    Buffer text = buffer_new(runner->driver->arena);
    if (!file_read(runner->driver->diagnostics, runner->driver->options->inputs.items[0]->path, &text))
        return false;
    Version version = baseline_version(text);
    return baseline_build(runner, &version);
}

static const Space *load_space(const Runner *runner) {
    Driver *driver = ARENA_NEW(runner->driver->arena, Driver);
    Options *options = ARENA_NEW(runner->driver->arena, Options);
    *driver = *runner->driver;
    *options = *driver->options;
    driver->options = options;
    Input *input = options->inputs.items[0];
    if (input->kind != INPUT_FORTRAN)
        return space_load(driver, input);
    if (runner->settings->build && !build_original(runner))
        return NULL;
    StringList folders = builder_module_folders(runner->builder);
    LIST_FOR (folder, folders)
        LIST_PUSH(driver->arena, options->arguments,
                  ((Argument){.role = role_of_option("-I"), .word = "-I", .value = folder}));
    return space_load(driver, input);
}

static void show_count(Arena *arena, const Space *space) {
    const char *count = placements_count(arena, space), *writable = placements_count_writable(arena, space);
    const char *part =
        strcmp(count, writable) == 0 ? "" : arena_format(arena, ", of which %s can be written", writable);
    tell("%s has %d loop%s and %s placement%s%s", space->path, space->loops.count, plural(space->loops.count), count,
         plural(space->loops.count + 1), part);
}

static void say_interrupted(int number) {
    static const char message[] = "\naccc-tune: interrupted; the same command resumes the search\n";
    if (write(STDERR_FILENO, message, sizeof message - 1) < 0)
        _exit(1);
    signal(number, SIG_DFL);
    raise(number);
}

static bool measure_baseline(const Tuning *tuning, Baseline *baseline) {
    Diagnostics *diagnostics = tuning->driver.diagnostics;
    baseline->runner->deadline = tuning->start + fmax(tuning->settings.budget, LEAST_BASELINE_SECONDS);
    /* Two runs show which lines of the output vary. */
    if (!baseline_measure(baseline, tuning->settings.is_exhaustive ? FULL_RUN_COUNT : 2)) {
        if (diagnostics->error_count == 0)
            diag_error(diagnostics, (Location){0}, "the budget ended before the serial program had been timed");
        return false;
    }
    tell("the serial program takes %.4g s, and %.4g s of CPU time", baseline_seconds(baseline, false),
         baseline_seconds(baseline, true));
    if (reference_line_count(baseline->reference) == 0)
        diag_warning(diagnostics, (Location){0},
                     "the program prints nothing that can be compared, so only its exit status checks a candidate");
    baseline_profile(baseline);
    baseline->runner->deadline = tuning->start + tuning->settings.budget;
    return diagnostics->error_count == 0;
}

static bool write_results(const Tuning *tuning, const Search *search) {
    const Settings *settings = &tuning->settings;
    const Candidate *winner = ledger_winner(search->ledger);
    Buffer tuned = buffer_new(search->arena), page = buffer_new(search->arena);
    space_write(search->space, winner->choices, &tuned);
    report_write(&page, search, &tuned);
    LIST_FOR (loop, search->space->loops)
        if (loop->caveat && choices_wrap(search->space, winner->choices, loop))
            diag_warning(tuning->driver.diagnostics, (Location){search->space->path, loop->first_line, 1}, "%s",
                         loop->caveat);
    StringList findings = findings_on_search(search);
    LIST_FOR (line, findings)
        tell("%s", line);
    if (!file_write(tuning->driver.diagnostics, settings->output, tuned.bytes, tuned.length) ||
        !file_write(tuning->driver.diagnostics, settings->report, page.bytes, page.length))
        return false;
    tell("wrote %s%s, and the report %s", settings->output, winner == search->ledger->original ? " with no change" : "",
         settings->report);
    return true;
}

static bool search_and_write(const Tuning *tuning, Baseline *baseline) {
    const Driver *driver = &tuning->driver;
    const Settings *settings = &tuning->settings;
    show_count(driver->arena, baseline->space);
    baseline->log = log_open(driver->diagnostics, settings->log, request_fingerprint(driver, settings, baseline->space),
                             settings->restarts);
    if (signal(SIGINT, say_interrupted) == SIG_IGN)
        signal(SIGINT, SIG_IGN);
    if (!baseline->log || !measure_baseline(tuning, baseline))
        return false;
    Search *search = search_new(driver->arena, settings, ledger_new(driver->arena, baseline));
    (settings->is_exhaustive ? search_exhaustively : search_genetically)(search);
    if (driver->diagnostics->error_count == 0)
        search_settle(search);
    if (driver->diagnostics->error_count == 0)
        confirm_winner(search);
    return driver->diagnostics->error_count == 0 && baseline_check_current(baseline) && write_results(tuning, search);
}

static int work(Workspace *workspace, void *state) {
    Tuning *tuning = state;
    tuning->driver.workspace = workspace;
    Reference *reference = reference_new(tuning->driver.diagnostics, &tuning->settings);
    Runner runner = {.driver = &tuning->driver, .settings = &tuning->settings, .reference = reference};
    runner.builder = reference ? builder_new(&tuning->driver, &tuning->settings) : NULL;
    const Space *space = runner.builder ? load_space(&runner) : NULL;
    if (!space)
        return 1;
    if (tuning->settings.counts_only)
        return puts(placements_count(tuning->driver.arena, space)) < 0 || fflush(stdout) != 0;
    if (!request_check_includes(tuning->driver.diagnostics, &tuning->settings, space))
        return 1;
    runner.input = standard_input_keep(&tuning->driver);
    return !search_and_write(tuning, &(Baseline){.runner = &runner, .reference = reference, .space = space});
}

static int run(Diagnostics *diagnostics, StringList words) {
    Installation installation;
    Options options;
    Tuning tuning = {.driver = {.arena = diagnostics->arena,
                                .diagnostics = diagnostics,
                                .options = &options,
                                .installation = &installation,
                                .host = &(HostFacts){0}},
                     .start = clock_now()};
    if (!settings_parse(diagnostics, words, &tuning.settings))
        return 1;
    if (!installation_find(diagnostics, &installation) ||
        !options_parse(diagnostics, false, tuning.settings.compiler_words, &options) ||
        !request_check(diagnostics, &options, &tuning.settings))
        return 1;
    return workspace_run(diagnostics, work, &tuning);
}

int main(int argc, char **argv) {
    return command_main((CommandInfo){"accc-tune", settings_help, run}, argc, argv);
}
