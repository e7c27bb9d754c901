/* What stands before the declarators of a declaration. */
#include "frontend/c/syntax/syntax.h"

/* Keywords to GCC, but typedefs in the headers that Clang reads, so they are bound as typedef names. */
static const struct {
    const char *name;
    BasicType basic;
} predefined_types[] = {
    {"_Float16", BASIC_FLOAT16},
    {"__fp16", BASIC_FLOAT16},
    {"_Float32", BASIC_FLOAT},
    {"_Float32x", BASIC_DOUBLE},
    {"_Float64", BASIC_DOUBLE},
    {"_Float64x", BASIC_LONG_DOUBLE},
    {"__float80", BASIC_LONG_DOUBLE},
    {"_Float128", BASIC_FLOAT128},
    {"__float128", BASIC_FLOAT128},
    {"__int128_t", BASIC_INT128},
    {"__uint128_t", BASIC_UNSIGNED_INT128},
};

static const struct {
    const char *name;
    int size;
} predefined_opaque_types[] = {{"_Decimal32", 4}, {"_Decimal64", 8}, {"_Decimal128", 16}, {"__bf16", 2}};

static Binding *bind_predefined(Parser *p, const char *name, BindingKind kind, const Type *type) {
    Binding *binding = scope_bind(p, name_of(p->names, name), SPACE_ORDINARY, kind);
    binding->type = type;
    return binding;
}

void bind_predefined_names(Parser *p) {
    for (int i = 0; i < COUNT_OF(predefined_types); i++)
        bind_predefined(p, predefined_types[i].name, BINDING_TYPE, type_basic(predefined_types[i].basic));
    for (int i = 0; i < COUNT_OF(predefined_opaque_types); i++) {
        const char *name = predefined_opaque_types[i].name;
        int size = predefined_opaque_types[i].size;
        bind_predefined(p, name, BINDING_TYPE, parser_opaque_type(p, name, size, size));
    }
    const Type *va_list_type = p->dialect->is_aarch64
                                   ? parser_opaque_type(p, "va_list", 32, 8)
                                   : type_array(p->arena, parser_opaque_type(p, "va_list", 24, 8), 1);
    bind_predefined(p, "__builtin_va_list", BINDING_TYPE, va_list_type);
    if (!p->dialect->is_c23)
        return;
    bind_predefined(p, "false", BINDING_CONSTANT, type_basic(BASIC_BOOL));
    bind_predefined(p, "true", BINDING_CONSTANT, type_basic(BASIC_BOOL))->value = 1;
    bind_predefined(p, "nullptr", BINDING_CONSTANT, type_pointer(p->arena, type_basic(BASIC_VOID)));
}

static const Type *typedef_type(const Token *token) {
    const Binding *binding = token->kind == TOKEN_IDENTIFIER ? token->name->bindings[SPACE_ORDINARY] : NULL;
    return binding && binding->kind == BINDING_TYPE ? binding->type : NULL;
}

bool starts_type_name(const Token *token) {
    return (token->kind >= KEYWORD_FIRST_SPECIFIER && token->kind <= KEYWORD_LAST_SPECIFIER) || typedef_type(token);
}

/* An undeclared name before a declarator can only be a type, so the names that it declares still hide outer ones. */
static bool at_unknown_type(const Parser *p) {
    return peek_kind(p, 0) == TOKEN_IDENTIFIER && !peek(p)->name->bindings[SPACE_ORDINARY] &&
           (peek_kind(p, 1) == TOKEN_IDENTIFIER || peek_kind(p, 1) == '*');
}

bool at_declaration(Parser *p) {
    Position first = p->at;
    while (accept(p, KEYWORD_EXTENSION))
        continue;
    while (peek_kind(p, 0) == '[' && at_attributes(p))
        parser_skip_brackets(p);
    bool is_label = peek_kind(p, 0) == TOKEN_IDENTIFIER && peek_kind(p, 1) == ':';
    bool is_declaration =
        peek_kind(p, 0) == KEYWORD_STATIC_ASSERT || at_unknown_type(p) || (starts_type_name(peek(p)) && !is_label);
    p->at = first;
    return is_declaration;
}

/* Adds the qualifier at the current token, if there is one. */
static bool accept_qualifier(Parser *p, unsigned *qualifiers) {
    switch (peek_kind(p, 0)) {
    case KEYWORD_CONST:
    case KEYWORD_CONSTEXPR:
        *qualifiers |= QUALIFIER_CONST;
        break;
    case KEYWORD_VOLATILE:
        *qualifiers |= QUALIFIER_VOLATILE;
        break;
    case KEYWORD_RESTRICT:
        *qualifiers |= QUALIFIER_RESTRICT;
        break;
    case KEYWORD_ATOMIC:
        *qualifiers |= QUALIFIER_ATOMIC;
        break;
    case KEYWORD_NULLABILITY:
        break;
    default:
        return false;
    }
    advance(p);
    return true;
}

unsigned parse_qualifiers(Parser *p) {
    unsigned qualifiers = 0;
    do
        skip_attributes(p);
    while (accept_qualifier(p, &qualifiers));
    return qualifiers;
}

/* The words of a type, which may come in any order. */
typedef struct TypeWords {
    int count[KEYWORD_COMPLEX - KEYWORD_VOID + 1];
    bool has_basic_word; /* Other than _Complex. */
    const Type *named;   /* From a typedef name, a tag or typeof. */
    unsigned qualifiers;
} TypeWords;

static int word_count(const TypeWords *words, int keyword) {
    return words->count[keyword - KEYWORD_VOID];
}

