#include "frontend/tune/measure/reference.h"

#include "frontend/tune/command/messages.h"
#include "frontend/tune/measure/numbers.h"

#include <math.h>
#include <regex.h>
#include <string.h>

enum { SHOWN_COLUMNS = 160, SHOWN_NOTICES = 5 };

static const double default_tolerance = 1e-5;
/* A printed error or residual is rounding noise, which no relative tolerance covers. */
static const double noise_share = 1e-10;

typedef struct Line {
    int number;
    const char *text;
    bool varies;
} Line;

typedef LIST(Line) LineList;

struct Reference {
    Diagnostics *diagnostics;
    const Settings *settings;
    LIST(regex_t *) ignored;
    regex_t *time;
    bool has_lines;
    LineList lines;
    int varying_count;
    Tolerance tolerance;
};

static regex_t *ignore(Reference *reference, const char *option, const char *pattern) {
    Arena *arena = reference->diagnostics->arena;
    regex_t *compiled = ARENA_NEW(arena, regex_t);
    int error = regcomp(compiled, pattern, REG_EXTENDED | REG_NEWLINE);
    if (error) {
        char reason[SHOWN_COLUMNS];
        regerror(error, compiled, reason, sizeof reason);
        diag_error(reference->diagnostics, (Location){0}, "%s='%s': %s", option, pattern, reason);
    }
    LIST_PUSH(arena, reference->ignored, compiled);
    return compiled;
}

Reference *reference_new(Diagnostics *diagnostics, const Settings *settings) {
    Reference *reference = ARENA_NEW(diagnostics->arena, Reference);
    *reference = (Reference){.diagnostics = diagnostics, .settings = settings};
    LIST_FOR (pattern, settings->ignored_patterns)
        ignore(reference, "--ignore", pattern);
    if (settings->time_pattern)
        reference->time = ignore(reference, "--time", settings->time_pattern);
    return diagnostics->error_count == 0 ? reference : NULL;
}

static bool is_ignored(const Reference *reference, const char *line) {
    LIST_FOR (pattern, reference->ignored)
        if (regexec(pattern, line, 0, NULL, 0) == 0)
            return true;
    return false;
}

static LineList lines_of(Arena *arena, const Reference *reference, const char *output) {
    LineList lines = {0};
    for (int number = 1; *output; number++) {
        size_t length = strcspn(output, "\n");
        Line line = {.number = number, .text = arena_copy(arena, output, length)};
        if (!is_ignored(reference, line.text))
            LIST_PUSH(arena, lines, line);
        output += length + (output[length] == '\n');
    }
    return lines;
}

static Tolerance choose_tolerance(const Reference *reference) {
    double largest = 0;
    LIST_FOR (line, reference->lines)
        if (!line.varies)
            largest = fmax(largest, numbers_largest_real(line.text));
    const Settings *settings = reference->settings;
    return (Tolerance){
        .relative = settings->tolerance >= 0 ? settings->tolerance : default_tolerance,
        .absolute = settings->absolute_tolerance >= 0 ? settings->absolute_tolerance
                    : settings->tolerance == 0        ? 0
                                                      : noise_share * fmin(largest, 1),
        .covers_integers = settings->tolerance >= 0 || settings->absolute_tolerance >= 0,
    };
}

static void leave_out(Reference *reference, Line *line) {
    line->varies = true;
    if (++reference->varying_count <= SHOWN_NOTICES)
        tell("line %d of the output differs between serial runs, and is left out: %.*s", line->number, SHOWN_COLUMNS,
             line->text);
}

bool reference_learn(Reference *reference, const char *output) {
    LineList lines = lines_of(reference->diagnostics->arena, reference, output);
    if (!reference->has_lines)
        reference->lines = lines;
    reference->has_lines = true;
    if (lines.count != reference->lines.count) {
        diag_error(reference->diagnostics, (Location){0},
                   "one serial run printed %d lines and another %d; leave out those that come and go with --ignore",
                   reference->lines.count, lines.count);
        return false;
    }
    int known = reference->varying_count;
    for (int i = 0; i < lines.count; i++)
        if (!reference->lines.items[i].varies && strcmp(reference->lines.items[i].text, lines.items[i].text) != 0)
            leave_out(reference, &reference->lines.items[i]);
    if (reference->varying_count > known && reference->varying_count > SHOWN_NOTICES)
        tell("%d lines are left out in all", reference->varying_count);
    reference->tolerance = choose_tolerance(reference);
    return true;
}

int reference_line_count(const Reference *reference) {
    return reference->lines.count - reference->varying_count;
}

const char *reference_difference(Arena *arena, const Reference *reference, const char *output) {
    LineList lines = lines_of(arena, reference, output);
    for (int i = 0; i < lines.count && i < reference->lines.count; i++) {
        Line want = reference->lines.items[i], got = lines.items[i];
        if (!want.varies && !numbers_lines_agree(want.text, got.text, reference->tolerance))
            return arena_format(arena, "line %d is '%.*s', not '%.*s'", got.number, SHOWN_COLUMNS, got.text,
                                SHOWN_COLUMNS, want.text);
    }
    if (lines.count == reference->lines.count)
        return NULL;
    return arena_format(arena, "it has %d line%s, not %d", lines.count, plural(lines.count), reference->lines.count);
}

double reference_printed_time(const Reference *reference, const char *output) {
    regmatch_t match;
    return regexec(reference->time, output, 1, &match, 0) == 0 ? numbers_first(output + match.rm_eo) : -1;
}
