#include "frontend/c/dialect.h"

#include "frontend/c/preprocessor/macro.h"

#include <stdlib.h>
#include <string.h>

enum { IN_GNU = 1, IN_C99 = 2, IN_C23 = 4, IN_CLANG = 8, ALWAYS = 16 };

/* `has_underscored` adds GCC's __word and __word__, which are keywords in every dialect. */
static const struct {
    const char *word;
    int kind;
    unsigned dialects;
    bool has_underscored;
} keywords[] = {
    {"void", KEYWORD_VOID, ALWAYS, false},
    {"_Bool", KEYWORD_BOOL, ALWAYS, false},
    {"bool", KEYWORD_BOOL, IN_C23, false},
    {"char", KEYWORD_CHAR, ALWAYS, false},
    {"short", KEYWORD_SHORT, ALWAYS, false},
    {"int", KEYWORD_INT, ALWAYS, false},
    {"long", KEYWORD_LONG, ALWAYS, false},
    {"int128", KEYWORD_INT128, 0, true},
    {"float", KEYWORD_FLOAT, ALWAYS, false},
    {"double", KEYWORD_DOUBLE, ALWAYS, false},
    {"signed", KEYWORD_SIGNED, ALWAYS, true},
    {"unsigned", KEYWORD_UNSIGNED, ALWAYS, false},
    {"_Complex", KEYWORD_COMPLEX, ALWAYS, false},
    {"complex", KEYWORD_COMPLEX, 0, true},
    {"_BitInt", KEYWORD_BIT_INT, ALWAYS, false},
    {"struct", KEYWORD_STRUCT, ALWAYS, false},
    {"union", KEYWORD_UNION, ALWAYS, false},
    {"enum", KEYWORD_ENUM, ALWAYS, false},
    {"typeof", KEYWORD_TYPEOF, IN_GNU | IN_C23, true},
    {"typeof_unqual", KEYWORD_TYPEOF_UNQUAL, IN_C23, true},
    {"__auto_type", KEYWORD_AUTO_TYPE, ALWAYS, false},
    {"const", KEYWORD_CONST, ALWAYS, true},
    {"volatile", KEYWORD_VOLATILE, ALWAYS, true},
    {"restrict", KEYWORD_RESTRICT, IN_C99, true},
    {"_Atomic", KEYWORD_ATOMIC, ALWAYS, false},
    {"_Nonnull", KEYWORD_NULLABILITY, IN_CLANG, false},
    {"_Nullable", KEYWORD_NULLABILITY, IN_CLANG, false},
    {"_Null_unspecified", KEYWORD_NULLABILITY, IN_CLANG, false},
    {"_Alignas", KEYWORD_ALIGNAS, ALWAYS, false},
    {"alignas", KEYWORD_ALIGNAS, IN_C23, false},
    {"attribute", KEYWORD_ATTRIBUTE, 0, true},
    {"typedef", KEYWORD_TYPEDEF, ALWAYS, false},
    {"extern", KEYWORD_EXTERN, ALWAYS, false},
    {"static", KEYWORD_STATIC, ALWAYS, false},
    {"auto", KEYWORD_AUTO, ALWAYS, false},
    {"register", KEYWORD_REGISTER, ALWAYS, false},
    {"_Thread_local", KEYWORD_THREAD_LOCAL, ALWAYS, false},
    {"__thread", KEYWORD_THREAD_LOCAL, ALWAYS, false},
    {"thread_local", KEYWORD_THREAD_LOCAL, IN_C23, false},
    {"constexpr", KEYWORD_CONSTEXPR, IN_C23, false},
    {"inline", KEYWORD_INLINE, IN_GNU | IN_C99, true},
    {"_Noreturn", KEYWORD_NORETURN, ALWAYS, false},
    {"_Alignof", KEYWORD_ALIGNOF, ALWAYS, false},
    {"alignof", KEYWORD_ALIGNOF, IN_C23, true},
    {"asm", KEYWORD_ASM, IN_GNU, true},
    {"break", KEYWORD_BREAK, ALWAYS, false},
    {"case", KEYWORD_CASE, ALWAYS, false},
    {"continue", KEYWORD_CONTINUE, ALWAYS, false},
    {"default", KEYWORD_DEFAULT, ALWAYS, false},
    {"do", KEYWORD_DO, ALWAYS, false},
    {"else", KEYWORD_ELSE, ALWAYS, false},
    {"__extension__", KEYWORD_EXTENSION, ALWAYS, false},
    {"for", KEYWORD_FOR, ALWAYS, false},
    {"_Generic", KEYWORD_GENERIC, ALWAYS, false},
    {"goto", KEYWORD_GOTO, ALWAYS, false},
    {"if", KEYWORD_IF, ALWAYS, false},
    {"imag", KEYWORD_IMAG, 0, true},
    {"__label__", KEYWORD_LABEL, ALWAYS, false},
    {"real", KEYWORD_REAL, 0, true},
    {"return", KEYWORD_RETURN, ALWAYS, false},
    {"sizeof", KEYWORD_SIZEOF, ALWAYS, false},
    {"_Static_assert", KEYWORD_STATIC_ASSERT, ALWAYS, false},
    {"static_assert", KEYWORD_STATIC_ASSERT, IN_C23, false},
    {"switch", KEYWORD_SWITCH, ALWAYS, false},
    {"while", KEYWORD_WHILE, ALWAYS, false},
};

