/* Character intrinsics. Those whose length depends on a value return it in `integer`. */
#include "frontend/fortran/semantics/folding/values.h"

#include <string.h>

static const char *characters(const Folding *folding, int position) {
    return folding->arguments.items[position]->value->characters;
}

static int64_t length_of(const Folding *folding, int position) {
    return folding->arguments.items[position]->type->length;
}

static int64_t trimmed_length(const Folding *folding) {
    int64_t length = length_of(folding, 0);
    while (length > 0 && characters(folding, 0)[length - 1] == ' ')
        length--;
    return length;
}

static const FValue *string_result(const Folding *folding, const char *bytes, int64_t length) {
    FValue *value = ARENA_NEW(folding->arena, FValue);
    *value = (FValue){.characters = arena_copy(folding->arena, bytes, length), .integer = length};
    return value;
}

const FValue *fold_char(const Folding *folding) {
    return string_result(folding, &(char){(char)folding->arguments.items[0]->value->integer}, 1);
}

const FValue *fold_new_line(const Folding *folding) {
    return string_result(folding, "\n", 1);
}

const FValue *fold_ichar(const Folding *folding) {
    return sema_integer_result(folding, (unsigned char)characters(folding, 0)[0]);
}

const FValue *fold_len(const Folding *folding) {
    return length_of(folding, 0) < 0 ? NULL : sema_integer_result(folding, length_of(folding, 0));
}

const FValue *fold_len_trim(const Folding *folding) {
    return sema_integer_result(folding, trimmed_length(folding));
}

const FValue *fold_trim(const Folding *folding) {
    return string_result(folding, characters(folding, 0), trimmed_length(folding));
}

/* adjustl, adjustr */
const FValue *fold_adjust(const Folding *folding) {
    int64_t length = length_of(folding, 0);
    if (folds(folding, "adjustl")) {
        int64_t blanks = (int64_t)strspn(characters(folding, 0), " ");
        return sema_character_value(folding->arena, characters(folding, 0) + blanks, length - blanks, length);
    }
    char *bytes = memset(arena_alloc(folding->arena, length + 1), ' ', length);
    memcpy(bytes + length - trimmed_length(folding), characters(folding, 0), trimmed_length(folding));
    return string_result(folding, bytes, length);
}

const FValue *fold_repeat(const Folding *folding) {
    int64_t length = length_of(folding, 0), copies = folding->arguments.items[1]->value->integer;
    if (copies < 0 || copies > ELEMENT_LIMIT || length * copies > ELEMENT_LIMIT)
        return NULL;
    char *bytes = arena_alloc(folding->arena, length * copies + 1);
    for (int64_t i = 0; i < copies; i++)
        memcpy(bytes + i * length, characters(folding, 0), length);
    return string_result(folding, bytes, length * copies);
}

static bool matches_at(const Folding *folding, int64_t offset) {
    int64_t left = length_of(folding, 0) - offset, wanted = length_of(folding, 1);
    if (folds(folding, "index"))
        return wanted <= left && memcmp(characters(folding, 0) + offset, characters(folding, 1), wanted) == 0;
    bool is_in_set = left > 0 && memchr(characters(folding, 1), characters(folding, 0)[offset], wanted);
    return left > 0 && is_in_set == (folds(folding, "scan"));
}

/* index, scan, verify */
const FValue *fold_index(const Folding *folding) {
    const FExpr *back = folding->arguments.items[2];
    int64_t found = 0;
    for (int64_t offset = 0; offset <= length_of(folding, 0) && (!found || (back && back->value->integer)); offset++)
        if (matches_at(folding, offset))
            found = offset + 1;
    return sema_integer_result(folding, found);
}
