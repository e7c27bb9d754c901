/* The parser's state and the tools that all its parts use. It is a recursive descent that types as it goes.
 *
 * A part that cannot go on calls parser_fail, which unwinds to the nearest statement, declaration or clause. That
 * becomes an opaque node, and parsing resumes after it. */
#ifndef ACCC_FRONTEND_C_SYNTAX_PARSER_H
#define ACCC_FRONTEND_C_SYNTAX_PARSER_H

#include "frontend/c/dialect.h"
#include "frontend/c/token.h"
#include "xcodeml/tree.h"

#include <setjmp.h>

/* Points into a row of tokens that ends in LOOKAHEAD copies of a TOKEN_END. */
typedef Token **Position;

enum { LOOKAHEAD = 3 };

/* What lies deeper is opaque. The margin is for the few nodes that cannot be. */
enum { PARSE_DEPTH_LIMIT = TREE_DEPTH_LIMIT - 1000 };

typedef enum BindingKind {
    BINDING_SYMBOL,
    BINDING_TYPE,     /* A typedef name or a tag. */
    BINDING_CONSTANT, /* An enumerator. Its type is opaque if its value is unknown. */
} BindingKind;

/* What a name means in one scope. */
typedef struct Binding {
    BindingKind kind;
    Symbol *symbol;
    const Type *type;
    int64_t value;
    bool is_overloadable; /* Clang's attribute: the bindings that it shadows are candidates too. */
    int scope;
    struct Binding *shadowed, **slot;
} Binding;

typedef struct Failure {
    Location loc;
    const char *message;
} Failure;

typedef struct Function {
    Symbol *symbol;
    Map labels;
} Function;

/* What a failure puts back. */
typedef struct Context {
    int depth, scope;
    Function *function;
    bool in_directive, allows_sections;
} Context;

typedef struct Parser {
    Arena *arena;
    Diagnostics *diagnostics;
    Names *names;
    const Dialect *dialect;
    Position at;
    Context context;
    jmp_buf *recovery;
    Failure failure;
    LIST(Binding *) bindings; /* Those in scope, oldest first. */
    Map linked;               /* From a name to the symbol with linkage that has it. */
    Map exported;             /* The functions with a declaration that makes their definition an external one. */
    Map used;                 /* The symbols that expressions name. */
    Map to_spell_out;         /* The tokens that must be taken out of their macro calls. */
    Map skipped_names;        /* From a name to the last failure that may have hidden its declaration. */
    Map fates;                /* From a directive's token to what became of it. */
    int directives_seen;
    struct XmpNotes *xmp;      /* NULL unless this is the XcalableMP stage. */
    NodeList unnamed_routines; /* Directives that wait for the next function. */
    NodeList routines;         /* All routine directives. The names in them are looked up at the end of the file. */
} Parser;

static inline Token *peek(const Parser *p) {
    return *p->at;
}

static inline int peek_kind(const Parser *p, int ahead) {
    return p->at[ahead]->kind;
}

static inline Token *advance(Parser *p) {
    return peek_kind(p, 0) == TOKEN_END ? *p->at : *p->at++;
}

static inline bool accept(Parser *p, int kind) {
    bool matches = peek_kind(p, 0) == kind;
    p->at += matches;
    return matches;
}

/* parser.c */

/* The tokens that the parser sees: all but other tools' pragmas, with keywords recognised, and then `end`. */
Position parser_prepare(Arena *arena, Token *tokens, int count, Token *end);

/* Runs `step`. Returns false if it failed: `p->failure` says why, and `p->at` is where it stopped. */
bool parser_try(Parser *p, void (*step)(Parser *p, void *state), void *state);

_Noreturn void parser_fail(Parser *p, Location loc, const char *format, ...) DIAG_FORMAT;
_Noreturn void parser_expected(Parser *p, const char *wanted);

/* For a punctuator of one character. */
void parser_expect(Parser *p, char punctuator);
Token *parser_expect_identifier(Parser *p);

/* Moves past the bracket at the current token and all up to its partner. */
void parser_skip_brackets(Parser *p);

/* Brackets aside, every recursion of the parser goes through these. */
void parser_descend(Parser *p);
void parser_ascend(Parser *p);

/* recovery.c */

/* Moves past the statement or declaration that starts at `first` and failed, and returns its opaque node. */
Node *parser_recover(Parser *p, Position first);

/* nodes.c */

/* A node whose children follow as arguments, as many as its kind has. */
Node *parser_node(Parser *p, NodeKind kind, Location loc, const Type *type, ...);
Node *parser_list_node(Parser *p, NodeKind kind, Location loc, NodeList kids);
Node *parser_integer(Parser *p, Location loc, const Type *type, int64_t value);
Node *parser_variable(Parser *p, Location loc, Symbol *symbol);

/* An expression whose type is unknown as well. */
Node *parser_opaque(Parser *p, Location loc, const char *format, ...) DIAG_FORMAT;

/* Valid C that only the host can run. The type is NULL for a statement. */
Node *parser_unsupported(Parser *p, Location loc, const Type *type, const char *feature);
const Type *parser_opaque_type(Parser *p, const char *name, int64_t size, int64_t alignment);

const char *spell_tokens(Parser *p, Position first, Position end);
/* The same up to the current token, for an expression in a directive, whose length is limited. */
const char *parser_spell(Parser *p, Position first);

/* Gives the node the tokens from `first` up to the current one. */
Node *parser_finish(Parser *p, Node *node, Position first);

/* Asks that the tokens from `first` up to `end` get bytes of their own in the text. */
void parser_need_exact_range(Parser *p, Position first, Position end);

/* scope.c */

void scope_enter(Parser *p);
void scope_leave(Parser *p);
Binding *scope_bind(Parser *p, Name *name, NameSpace space, BindingKind kind);

/* The binding that the innermost scope itself has, or NULL. */
Binding *scope_own_binding(const Parser *p, const Name *name, NameSpace space);

Symbol *symbol_new(Parser *p, SymbolKind kind, const Token *name, const Type *type);

#endif
