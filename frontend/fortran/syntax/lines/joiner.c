#include "frontend/fortran/syntax/lines/joiner.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { HOLLERITH_COUNT_DIGITS = 4 };

Joiner joiner_new(Diagnostics *diagnostics, const SourceText *source, const FortranOptions *options) {
    return (Joiner){.arena = source->text.arena, .diagnostics = diagnostics, .source = source, .options = options};
}

int joiner_skip_blanks(const Joiner *joiner, const SourceLine *line, int index, int limit) {
    while (index < limit && is_source_blank(joiner_bytes(joiner, line)[index]))
        index++;
    return index < limit ? index : limit;
}

bool joiner_rest_is_comment(const Joiner *joiner, const SourceLine *line, int index, int limit) {
    index = joiner_skip_blanks(joiner, line, index, limit);
    return index == limit || joiner_bytes(joiner, line)[index] == '!';
}

const char *sentinel_name(Sentinel sentinel) {
    static const char *const names[] = {[SENTINEL_ACC] = "!$acc", [SENTINEL_XMP] = "!$xmp", [SENTINEL_OMP] = "!$omp"};
    return names[sentinel];
}

static bool is_read(const FortranOptions *options, Sentinel sentinel) {
    if (sentinel == SENTINEL_ACC)
        return !options->ignores_acc_lines;
    return options->has_xmp_lines && (sentinel == SENTINEL_XMP || options->has_openmp_lines);
}

Sentinel joiner_sentinel_at(const Joiner *joiner, SourcePlace place) {
    if (place.index + SENTINEL_LENGTH > place.line->length)
        return SENTINEL_NONE;
    const char *rest = joiner_bytes(joiner, place.line) + place.index + 1;
    for (Sentinel sentinel = SENTINEL_ACC; sentinel <= SENTINEL_OMP; sentinel++)
        if (is_read(joiner->options, sentinel) &&
            strncasecmp(rest, sentinel_name(sentinel) + 1, SENTINEL_LENGTH - 1) == 0)
            return sentinel;
    return SENTINEL_NONE;
}

const char *joiner_sentinel_name(const Joiner *joiner, SourcePlace place) {
    return sentinel_name(joiner_sentinel_at(joiner, place));
}

bool joiner_continues_directive(const Joiner *joiner, SourcePlace place) {
    return joiner->sentinel.line && joiner_sentinel_at(joiner, joiner->sentinel) == joiner_sentinel_at(joiner, place);
}

static void append(Joiner *joiner, char byte, SourcePlace place) {
    LIST_PUSH(joiner->arena, joiner->text, byte);
    LIST_PUSH(joiner->arena, joiner->places, place);
}

static void truncate_to(Joiner *joiner, int length) {
    joiner->text.count = joiner->places.count = length;
}

/* The byte before an index, or a blank at the start. */
static char byte_before(const Joiner *joiner, int index) {
    return index > 0 ? joiner->text.items[index - 1] : ' ';
}

/* Whether a constant can start here. After an asterisk it can in 2*4habcd, but not in real*8 h. */
static bool may_start_constant(const Joiner *joiner, int index) {
    index -= byte_before(joiner, index) == ' ';
    char before = byte_before(joiner, index);
    return before == '*' ? isdigit((unsigned char)byte_before(joiner, index - 1)) : strchr("(,/=", before) != NULL;
}

/* At the h of 5hhello, puts a quote in place of the count. */
static bool start_hollerith(Joiner *joiner) {
    int first = joiner->text.count, count = 0;
    for (int weight = 1; isdigit((unsigned char)byte_before(joiner, first)); weight *= 10) {
        if (joiner->text.count - first == HOLLERITH_COUNT_DIGITS)
            return false;
        count += weight * (joiner->text.items[--first] - '0');
    }
    if (!count || !may_start_constant(joiner, first))
        return false;
    joiner->text.items[first] = '\'';
    truncate_to(joiner, first + 1);
    joiner->hollerith_left = count;
    return true;
}

static void put_in_string(Joiner *joiner, char byte, SourcePlace place) {
    append(joiner, byte ? byte : ' ', place);
    if (joiner->quote) {
        joiner->quote = byte == joiner->quote ? 0 : joiner->quote;
        return;
    }
    if (byte == '\'')
        append(joiner, byte, place);
    if (--joiner->hollerith_left == 0)
        append(joiner, '\'', place);
}

static void put_blank(Joiner *joiner, SourcePlace place) {
    bool is_significant = !joiner->options->is_fixed_form || (joiner->sentinel.line && !joiner->parentheses);
    if (is_significant && byte_before(joiner, joiner->text.count) != ' ')
        append(joiner, ' ', place);
}

static void put_code(Joiner *joiner, char byte, SourcePlace place) {
    if (byte == 'h' && start_hollerith(joiner))
        return;
    if (byte == '\'' || byte == '"')
        joiner->quote = byte;
    joiner->parentheses += (byte == '(') - (byte == ')');
    append(joiner, byte, place);
}

bool joiner_put(Joiner *joiner, char byte, SourcePlace place) {
    if (joiner_in_string(joiner))
        put_in_string(joiner, byte, place);
    else if (byte == '!')
        return false;
    else if (is_source_blank(byte))
        put_blank(joiner, place);
    else if (byte == ';' && !joiner->sentinel.line)
        joiner_finish(joiner);
    else
        put_code(joiner, (char)tolower((unsigned char)byte), place);
    return true;
}

static void measure(Joiner *joiner, LogicalLine *line) {
    SourcePlace first = line->sentinel ? joiner->sentinel : line->places[0], end = line->places[line->length];
    const SourceLine *last = line->sentinel ? joiner->last_line : end.line;
    line->loc = source_place_loc(first);
    line->before = first.line->begin;
    line->begin = line->sentinel ? line->before : source_place_offset(first);
    line->end = line->sentinel ? last->begin + (size_t)last->length : source_place_offset(end);
    line->after = last->end;
    LogicalLine *previous = joiner->lines.count ? joiner->lines.items[joiner->lines.count - 1] : NULL;
    if (previous && previous->after > line->before)
        previous->after = line->before = line->begin;
}

static void add_line(Joiner *joiner) {
    int length = joiner->text.count;
    SourcePlace *places = arena_alloc(joiner->arena, (size_t)(length + 1) * sizeof *places);
    memcpy(places, joiner->places.items, (size_t)length * sizeof *places);
    places[length] = (SourcePlace){places[length - 1].line, places[length - 1].index + 1};
    LogicalLine *line = ARENA_NEW(joiner->arena, LogicalLine);
    *line =
        (LogicalLine){.sentinel = joiner->sentinel.line ? joiner_sentinel_at(joiner, joiner->sentinel) : SENTINEL_NONE,
                      .text = arena_copy(joiner->arena, joiner->text.items, (size_t)length),
                      .length = length,
                      .places = places};
    measure(joiner, line);
    LIST_PUSH(joiner->arena, joiner->lines, line);
}

void joiner_finish(Joiner *joiner) {
    if (joiner->text.count && byte_before(joiner, joiner->text.count) == ' ')
        truncate_to(joiner, joiner->text.count - 1);
    if (joiner->text.count)
        add_line(joiner);
    truncate_to(joiner, 0);
    joiner->sentinel.line = NULL;
    joiner->quote = 0;
    joiner->hollerith_left = joiner->parentheses = 0;
}