static void mark_keywords(Names *names, unsigned dialects) {
    for (int i = 0; i < COUNT_OF(keywords); i++) {
        if (keywords[i].dialects & dialects)
            name_of(names, keywords[i].word)->keyword = keywords[i].kind;
        if (!keywords[i].has_underscored)
            continue;
        name_of(names, arena_format(names->arena, "__%s", keywords[i].word))->keyword = keywords[i].kind;
        name_of(names, arena_format(names->arena, "__%s__", keywords[i].word))->keyword = keywords[i].kind;
    }
}

/* The number that a macro starts with, or 0. */
static long macro_number(Names *names, const char *name) {
    const Macro *macro = name_of(names, name)->macro;
    return macro && macro->body.count ? strtol(macro->body.items[0].text, NULL, 10) : 0;
}

/* Older compilers announce C23 with this number, and have none of its keywords. */
enum { DRAFT_C23 = 202000, FIRST_GCC_WITH_C23_KEYWORDS = 13, FIRST_CLANG_WITH_C23_KEYWORDS = 15 };

static bool has_c23_keywords(Names *names) {
    return macro_number(names, "__STDC_VERSION__") >= DRAFT_C23 &&
           (macro_number(names, "__GNUC__") >= FIRST_GCC_WITH_C23_KEYWORDS ||
            macro_number(names, "__clang_major__") >= FIRST_CLANG_WITH_C23_KEYWORDS);
}

Dialect dialect_detect(Names *names, const CSource *source) {
    Dialect dialect = {.source = source,
                       .is_clang = strcmp(source->flavor, "clang") == 0,
                       .is_c23 = has_c23_keywords(names),
                       .has_gnu_inline = macro_number(names, "__GNUC_GNU_INLINE__"),
                       .is_aarch64 = macro_number(names, "__aarch64__")};
    dialect.plain_char = type_basic(macro_number(names, "__CHAR_UNSIGNED__") ? BASIC_CHAR_WITHOUT_SIGN : BASIC_CHAR);
    dialect.wide_char = type_basic(macro_number(names, "__SIZEOF_WCHAR_T__") == 2 ? BASIC_UNSIGNED_SHORT
                                   : dialect.is_aarch64                           ? BASIC_UNSIGNED
                                                                                  : BASIC_INT);
    mark_keywords(names, ALWAYS | (macro_number(names, "__STRICT_ANSI__") ? 0 : IN_GNU) |
                             (macro_number(names, "__STDC_VERSION__") >= 199901 ? IN_C99 : 0) |
                             (dialect.is_c23 ? IN_C23 : 0) | (dialect.is_clang ? IN_CLANG : 0));
    return dialect;
}
