#include "frontend/tune/command/settings.h"

#include "frontend/driver/options/response_files.h"
#include "frontend/driver/options/roles.h"
#include "frontend/driver/support/words.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

const char settings_help[] =
    "Usage: accc-tune [options] FILE... -o OUT [-- program arguments]\n"
    "Finds the fastest OpenACC directives for the first file by measuring, and writes it with them to OUT.\n"
    "Options not listed here, such as -O2 and -target=, go to accc.\n"
    "\n"
    "  --count                  Print the number of placements, and stop\n"
    "  --search=genetic|exhaustive  The method. Default: genetic\n"
    "  --budget=SECONDS         End the search after this time\n"
    "  --candidates=N           End it after this many candidates\n"
    "  --seed=N                 The seed of the genetic search. Default: 1\n"
    "  --build=COMMAND          Build with this command, in a copy of the current folder\n"
    "  --run=COMMAND            Run with this command\n"
    "  --jobs=N                 How many candidates are built at once. Default: one for each processor\n"
    "  --timeout=SECONDS        Stop a candidate after this time. Default: 5 times the serial program's\n"
    "  --time=REGEX             Take a run's time from the number after this text in its output\n"
    "  --ignore=REGEX           Do not compare the lines of output that match. May be repeated\n"
    "  --tolerance=X            The relative difference allowed in numbers. Default: 1e-5, and none in integers\n"
    "  --absolute-tolerance=X   A difference that is always allowed\n"
    "  --log=FILE               The log from which a search resumes. Default: OUT.log\n"
    "  --restart                Do not resume\n"
    "  --report=FILE            The HTML report. Default: OUT.html\n";

static bool read_number(const char *text, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*number);
}

static const char *take_real(const char *value, bool may_be_zero, double *number) {
    if (read_number(value, number) && (*number > 0 || (may_be_zero && *number == 0)))
        return NULL;
    return may_be_zero ? "a number of at least 0" : "a positive number";
}

static const char *take_integer(const char *value, bool may_be_zero, int *integer) {
    double number;
    if (take_real(value, may_be_zero, &number) || number > INT_MAX || number != floor(number))
        return may_be_zero ? "an integer from 0 to 2147483647" : "an integer from 1 to 2147483647";
    *integer = (int)number;
    return NULL;
}

static const char *take_text(const char *value, const char **text) {
    *text = value;
    return *value ? NULL : "a value";
}

static const char *take_method(const char *value, Settings *settings) {
    settings->is_exhaustive = strcmp(value, "exhaustive") == 0;
    return settings->is_exhaustive || strcmp(value, "genetic") == 0 ? NULL : "genetic or exhaustive";
}

static const char *take_ignored(Arena *arena, const char *value, Settings *settings) {
    LIST_PUSH(arena, settings->ignored_patterns, value);
    return *value ? NULL : "a value";
}

/* Returns false if there is no such option. `wanted` says what a bad value should have been, or becomes NULL. */
static bool take_value(Arena *arena, const char *name, const char *value, Settings *settings, const char **wanted) {
    if (strcmp(name, "--search") == 0)
        *wanted = take_method(value, settings);
    else if (strcmp(name, "--budget") == 0)
        *wanted = take_real(value, false, &settings->budget);
    else if (strcmp(name, "--timeout") == 0)
        *wanted = take_real(value, false, &settings->timeout);
    else if (strcmp(name, "--tolerance") == 0)
        *wanted = take_real(value, true, &settings->tolerance);
    else if (strcmp(name, "--absolute-tolerance") == 0)
        *wanted = take_real(value, true, &settings->absolute_tolerance);
    else if (strcmp(name, "--candidates") == 0)
        *wanted = take_integer(value, true, &settings->candidate_limit);
    else if (strcmp(name, "--seed") == 0)
        *wanted = take_integer(value, true, &settings->seed);
    else if (strcmp(name, "--jobs") == 0)
        *wanted = take_integer(value, false, &settings->jobs);
    else if (strcmp(name, "--ignore") == 0)
        *wanted = take_ignored(arena, value, settings);
    else if (strcmp(name, "--time") == 0)
        *wanted = take_text(value, &settings->time_pattern);
    else if (strcmp(name, "--build") == 0)
        *wanted = take_text(value, &settings->build);
    else if (strcmp(name, "--run") == 0)
        *wanted = take_text(value, &settings->run);
    else if (strcmp(name, "--log") == 0)
        *wanted = take_text(value, &settings->log);
    else if (strcmp(name, "--report") == 0)
        *wanted = take_text(value, &settings->report);
    else if (strcmp(name, "-o") == 0 || strcmp(name, "--output") == 0)
        *wanted = take_text(value, &settings->output);
    else
        return false;
    return true;
}

static bool take_flag(const char *word, Settings *settings) {
    bool *flag = strcmp(word, "--count") == 0     ? &settings->counts_only
                 : strcmp(word, "--restart") == 0 ? &settings->restarts
                                                  : NULL;
    if (flag)
        *flag = true;
    return flag != NULL;
}

/* These return how many words they took. `next` is NULL after the last. */
static int take_own_option(Diagnostics *diagnostics, const char *word, const char *next, Settings *settings) {
    if (take_flag(word, settings))
        return 1;
    bool is_short = word_matches(word, "-o*");
    size_t length = is_short ? strlen("-o") : strcspn(word, "=");
    const char *name = arena_copy(diagnostics->arena, word, length), *wanted;
    const char *value = word[length] ? word + length + !is_short : next ? next : "";
    if (!take_value(diagnostics->arena, name, value, settings, &wanted))
        return 0;
    if (wanted)
        diag_error(diagnostics, (Location){0}, "%s takes %s, not '%s'", name, wanted, value);
    return word[length] ? 1 : 2;
}

/* The folder for modules is only read: those of the candidates go elsewhere. */
static int take_compiler_option(Arena *arena, const char *word, const char *next, Settings *settings) {
    if (word_matches(word, "-module"))
        word = "-I";
    else if (word_matches(word, "-J*"))
        word = arena_format(arena, "-I%s", word_after(word, "-J"));
    LIST_PUSH(arena, settings->compiler_words, word);
    if (!next || !option_takes_next_word(word))
        return 1;
    LIST_PUSH(arena, settings->compiler_words, next);
    return 2;
}

static int processor_count(void) {
    cpu_set_t processors;
    return sched_getaffinity(0, sizeof processors, &processors) == 0 ? CPU_COUNT(&processors) : 1;
}

bool settings_parse(Diagnostics *diagnostics, StringList words, Settings *settings) {
    *settings = (Settings){.budget = INFINITY,
                           .timeout = -1,
                           .tolerance = -1,
                           .absolute_tolerance = -1,
                           .candidate_limit = -1,
                           .jobs = processor_count(),
                           .seed = 1};
    int end = 0;
    while (end < words.count && strcmp(words.items[end], "--") != 0)
        end++;
    for (int i = end + 1; i < words.count; i++)
        LIST_PUSH(diagnostics->arena, settings->program_arguments, words.items[i]);
    words = response_files_expand(diagnostics, (StringList){.items = words.items, .count = end});
    for (int i = 0; i < words.count;) {
        const char *word = words.items[i], *next = i + 1 < words.count ? words.items[i + 1] : NULL;
        int taken = take_own_option(diagnostics, word, next, settings);
        i += taken ? taken : take_compiler_option(diagnostics->arena, word, next, settings);
    }
    if (settings->build && !settings->run && !settings->counts_only)
        diag_error(diagnostics, (Location){0}, "--build needs --run, to say how the program is started");
    return diagnostics->error_count == 0;
}
