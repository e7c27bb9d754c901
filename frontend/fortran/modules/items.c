#include "frontend/fortran/modules/items.h"

#include <stdlib.h>
#include <string.h>

/* Far deeper than any declaration's expressions. It bounds the recursion of those who read the items. */
enum { DEPTH_LIMIT = 2000 };

typedef struct Parser {
    Arena *arena;
    LIST(ModItem) pending; /* The items of all open lists. */
    LIST(int) starts;      /* Where each open list begins among them. */
} Parser;

static void close_list(Parser *parser, int start) {
    ModItem list = {.text = "", .count = parser->pending.count - start, .is_list = true};
    size_t size = (size_t)list.count * sizeof(ModItem);
    if (size)
        list.items = memcpy(arena_alloc(parser->arena, size), parser->pending.items + start, size);
    parser->pending.count = start;
    LIST_PUSH(parser->arena, parser->pending, list);
}

/* Moves the string at `quote` one place down, undoubling its quotes. Returns what follows it, or NULL. */
static char *unquote(char *quote) {
    char *out = quote, *in = quote + 1;
    for (; *in && (in[0] != '\'' || in[1] == '\''); in += *in == '\'' ? 2 : 1)
        *out++ = *in;
    char *rest = *in ? in + 1 : NULL;
    *out = '\0';
    return rest;
}

const ModItem *mod_parse_items(Arena *arena, char *text) {
    Parser parser = {.arena = arena};
    for (char *at = text; *at;) {
        char first = *at;
        if (first == '\'') {
            LIST_PUSH(arena, parser.pending, ((ModItem){.text = at}));
            if (!(at = unquote(at)))
                return NULL;
        } else if (!strchr("() \n", first)) {
            LIST_PUSH(arena, parser.pending, ((ModItem){.text = at}));
            at += strcspn(at, "() \n");
        } else {
            *at++ = '\0'; /* Ends the word before it. */
        }
        if (first == '(')
            LIST_PUSH(arena, parser.starts, parser.pending.count);
        if (parser.starts.count > DEPTH_LIMIT || (first == ')' && !parser.starts.count))
            return NULL;
        if (first == ')')
            close_list(&parser, parser.starts.items[--parser.starts.count]);
    }
    if (parser.starts.count)
        return NULL;
    close_list(&parser, 0);
    return parser.pending.items;
}

const ModItem *mod_at(const ModItem *list, int index) {
    static const ModItem missing = {.text = "", .is_list = true};
    return index >= 0 && index < list->count ? &list->items[index] : &missing;
}

const char *mod_text(const ModItem *list, int index) {
    return mod_at(list, index)->text;
}

int64_t mod_number(const ModItem *list, int index) {
    return strtoll(mod_text(list, index), NULL, 10);
}

bool mod_is(const ModItem *list, int index, const char *word) {
    return strcmp(mod_text(list, index), word) == 0;
}

bool mod_has(const ModItem *list, const char *word) {
    for (int i = 0; i < list->count; i++)
        if (mod_is(list, i, word))
            return true;
    return false;
}
