/* Constants, which gfortran has already folded: (CONSTANT type rank value...), (ARRAY type rank elements extents) and
 * (STRUCTURE type rank components). An element or a component is (expression iterator). */
#include "frontend/fortran/modules/module_file.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EXPRESSION_FORM, EXPRESSION_TYPE, EXPRESSION_RANK, EXPRESSION_VALUE, EXPRESSION_SECOND_VALUE };

/* '-0.12c@3' is hexadecimal, times a power of 16. */
static long double real_value(Arena *arena, const char *text) {
    if (strstr(text, "@NaN@"))
        return NAN;
    bool is_negative = *text == '-';
    const char *digits = text + is_negative, *exponent = digits + strcspn(digits, "@");
    long long power = *exponent ? (int)strtol(exponent + 1, NULL, 10) : 0;
    long double size =
        strstr(text, "@Inf@")
            ? INFINITY
            : strtold(arena_format(arena, "0x%.*sp%lld", (int)(exponent - digits), digits, 4 * power), NULL);
    return is_negative ? -size : size;
}

/* A backslash is doubled, and an unprintable character is \U and eight hexadecimal digits. */
static const char *character_value(Arena *arena, const char *text, int64_t length) {
    enum { ESCAPE_DIGITS = 8 };
    char *characters = arena_alloc(arena, strlen(text) + 1), *out = characters;
    while (*text) {
        if (text[0] == '\\' && text[1] == 'U' && strspn(text + 2, "0123456789abcdefABCDEF") >= ESCAPE_DIGITS) {
            *out++ = (char)strtoul(arena_copy(arena, text + 2, ESCAPE_DIGITS), NULL, 16);
            text += 2 + ESCAPE_DIGITS;
        } else {
            *out++ = *text;
            text += text[0] == '\\' && text[1] == '\\' ? 2 : 1;
        }
    }
    return out - characters == length ? characters : NULL;
}

static bool read_scalar(Arena *arena, const ModItem *expression, FType *type, FValue *value) {
    const char *first = mod_text(expression, EXPRESSION_VALUE), *second = mod_text(expression, EXPRESSION_SECOND_VALUE);
    switch (type->base) {
    case F_INTEGER:
    case F_LOGICAL:
        errno = 0;
        value->integer = strtoll(first, NULL, 10);
        return !errno;
    case F_REAL:
    case F_COMPLEX:
        value->real = real_value(arena, first);
        value->imaginary = type->base == F_COMPLEX ? real_value(arena, second) : 0;
        return true;
    case F_CHARACTER:
        value->integer = type->length = mod_number(expression, EXPRESSION_VALUE);
        value->characters = character_value(arena, second, type->length);
        return value->characters && type->kind == 1;
    default:
        return false;
    }
}

static bool read_array(FModule *module, const ModItem *expression, FType *type, FValue *value) {
    const ModItem *elements = mod_at(expression, EXPRESSION_VALUE),
                  *extents = mod_at(expression, EXPRESSION_SECOND_VALUE);
    for (int i = 0; i < elements->count; i++) {
        const FExpr *element = mod_constant(module, mod_at(mod_at(elements, i), 0));
        if (!element || element->rank || element->type->base != type->base)
            return false;
        type->length = element->type->length;
        LIST_PUSH(module->arena, value->elements, element->value);
    }
    int64_t size = 1;
    for (int i = 0; i < extents->count; i++) {
        LIST_PUSH(module->arena, value->extents, mod_number(extents, i));
        if (mod_number(extents, i) < 0 || __builtin_mul_overflow(size, mod_number(extents, i), &size))
            return false;
    }
    if (!extents->count)
        LIST_PUSH(module->arena, value->extents, elements->count);
    return extents->count <= F_MAX_RANK && (!extents->count || size == elements->count);
}

/* The first component of an extended type is its parent, whose own components take its place. */
static bool read_structure(FModule *module, const ModItem *expression, FValue *value) {
    const ModSymbol *type = mod_symbol(module, mod_at(mod_at(expression, EXPRESSION_TYPE), 1));
    const ModItem *components = mod_at(expression, EXPRESSION_VALUE);
    if (!type || !mod_is(expression, EXPRESSION_FORM, "STRUCTURE") || components->count != type->components->count)
        return false;
    for (int i = 0; i < components->count; i++) {
        const ModItem *item = mod_at(mod_at(components, i), 0);
        if (i == 0 && mod_parent_type(module, type)) {
            if (!read_structure(module, item, value))
                return false;
            continue;
        }
        const FExpr *component = mod_constant(module, item);
        LIST_PUSH(module->arena, value->elements, component ? component->value : NULL);
    }
    return true;
}

FExpr *mod_constant(FModule *module, const ModItem *expression) {
    bool is_scalar = mod_is(expression, EXPRESSION_FORM, "CONSTANT"),
         is_array = mod_is(expression, EXPRESSION_FORM, "ARRAY");
    if (!is_scalar && !is_array && !mod_is(expression, EXPRESSION_FORM, "STRUCTURE"))
        return NULL;
    FType *type = mod_type(module, mod_at(expression, EXPRESSION_TYPE));
    FValue *value = ARENA_NEW(module->arena, FValue);
    if (!type || !(is_scalar  ? read_scalar(module->arena, expression, type, value)
                   : is_array ? read_array(module, expression, type, value)
                              : read_structure(module, expression, value)))
        return NULL;
    FExpr *constant = ARENA_NEW(module->arena, FExpr);
    *constant = (FExpr){.kind = FX_CONSTANT, .type = type, .rank = value->extents.count, .value = value};
    return constant;
}
