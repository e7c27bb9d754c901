#include "frontend/driver/options/response_files.h"

#include "frontend/driver/support/words.h"
#include "xcodeml/support/buffer.h"

enum { MAX_NESTING = 64 };

static bool expand(Diagnostics *diagnostics, StringList words, int nesting, StringList *expanded) {
    Arena *arena = diagnostics->arena;
    LIST_FOR (word, words) {
        Buffer text = buffer_new(arena);
        if (word[0] != '@' || !buffer_read_file(&text, word + 1)) {
            LIST_PUSH(arena, *expanded, word);
        } else if (nesting == MAX_NESTING) {
            diag_error(diagnostics, (Location){0}, "response files are nested more than %d deep at '%s'", MAX_NESTING,
                       word);
            return false;
        } else if (!expand(diagnostics, words_split_quoted(arena, text.bytes), nesting + 1, expanded)) {
            return false;
        }
    }
    return true;
}

StringList response_files_expand(Diagnostics *diagnostics, StringList words) {
    StringList expanded = {0};
    expand(diagnostics, words, 0, &expanded);
    return expanded;
}
