#include "frontend/driver/host/pragmas.h"

#include "frontend/driver/support/words.h"

#include <ctype.h>
#include <string.h>

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

static bool is_pragma(const char *text, StringList names) {
    const char *rest = *text == '#' ? word_after(skip_blanks(text + 1), "pragma") : NULL;
    if (!rest)
        return false;
    LIST_FOR (name, names) {
        const char *end = word_after(skip_blanks(rest), name);
        if (end && !isalnum((unsigned char)*end) && *end != '_')
            return true;
    }
    return false;
}

Location find_pragma(const Buffer *text, const char *path, StringList names) {
    const char *line = text->bytes, *end = text->bytes + text->length;
    for (int number = 1; line; number++) {
        const char *start = skip_blanks(line);
        if (is_pragma(start, names))
            return (Location){.file = path, .line = number, .column = (int)(start - line) + 1};
        line = memchr(line, '\n', (size_t)(end - line));
        line = line ? line + 1 : NULL;
    }
    return (Location){0};
}
