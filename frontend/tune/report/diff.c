#include "frontend/tune/report/diff.h"

#include "frontend/tune/report/html.h"

#include <string.h>

enum { CONTEXT_LINES = 3 };

typedef struct DiffLine {
    const char *bytes;
    size_t length;
    int number; /* In its own file. */
    char mark;
} DiffLine;

typedef LIST(DiffLine) DiffLines;

static DiffLines split_lines(Arena *arena, const Buffer *text) {
    DiffLines lines = {0};
    for (const char *next = text->bytes, *end = next + text->length; next < end;) {
        const char *newline = memchr(next, '\n', (size_t)(end - next));
        size_t length = (size_t)((newline ? newline : end) - next);
        LIST_PUSH(arena, lines, ((DiffLine){next, length, lines.count + 1, ' '}));
        next += length + 1;
    }
    return lines;
}

/* Two ends count as equal. */
static bool are_equal(DiffLines before, int i, DiffLines after, int j) {
    if (i >= before.count || j >= after.count)
        return i == before.count && j == after.count;
    return before.items[i].length == after.items[j].length &&
           memcmp(before.items[i].bytes, after.items[j].bytes, before.items[i].length) == 0;
}

static void take_lines(Arena *arena, DiffLines *merged, DiffLines from, int *next, int count, char mark) {
    for (; count > 0 && *next < from.count; count--) {
        DiffLine line = from.items[(*next)++];
        line.mark = mark;
        LIST_PUSH(arena, *merged, line);
    }
}

/* Only directives differ, a few lines at a time, so the nearest pair of equal lines is where the files meet again. */
static DiffLines merge(Arena *arena, DiffLines before, DiffLines after) {
    DiffLines merged = {0};
    for (int i = 0, j = 0; i < before.count || j < after.count; j += j < after.count) {
        int distance = 0, removed = 0;
        while (!are_equal(before, i + removed, after, j + distance - removed))
            if (++removed > distance) {
                distance++;
                removed = 0;
            }
        take_lines(arena, &merged, before, &i, removed, '-');
        take_lines(arena, &merged, after, &j, distance - removed, '+');
        take_lines(arena, &merged, before, &i, 1, ' ');
    }
    return merged;
}

static bool is_near_change(DiffLines lines, int index) {
    for (int i = index - CONTEXT_LINES; i <= index + CONTEXT_LINES; i++)
        if (i >= 0 && i < lines.count && lines.items[i].mark != ' ')
            return true;
    return false;
}

static void put_line(Buffer *page, DiffLine line) {
    const char *element = line.mark == '+' ? "ins" : line.mark == '-' ? "del" : "span";
    const char *number = line.mark == '+' ? "" : arena_format(page->arena, "%d", line.number);
    buffer_printf(page, "<%s><i>%5s</i> %c ", element, number, line.mark);
    html_put_bytes(page, line.bytes, line.length);
    buffer_printf(page, "\n</%s>", element);
}

void diff_write(Buffer *page, const Buffer *before, const Buffer *after) {
    DiffLines lines = merge(page->arena, split_lines(page->arena, before), split_lines(page->arena, after));
    buffer_puts(page, "<pre class=diff>");
    LIST_FOR (line, lines) {
        if (is_near_change(lines, line_index))
            put_line(page, line);
        else if (is_near_change(lines, line_index + 1))
            buffer_puts(page, "<span><i>    &#x22ee;</i>\n</span>");
    }
    buffer_puts(page, "</pre>\n");
}
