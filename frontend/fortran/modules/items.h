/* The text of a .mod file, as nested lists of numbers, words and strings. */
#ifndef ACCC_FRONTEND_FORTRAN_MODULES_ITEMS_H
#define ACCC_FRONTEND_FORTRAN_MODULES_ITEMS_H

#include "xcodeml/support/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct ModItem {
    const char *text; /* Of a number, a word, or a string without its quotes; "" for a list. */
    struct ModItem *items;
    int count;
    bool is_list;
} ModItem;

/* Returns a list of all that the text holds, or NULL if it is malformed. The items point into `text`, which changes. */
const ModItem *mod_parse_items(Arena *arena, char *text);

/* What is missing reads as an empty list, so that a damaged file cannot lead a reader astray. */
const ModItem *mod_at(const ModItem *list, int index);
const char *mod_text(const ModItem *list, int index);
int64_t mod_number(const ModItem *list, int index);
bool mod_is(const ModItem *list, int index, const char *word);
bool mod_has(const ModItem *list, const char *word);

#endif
