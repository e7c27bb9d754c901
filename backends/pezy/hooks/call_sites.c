#include "backends/pezy/hooks/call_sites.h"

#include <stdlib.h>
#include <string.h>

typedef struct Listing {
    Buffer *out;
    Buffer names, rows;
    long file, line;
    int call_count;
} Listing;

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

/* What follows the line's first word if that is `word`, else NULL. */
static const char *operands_of(const char *line, const char *word) {
    const char *start = skip_blanks(line);
    size_t length = strlen(word);
    return strncmp(start, word, length) == 0 && strspn(start + length, " \t") ? skip_blanks(start + length) : NULL;
}

/* .file NUMBER ["FOLDER"] "NAME" [md5 SUM] */
static void note_file(Listing *listing, const char *operands) {
    char *rest;
    long number = strtol(operands, &rest, 10);
    if (rest == operands)
        return;
    const char *name = skip_blanks(rest), *end = name;
    for (const char *next = name; *next == '"'; next = skip_blanks(end)) {
        name = next;
        for (end = name + 1; *end && *end != '"';)
            end += end[0] == '\\' && end[1] ? 2 : 1;
        end += *end == '"';
    }
    buffer_printf(&listing->names, ".Laccc_file%ld: .asciz %.*s\n", number, (int)(end - name), name);
}

static bool calls_access_hook(const char *line) {
    static const char *const calls[] = {"call", "callq", "bl"};
    static const char hook[] = "__tsan_", other_hook[] = "__tsan_func_";
    for (int i = 0; i < COUNT_OF(calls); i++) {
        const char *callee = operands_of(line, calls[i]);
        if (callee)
            return strncmp(callee, hook, strlen(hook)) == 0 && strncmp(callee, other_hook, strlen(other_hook)) != 0;
    }
    return false;
}

static void note_line(Listing *listing, const char *line) {
    const char *file = operands_of(line, ".file"), *place = operands_of(line, ".loc");
    if (file) {
        note_file(listing, file);
    } else if (place) {
        char *rest;
        long number = strtol(place, &rest, 10), line_number = strtol(rest, NULL, 10);
        /* Line 0 marks code that stands for several lines. The last of them is the better guess. */
        listing->file = line_number ? number : listing->file;
        listing->line = line_number ? line_number : listing->line;
    } else if (listing->line && calls_access_hook(line)) {
        int call = listing->call_count++;
        buffer_printf(listing->out, ".Laccc_call%d:\n", call);
        buffer_printf(&listing->rows, ".quad .Laccc_call%d, .Laccc_name, .Laccc_file%ld\n.long %ld, 0\n", call,
                      listing->file, listing->line);
    }
}

void append_with_call_sites(Buffer *out, const char *assembly) {
    Listing listing = {out, .names = buffer_new(out->arena), .rows = buffer_new(out->arena)};
    for (const char *line = assembly; *line;) {
        int length = (int)strcspn(line, "\n");
        buffer_printf(out, "%.*s\n", length, line);
        note_line(&listing, line);
        line += length + (line[length] == '\n');
    }
    buffer_printf(out, ".section .rodata\n.Laccc_name: .asciz \"\"\n%s.section accc_calls, \"aw\"\n.balign 8\n%s",
                  listing.names.bytes, listing.rows.bytes);
}
