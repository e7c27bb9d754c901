#include "frontend/c/syntax/syntax.h"

#include <string.h>

enum { BIGGEST_ALIGNMENT = 16 };

static const struct {
    const char *name;
    BasicType if_signed, if_unsigned;
    bool is_complex;
} modes[] = {
    {"QI", BASIC_SIGNED_CHAR, BASIC_UNSIGNED_CHAR, false},
    {"byte", BASIC_SIGNED_CHAR, BASIC_UNSIGNED_CHAR, false},
    {"HI", BASIC_SHORT, BASIC_UNSIGNED_SHORT, false},
    {"SI", BASIC_INT, BASIC_UNSIGNED, false},
    {"DI", BASIC_LONG, BASIC_UNSIGNED_LONG, false},
    {"word", BASIC_LONG, BASIC_UNSIGNED_LONG, false},
    {"pointer", BASIC_LONG, BASIC_UNSIGNED_LONG, false},
    {"unwind_word", BASIC_LONG, BASIC_UNSIGNED_LONG, false},
    {"TI", BASIC_INT128, BASIC_UNSIGNED_INT128, false},
    {"HF", BASIC_FLOAT16, BASIC_FLOAT16, false},
    {"SF", BASIC_FLOAT, BASIC_FLOAT, false},
    {"DF", BASIC_DOUBLE, BASIC_DOUBLE, false},
    {"XF", BASIC_LONG_DOUBLE, BASIC_LONG_DOUBLE, false},
    {"TF", BASIC_FLOAT128, BASIC_FLOAT128, false},
    {"SC", BASIC_FLOAT, BASIC_FLOAT, true},
    {"DC", BASIC_DOUBLE, BASIC_DOUBLE, true},
    {"XC", BASIC_LONG_DOUBLE, BASIC_LONG_DOUBLE, true},
    {"TC", BASIC_FLOAT128, BASIC_FLOAT128, true},
};

static bool at_standard_attributes(const Parser *p) {
    return peek_kind(p, 0) == '[' && peek_kind(p, 1) == '[';
}

bool at_attributes(const Parser *p) {
    return peek_kind(p, 0) == KEYWORD_ATTRIBUTE || peek_kind(p, 0) == KEYWORD_ALIGNAS || at_standard_attributes(p);
}

/* `word` and `__word__` mean the same. */
static const char *parse_attribute_word(Parser *p) {
    if (!peek(p)->name)
        parser_expected(p, "an attribute");
    const char *word = advance(p)->name->text;
    size_t length = strlen(word);
    bool is_wrapped = length > 4 && strncmp(word, "__", 2) == 0 && strcmp(word + length - 2, "__") == 0;
    return is_wrapped ? arena_copy(p->arena, word + 2, length - 4) : word;
}

/* A constant, or the alignment of a type, in parentheses. */
static int64_t parse_size(Parser *p, Attributes *attributes) {
    parser_expect(p, '(');
    int64_t size = starts_type_name(peek(p)) ? type_alignment(parse_type_name(p)) : parse_count(p);
    parser_expect(p, ')');
    bool is_valid = size >= 0 && size <= INT32_MAX;
    attributes->hides_layout |= !is_valid;
    return is_valid ? size : 0;
}

static void raise_alignment(Attributes *attributes, int64_t alignment) {
    if (alignment > attributes->alignment)
        attributes->alignment = alignment;
}

static void parse_attribute(Parser *p, Attributes *attributes) {
    const char *word = parse_attribute_word(p);
    if (accept(p, ':')) {
        parser_expect(p, ':');
        word = parse_attribute_word(p);
    }
    bool has_arguments = peek_kind(p, 0) == '(';
    attributes->is_packed |= strcmp(word, "packed") == 0;
    attributes->is_gnu_inline |= strcmp(word, "gnu_inline") == 0;
    attributes->is_overloadable |= strcmp(word, "overloadable") == 0;
    attributes->is_weak |= strcmp(word, "weak") == 0;
    attributes->has_cleanup |= strcmp(word, "cleanup") == 0;
    attributes->hides_layout |= strcmp(word, "ms_struct") == 0 || strcmp(word, "scalar_storage_order") == 0 ||
                                strcmp(word, "ext_vector_type") == 0;
    if (strcmp(word, "aligned") == 0) {
        raise_alignment(attributes, has_arguments ? parse_size(p, attributes) : BIGGEST_ALIGNMENT);
    } else if (strcmp(word, "vector_size") == 0) {
        attributes->vector_size = parse_size(p, attributes);
    } else if (strcmp(word, "mode") == 0 && accept(p, '(')) {
        attributes->mode = parse_attribute_word(p);
        parser_expect(p, ')');
    } else if (has_arguments) {
        parser_skip_brackets(p);
    }
}

static void parse_attribute_list(Parser *p, Attributes *attributes, char open, char close) {
    parser_expect(p, open);
    parser_expect(p, open);
    while (!accept(p, close))
        if (!accept(p, ','))
            parse_attribute(p, attributes);
    parser_expect(p, close);
}

void parse_attributes(Parser *p, Attributes *attributes) {
    while (at_attributes(p)) {
        if (accept(p, KEYWORD_ALIGNAS))
            raise_alignment(attributes, parse_size(p, attributes));
        else if (accept(p, KEYWORD_ATTRIBUTE))
            parse_attribute_list(p, attributes, '(', ')');
        else
            parse_attribute_list(p, attributes, '[', ']');
    }
}

void skip_attributes(Parser *p) {
    parse_attributes(p, &(Attributes){0});
}

static const Type *type_of_mode(Parser *p, const char *mode, const Type *type) {
    for (int i = 0; i < COUNT_OF(modes); i++) {
        if (strcmp(mode, modes[i].name) != 0)
            continue;
        const Type *part = type_basic(type_is_unsigned(type) ? modes[i].if_unsigned : modes[i].if_signed);
        return modes[i].is_complex ? type_complex(p->arena, part) : part;
    }
    return parser_opaque_type(p, arena_format(p->arena, "type of mode %s", mode), 0, 0);
}

const Type *attributes_resize(Parser *p, const Attributes *attributes, const Type *type) {
    unsigned qualifiers = type->qualifiers;
    if (attributes->mode && type_is_arithmetic(type))
        type = type_of_mode(p, attributes->mode, type);
    if (attributes->vector_size)
        type = parser_opaque_type(p, arena_format(p->arena, "vector of %s", type_describe(p->arena, type)),
                                  attributes->vector_size, attributes->vector_size);
    return type_qualified(p->arena, type, qualifiers);
}

const Type *attributes_align(Parser *p, const Attributes *attributes, const Type *type) {
    if (attributes->hides_layout)
        return parser_opaque_type(p, arena_format(p->arena, "%s with attributes", type_describe(p->arena, type)), 0, 0);
    if (!attributes->alignment)
        return type;
    Type *aligned = ARENA_NEW(p->arena, Type);
    *aligned = *type;
    aligned->user_alignment = attributes->alignment;
    return aligned;
}
