#include "frontend/tune/space/text/listing.h"

#include "frontend/driver/support/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char byte_order_mark[] = "\xef\xbb\xbf";

Listing listing_of_file(Arena *arena, const char *bytes, size_t length) {
    Listing listing = {.bytes = bytes};
    const char *at = bytes, *end = bytes + length;
    if (strncmp(at, byte_order_mark, strlen(byte_order_mark)) == 0)
        at += strlen(byte_order_mark);
    while (at < end) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        Line line = {at,
                     newline ? newline + 1 : end,
                     (int)((newline ? newline : end) - at),
                     listing.lines.count + 1,
                     .is_first = true,
                     .is_last = true};
        line.length -= line.length && at[line.length - 1] == '\r';
        LIST_PUSH(arena, listing.lines, line);
        at = line.end;
    }
    return listing;
}

/* Where the number of a marker or a #line directive starts, or NULL for any other line. */
static const char *marker_number(Line line) {
    const char *rest = line_after(line, " # line ");
    rest = rest ? rest : line_after(line, "# ");
    return rest && isdigit((unsigned char)*rest) ? rest : NULL;
}

static const char *quoted_path(Arena *arena, const char *from, Line marker) {
    const char *open = memchr(from, '"', (size_t)(marker.end - from)), *close = marker.end - 1;
    while (open && *close != '"')
        close--;
    return open ? arena_copy(arena, open, (size_t)(close + 1 - open)) : NULL;
}

static void mark_pieces(Listing *listing) {
    Line *previous = NULL;
    for (int i = 0; i < listing->lines.count; i++) {
        Line *line = &listing->lines.items[i];
        if (!line->number)
            continue;
        if (previous && previous->number == line->number)
            previous->is_last = line->is_first = false;
        previous = line;
    }
}

Listing listing_of_expansion(Arena *arena, const char *bytes, size_t length) {
    Listing listing = listing_of_file(arena, bytes, length);
    bool is_own = true;
    int next = 1;
    for (int i = 0; i < listing.lines.count; i++) {
        Line *line = &listing.lines.items[i];
        const char *digits = marker_number(*line);
        line->number = is_own && !digits ? next++ : 0;
        if (!digits)
            continue;
        next = (int)strtol(digits, NULL, 10);
        /* Fortran's front end gives a loop its own end where it shared one with a region. */
        if (i > 0 && line[-1].number == next && line_after(line[-1], " end do"))
            line[-1].number--;
        const char *path = quoted_path(arena, digits, *line);
        listing.quoted_path = listing.quoted_path ? listing.quoted_path : path;
        is_own = path ? strcmp(path, listing.quoted_path) == 0 : is_own;
    }
    listing.quoted_path = listing.quoted_path ? listing.quoted_path : "";
    mark_pieces(&listing);
    return listing;
}

StringList listing_marked_paths(Arena *arena, const Listing *listing) {
    StringList paths = {0};
    LIST_FOR (line, listing->lines) {
        const char *digits = marker_number(line), *quoted = digits ? quoted_path(arena, digits, line) : NULL;
        StringList words = quoted ? words_split_quoted(arena, quoted) : (StringList){0};
        if (words.count && !words_contain(paths, words.items[0]))
            LIST_PUSH(arena, paths, words.items[0]);
    }
    return paths;
}

const Line *listing_line_at(const Listing *listing, size_t offset) {
    int low = 0, high = listing->lines.count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (listing->lines.items[middle].end > listing->bytes + offset)
            high = middle;
        else
            low = middle + 1;
    }
    return &listing->lines.items[low];
}

int listing_line_starting_at(const Listing *listing, size_t offset) {
    const Line *line = listing_line_at(listing, offset);
    return line->begin == listing->bytes + offset ? line->number : 0;
}

Line listing_line(const Listing *listing, int number) {
    static const char nothing[] = "";
    bool exists = number >= 1 && number <= listing->lines.count;
    return exists ? listing->lines.items[number - 1] : (Line){.begin = nothing, .end = nothing};
}

int line_indent(Line line) {
    int width = 0;
    while (width < line.length && isblank((unsigned char)line.begin[width]))
        width++;
    return width;
}

bool line_is_continued(Line line) {
    return line.length && line.begin[line.length - 1] == '\\';
}

const char *line_trimmed(Arena *arena, Line line) {
    int first = line_indent(line), end = line.length;
    while (end > first && isspace((unsigned char)line.begin[end - 1]))
        end--;
    return arena_copy(arena, line.begin + first, (size_t)(end - first));
}

const char *line_after(Line line, const char *words) {
    const char *at = line.begin, *end = at + line.length;
    for (; *words; words++) {
        if (*words != ' ' && (at == end || tolower((unsigned char)*at++) != *words))
            return NULL;
        while (*words == ' ' && at < end && isblank((unsigned char)*at))
            at++;
    }
    return at;
}
