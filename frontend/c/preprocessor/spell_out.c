#include "frontend/c/preprocessor/spell_out.h"

#include <string.h>

enum { MAX_KEPT_COLUMN = 200 };

typedef struct Writer {
    Buffer out;
    const Unit *unit;
    size_t copied; /* The old text before this offset is dealt with. */
} Writer;

static void copy_up_to(Writer *writer, size_t offset) {
    buffer_append(&writer->out, writer->unit->text + writer->copied, offset - writer->copied);
    writer->copied = offset;
}

static void start_line(Writer *writer, const Token *token, int line) {
    buffer_printf(&writer->out, "\n# %d ", line);
    buffer_put_literal(&writer->out, token->loc.file, strlen(token->loc.file));
    buffer_puts(&writer->out, token->is_system ? " 3\n" : "\n");
}

/* The host compiler would expand a painted name again, so its macro is taken away while the expansion is read. */
static void hide_painted_macros(Writer *writer, const Token *tokens, int count) {
    for (const Token *token = tokens; token < tokens + count; token++)
        if (token->is_painted)
            buffer_printf(&writer->out, "\n#pragma push_macro(\"%s\")\n#undef %s", token->name->text,
                          token->name->text);
}

static void restore_painted_macros(Writer *writer, const Token *tokens, int count) {
    for (const Token *token = tokens; token < tokens + count; token++)
        if (token->is_painted)
            buffer_printf(&writer->out, "\n#pragma pop_macro(\"%s\")", token->name->text);
}

static void write_token(Writer *writer, Token *token, const Token *previous) {
    Buffer *out = &writer->out;
    if (!previous || previous->pragma || token->pragma || previous->loc.line != token->loc.line)
        start_line(writer, token, token->loc.line);
    else if (token_wants_space(previous, token))
        buffer_putc(out, ' ');
    token->begin = out->length;
    if (token->pragma) {
        buffer_puts(out, "#pragma ");
        token_write_all(out, token->pragma->written.items, token->pragma->written.count);
    } else {
        buffer_append(out, token->text, (size_t)token->length);
    }
    token->end = out->length;
    token->is_expanded = token->joins_previous = token->joins_next = false;
}

/* Puts what follows a call back on its line and, for the host compiler's messages, in its column. */
static void resume_after_call(Writer *writer, const Token *first, size_t end) {
    const char *text = writer->unit->text;
    int column = 0;
    while (column < MAX_KEPT_COLUMN && (size_t)column < end && text[end - (size_t)column - 1] != '\n')
        column++;
    start_line(writer, first, first->last_line_of_call);
    buffer_printf(&writer->out, "%*s", column, "");
    writer->copied = end;
}

static void write_call(Writer *writer, Token *tokens, int count) {
    size_t end = tokens[0].end;
    copy_up_to(writer, tokens[0].begin);
    hide_painted_macros(writer, tokens, count);
    for (int i = 0; i < count; i++)
        write_token(writer, &tokens[i], i ? &tokens[i - 1] : NULL);
    restore_painted_macros(writer, tokens, count);
    resume_after_call(writer, tokens, end);
}

static void keep_call(const Writer *writer, Token *tokens, int count) {
    for (int i = 0; i < count; i++) {
        tokens[i].begin += writer->out.length - writer->copied;
        tokens[i].end += writer->out.length - writer->copied;
    }
}

void spell_out_macro_calls(Unit *unit, TokenList *tokens, const Map *wanted) {
    Writer writer = {.out = buffer_new(unit->arena), .unit = unit};
    for (int first = 0, count = 0; first < tokens->count; first += count) {
        Token *call = &tokens->items[first];
        bool is_wanted = false;
        for (count = 0; count == 0 || call[count - 1].joins_next; count++)
            is_wanted |= call[count].is_expanded && map_get(wanted, &call[count]);
        if (is_wanted)
            write_call(&writer, call, count);
        else
            keep_call(&writer, call, count);
    }
    copy_up_to(&writer, unit->text_length);
    unit->text = writer.out.bytes;
    unit->text_length = writer.out.length;
}
