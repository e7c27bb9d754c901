/* Memory that lives as long as one compilation, and lists that grow in it. */
#ifndef ACCC_XCODEML_SUPPORT_ARENA_H
#define ACCC_XCODEML_SUPPORT_ARENA_H

#include <stdarg.h>
#include <stddef.h>

/* A zeroed Arena is an empty one. */
typedef struct Arena {
    struct ArenaChunk *chunks;
    char *next;
    size_t left;
} Arena;

/* Returns zeroed memory that lives until arena_free. Never returns NULL. */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
void arena_free(Arena *arena);

/* Copies `length` bytes and ends them with a NUL. */
char *arena_copy(Arena *arena, const char *bytes, size_t length);
char *arena_strdup(Arena *arena, const char *text);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vformat(Arena *arena, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc((arena), sizeof(Type)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* A zeroed list is an empty one. */
#define LIST(Item)           \
    struct {                 \
        Item *items;         \
        int count, capacity; \
    }

/* Returns `items`, or a larger copy of them, with room for one more. */
void *arena_grow_list(Arena *arena, void *items, int count, int *capacity, size_t item_size);

/* `value` is computed first, so computing it may push to the same list. */
#define LIST_PUSH(arena, list, value)                                                                           \
    do {                                                                                                        \
        __typeof__(*(list).items) pushed_ = (value);                                                            \
        (list).items = arena_grow_list((arena), (list).items, (list).count, &(list).capacity, sizeof(pushed_)); \
        (list).items[(list).count++] = pushed_;                                                                 \
    } while (0)

/* Runs the next statement with `item` set to each item in turn, those pushed meanwhile included. */
#define LIST_FOR(item, list)                                                                                \
    for (int item##_index = 0, item##_done = 1; item##_done && item##_index < (list).count; item##_index++) \
        for (__typeof__(*(list).items) item = (item##_done = 0, (list).items[item##_index]); !item##_done;  \
             item##_done = 1)

typedef LIST(const char *) StringList;

#endif