static const Type *integer_type(const Parser *p, const TypeWords *words) {
    bool is_unsigned = word_count(words, KEYWORD_UNSIGNED);
    if (word_count(words, KEYWORD_CHAR) && !is_unsigned && !word_count(words, KEYWORD_SIGNED))
        return p->dialect->plain_char;
    if (word_count(words, KEYWORD_CHAR))
        return type_basic(is_unsigned ? BASIC_UNSIGNED_CHAR : BASIC_SIGNED_CHAR);
    if (word_count(words, KEYWORD_SHORT))
        return type_basic(is_unsigned ? BASIC_UNSIGNED_SHORT : BASIC_SHORT);
    if (word_count(words, KEYWORD_INT128))
        return type_basic(is_unsigned ? BASIC_UNSIGNED_INT128 : BASIC_INT128);
    if (word_count(words, KEYWORD_LONG) > 1)
        return type_basic(is_unsigned ? BASIC_UNSIGNED_LONG_LONG : BASIC_LONG_LONG);
    if (word_count(words, KEYWORD_LONG))
        return type_basic(is_unsigned ? BASIC_UNSIGNED_LONG : BASIC_LONG);
    return type_basic(is_unsigned ? BASIC_UNSIGNED : BASIC_INT);
}

static const Type *real_type(const Parser *p, const TypeWords *words) {
    if (words->named)
        return words->named;
    if (word_count(words, KEYWORD_VOID))
        return type_basic(BASIC_VOID);
    if (word_count(words, KEYWORD_BOOL))
        return type_basic(BASIC_BOOL);
    if (word_count(words, KEYWORD_FLOAT))
        return type_basic(BASIC_FLOAT);
    if (word_count(words, KEYWORD_DOUBLE) || (word_count(words, KEYWORD_COMPLEX) && !words->has_basic_word))
        return type_basic(word_count(words, KEYWORD_LONG) ? BASIC_LONG_DOUBLE : BASIC_DOUBLE);
    return integer_type(p, words);
}

static const Type *type_of_words(Parser *p, const TypeWords *words) {
    const Type *type = real_type(p, words);
    if (word_count(words, KEYWORD_COMPLEX) && (type->kind == TYPE_FLOAT || type->kind == TYPE_INTEGER))
        type = type_complex(p->arena, type_basic(type->basic));
    return type_qualified(p->arena, type, words->qualifiers);
}

/* typeof(...) and _Atomic(...). */
static const Type *parse_type_operator(Parser *p) {
    int keyword = advance(p)->kind;
    parser_expect(p, '(');
    const Type *type = starts_type_name(peek(p)) ? parse_type_name(p) : parse_expression(p)->type;
    parser_expect(p, ')');
    if (keyword == KEYWORD_ATOMIC)
        return type_qualified(p->arena, type, QUALIFIER_ATOMIC);
    return keyword == KEYWORD_TYPEOF_UNQUAL ? type_unqualified(p->arena, type) : type;
}

static const Type *accept_typedef_name(Parser *p, const TypeWords *words) {
    if (words->named || words->has_basic_word)
        return NULL;
    const Type *type = at_unknown_type(p) ? parser_opaque_type(p, peek(p)->name->text, 0, 0) : typedef_type(peek(p));
    p->at += type != NULL;
    return type;
}

/* A specifier that is a whole type by itself, or NULL. */
static const Type *accept_named_type(Parser *p, const TypeWords *words, Specifiers *specifiers) {
    switch (peek_kind(p, 0)) {
    case KEYWORD_STRUCT:
    case KEYWORD_UNION: {
        const Type *type = parse_record(p);
        specifiers->defines_anonymous = !type->record->tag;
        return type;
    }
    case KEYWORD_ENUM:
        return parse_enumeration(p);
    case KEYWORD_ATOMIC:
        return peek_kind(p, 1) == '(' ? parse_type_operator(p) : NULL;
    case KEYWORD_TYPEOF:
    case KEYWORD_TYPEOF_UNQUAL:
        return parse_type_operator(p);
    case KEYWORD_BIT_INT:
        advance(p);
        parser_skip_brackets(p);
        return parser_opaque_type(p, "_BitInt", 0, 0);
    default:
        return accept_typedef_name(p, words);
    }
}

static bool accept_word(Parser *p, TypeWords *words, Specifiers *specifiers) {
    int kind = peek_kind(p, 0);
    if (kind >= KEYWORD_VOID && kind <= KEYWORD_COMPLEX) {
        words->count[kind - KEYWORD_VOID]++;
        words->has_basic_word |= kind != KEYWORD_COMPLEX;
    } else if (kind >= KEYWORD_TYPEDEF && kind <= KEYWORD_REGISTER) {
        specifiers->storage = kind;
    } else if (kind == KEYWORD_THREAD_LOCAL) {
        specifiers->is_thread_local = true;
    } else if (kind == KEYWORD_INLINE) {
        specifiers->is_inline = true;
    } else if (kind == KEYWORD_AUTO_TYPE) {
        specifiers->infers_type = true;
    } else if (kind != KEYWORD_NORETURN && kind != KEYWORD_EXTENSION) {
        return false;
    }
    advance(p);
    return true;
}

Specifiers parse_specifiers(Parser *p) {
    Specifiers specifiers = {0};
    TypeWords words = {0};
    for (;;) {
        parse_attributes(p, &specifiers.attributes);
        const Type *named = accept_named_type(p, &words, &specifiers);
        if (named)
            words.named = named;
        else if (!accept_qualifier(p, &words.qualifiers) && !accept_word(p, &words, &specifiers))
            break;
    }
    specifiers.infers_type |=
        p->dialect->is_c23 && specifiers.storage == KEYWORD_AUTO && !words.named && !words.has_basic_word;
    specifiers.type = type_of_words(p, &words);
    return specifiers;
}
