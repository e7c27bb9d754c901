#include "frontend/c/preprocessor/relocate.h"

#include "frontend/c/preprocessor/lexer.h"

#include <string.h>
#include <sys/stat.h>

typedef struct SourceFile {
    Buffer text;
    LIST(const char *) lines;
} SourceFile;

static const SourceFile *source_file(Arena *arena, Map *files, const char *path) {
    SourceFile *file = map_get_name(files, path);
    if (file)
        return file;
    file = ARENA_NEW(arena, SourceFile);
    map_put_name(arena, files, path, file);
    file->text = buffer_new(arena);
    /* A #line can name anything, and reading a pipe or a device might never end. */
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !buffer_read_file(&file->text, path))
        return file;
    const char *end = file->text.bytes + file->text.length;
    for (const char *line = file->text.bytes;; line++) {
        LIST_PUSH(arena, file->lines, line);
        line = memchr(line, '\n', (size_t)(end - line));
        if (!line)
            return file;
    }
}

static TokenList original_line(Names *names, Map *files, Location loc) {
    const SourceFile *file = source_file(names->arena, files, loc.file);
    TokenList tokens = {0};
    if (loc.line < 1 || loc.line > file->lines.count)
        return tokens;
    const char *line = file->lines.items[loc.line - 1];
    Lexer lexer = lexer_new(names, loc.file, line, file->text.length - (size_t)(line - file->text.bytes));
    lexer.line = loc.line;
    lexer_read_line(&lexer, &tokens);
    return tokens;
}

static bool are_alike(const Token *a, const Token *b) {
    return a->length == b->length && memcmp(a->text, b->text, (size_t)a->length) == 0;
}

/* The words differ where GCC has expanded macros. Those between the first and the last difference share one place. */
static void copy_locations(Token *words, int count, const Token *original, int original_count) {
    int first = 0;
    for (; first < count && first < original_count && are_alike(&words[first], &original[first]); first++)
        words[first].loc = original[first].loc;
    Location between = original[first < original_count ? first : original_count - 1].loc;
    while (count > first && original_count > first && are_alike(&words[count - 1], &original[original_count - 1]))
        words[--count].loc = original[--original_count].loc;
    for (int i = first; i < count; i++)
        words[i].loc = between;
}

void relocate_pragma(Names *names, Map *files, Token *pragma) {
    TokenList line = original_line(names, files, pragma->loc);
    if (line.count < 3 || line.items[0].kind != '#' || !token_is(&line.items[1], "pragma"))
        return;
    pragma->loc = line.items[0].loc;
    copy_locations(pragma->pragma->written.items, pragma->pragma->written.count, line.items + 2, line.count - 2);
}
