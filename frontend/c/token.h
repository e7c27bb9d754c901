/* The tokens of C, from the lexer through macro expansion to the parser. */
#ifndef ACCC_FRONTEND_C_TOKEN_H
#define ACCC_FRONTEND_C_TOKEN_H

#include "xcodeml/support/buffer.h"
#include "xcodeml/support/diagnostics.h"

/* A punctuator of one character is that character. */
enum {
    TOKEN_END = 0,
    TOKEN_IDENTIFIER = 256,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_CHARACTER,
    TOKEN_STRAY,     /* A byte that is no part of C, or a literal that its line does not close. */
    TOKEN_PRAGMA,    /* A whole pragma that is not ours. */
    TOKEN_DIRECTIVE, /* A whole OpenACC pragma, or in its own stage an XcalableMP one. */

    TOKEN_ARROW,
    TOKEN_INCREMENT,
    TOKEN_DECREMENT,
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER_EQUAL,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_ELLIPSIS,
    TOKEN_PASTE,
    TOKEN_ADD_ASSIGN,
    TOKEN_SUBTRACT_ASSIGN,
    TOKEN_MULTIPLY_ASSIGN,
    TOKEN_DIVIDE_ASSIGN,
    TOKEN_REMAINDER_ASSIGN,
    TOKEN_SHIFT_LEFT_ASSIGN,
    TOKEN_SHIFT_RIGHT_ASSIGN,
    TOKEN_BIT_AND_ASSIGN,
    TOKEN_BIT_OR_ASSIGN,
    TOKEN_BIT_XOR_ASSIGN,

    /* Identifiers become keywords once macros are expanded. Those that can start a type name come first. */
    KEYWORD_VOID,
    KEYWORD_BOOL,
    KEYWORD_CHAR,
    KEYWORD_SHORT,
    KEYWORD_INT,
    KEYWORD_LONG,
    KEYWORD_INT128,
    KEYWORD_FLOAT,
    KEYWORD_DOUBLE,
    KEYWORD_SIGNED,
    KEYWORD_UNSIGNED,
    KEYWORD_COMPLEX,
    KEYWORD_BIT_INT,
    KEYWORD_STRUCT,
    KEYWORD_UNION,
    KEYWORD_ENUM,
    KEYWORD_TYPEOF,
    KEYWORD_TYPEOF_UNQUAL,
    KEYWORD_AUTO_TYPE,
    KEYWORD_CONST,
    KEYWORD_VOLATILE,
    KEYWORD_RESTRICT,
    KEYWORD_ATOMIC,
    KEYWORD_NULLABILITY,
    KEYWORD_ALIGNAS,
    KEYWORD_ATTRIBUTE,
    KEYWORD_TYPEDEF,
    KEYWORD_EXTERN,
    KEYWORD_STATIC,
    KEYWORD_AUTO,
    KEYWORD_REGISTER,
    KEYWORD_THREAD_LOCAL,
    KEYWORD_CONSTEXPR,
    KEYWORD_INLINE,
    KEYWORD_NORETURN,
    KEYWORD_FIRST_SPECIFIER = KEYWORD_VOID,
    KEYWORD_LAST_SPECIFIER = KEYWORD_NORETURN,

    KEYWORD_ALIGNOF,
    KEYWORD_ASM,
    KEYWORD_BREAK,
    KEYWORD_CASE,
    KEYWORD_CONTINUE,
    KEYWORD_DEFAULT,
    KEYWORD_DO,
    KEYWORD_ELSE,
    KEYWORD_EXTENSION,
    KEYWORD_FOR,
    KEYWORD_GENERIC,
    KEYWORD_GOTO,
    KEYWORD_IF,
    KEYWORD_IMAG,
    KEYWORD_LABEL,
    KEYWORD_REAL,
    KEYWORD_RETURN,
    KEYWORD_SIZEOF,
    KEYWORD_STATIC_ASSERT,
    KEYWORD_SWITCH,
    KEYWORD_WHILE,
};

/* How deep brackets, macro calls in arguments and the derivations of a type may nest. */
enum { NESTING_LIMIT = 2000 };

typedef enum NameSpace { SPACE_ORDINARY, SPACE_TAG, SPACE_LABEL, SPACE_COUNT } NameSpace;

/* One per spelling of an identifier, so that finding its meaning takes no search. */
typedef struct Name {
    const char *text;
    int keyword; /* Or 0. */
    struct Macro *macro;
    struct Binding *bindings[SPACE_COUNT];
} Name;

typedef struct Names {
    Arena *arena;
    Map by_text;
} Names;

typedef struct Token {
    int kind;
    int length;
    const char *text; /* Without line splices. Not terminated. */
    Name *name;       /* Of an identifier or a keyword. */
    struct Pragma *pragma;
    Location loc;      /* A token from the body of a macro has the place of the call. */
    size_t begin, end; /* Its bytes in the text, or those of the outermost macro call that made it. */
    int last_line_of_call;
    bool follows_space, starts_line;
    bool is_painted;            /* It names a macro that must not replace it. */
    bool is_system;             /* It stands in a system header. */
    bool is_expanded;           /* A macro call made it. */
    bool joins_previous;        /* The same call made the token before it. */
    bool joins_next;            /* The same call made the token after it. */
    unsigned char pack_setting; /* The #pragma pack that holds here, or 0. */
} Token;

typedef LIST(Token) TokenList;

typedef struct Pragma {
    TokenList written;  /* What follows the word `pragma`. */
    TokenList expanded; /* Of a directive: what follows its first word, with macros expanded. */
} Pragma;

Name *name_intern(Names *names, const char *text, size_t length);
Name *name_of(Names *names, const char *text);

bool token_is(const Token *token, const char *spelling);

/* 1 for an opening bracket of any kind, -1 for a closing one, else 0. */
int token_nesting_step(const Token *token);

/* Whether a space must or should stand between two tokens that are written out one after the other. */
bool token_wants_space(const Token *previous, const Token *token);

void token_write_all(Buffer *out, const Token *tokens, int count);

#endif
