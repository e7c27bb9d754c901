#include "frontend/driver/host/assembly.h"

#include "frontend/driver/support/words.h"
#include "xcodeml/support/map.h"

#include <ctype.h>
#include <string.h>

#define NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

typedef struct Symbols {
    Map defined, global;
} Symbols;

static void note_symbol(Arena *arena, Symbols *symbols, const char *line) {
    line += strspn(line, " \t");
    size_t length = strspn(line, NAME_BYTES);
    if (line[length] == ':' && !isdigit((unsigned char)line[0])) {
        map_put_text(arena, &symbols->defined, line, length, symbols);
        return;
    }
    const char *directive = arena_copy(arena, line, length);
    const char *operand = line + length + strspn(line + length, " \t");
    if (words_contain(WORDS(".local", ".lcomm", ".set"), directive))
        map_put_text(arena, &symbols->defined, operand, strspn(operand, NAME_BYTES), symbols);
    else if (words_contain(WORDS(".globl", ".global", ".weak"), directive))
        map_put_text(arena, &symbols->global, operand, strspn(operand, NAME_BYTES), symbols);
}

static size_t string_length(const char *quote) {
    const char *end = quote + 1;
    while (*end && *end != '"')
        end += *end == '\\' && end[1] ? 2 : 1;
    return (size_t)(end - quote) + (*end == '"');
}

static void append_renamed(Buffer *assembly, const Symbols *symbols, const char *line) {
    const char *mnemonic = line + strspn(line, " \t");
    for (const char *token = line; *token;) {
        size_t length = strspn(token, NAME_BYTES);
        bool is_register_or_modifier = token > line && strchr("%@", token[-1]);
        bool is_symbol = length > 0 && !is_register_or_modifier && (token != mnemonic || token[length] == ':');
        if (length == 0)
            length = *token == '"' ? string_length(token) : 1;
        buffer_append(assembly, token, length);
        if (is_symbol && map_get_text(&symbols->defined, token, length) &&
            !map_get_text(&symbols->global, token, length))
            buffer_puts(assembly, ".accc");
        token += length;
    }
    buffer_putc(assembly, '\n');
}

void assembly_append(Buffer *assembly, const char *kernel_assembly) {
    Symbols symbols = {0};
    StringList lines = words_split_at(assembly->arena, kernel_assembly, "\n");
    LIST_FOR (line, lines)
        note_symbol(assembly->arena, &symbols, line);
    /* An assembler starts in this section, and the second half counts on it. */
    buffer_puts(assembly, "\t.text\n");
    LIST_FOR (line, lines)
        append_renamed(assembly, &symbols, line);
}
