/* The parts of C's grammar, which call each other. Each heading names the file that holds a part. */
#ifndef ACCC_FRONTEND_C_SYNTAX_SYNTAX_H
#define ACCC_FRONTEND_C_SYNTAX_SYNTAX_H

#include "frontend/c/syntax/parser.h"

/* attributes.c */

/* The attributes that change a type, a layout or what a declaration means. */
typedef struct Attributes {
    int64_t alignment, vector_size;
    const char *mode;
    bool is_packed, is_gnu_inline, is_overloadable, is_weak, has_cleanup;
    bool hides_layout; /* One of them changes the layout in a way that we cannot follow. */
} Attributes;

bool at_attributes(const Parser *p);

/* Adds any number of __attribute__(()), [[]] and _Alignas() to those in `attributes`. */
void parse_attributes(Parser *p, Attributes *attributes);
void skip_attributes(Parser *p);

/* The type with `mode` and `vector_size` applied. */
const Type *attributes_resize(Parser *p, const Attributes *attributes, const Type *type);

/* The type as a typedef with these attributes names it. */
const Type *attributes_align(Parser *p, const Attributes *attributes, const Type *type);

/* specifiers.c */

typedef struct Specifiers {
    const Type *type;
    int storage; /* The keyword, or 0. */
    bool is_thread_local, is_inline;
    bool infers_type;       /* __auto_type */
    bool defines_anonymous; /* They define a struct or union with no tag. */
    Attributes attributes;
} Specifiers;

/* Binds the names that compilers know without a header. */
void bind_predefined_names(Parser *p);

bool starts_type_name(const Token *token);
bool at_declaration(Parser *p);
Specifiers parse_specifiers(Parser *p);

/* Any number of qualifiers and attributes. */
unsigned parse_qualifiers(Parser *p);

/* tags.c */

/* A struct or union specifier, or an enum specifier. */
const Type *parse_record(Parser *p);
const Type *parse_enumeration(Parser *p);

/* declarator.c */

typedef struct Declarator {
    const Token *name; /* NULL if it is abstract. */
    const Type *type;
    Attributes attributes; /* Its own and those of the specifiers. */
    const char *assembler_name;
    bool has_parameter_list; /* It ends in one, so a function body may follow. */
    SymbolList parameters;
    unsigned bracket_qualifiers; /* The `restrict` in a parameter `a[restrict n]`. */
} Declarator;

Declarator parse_declarator(Parser *p, const Specifiers *specifiers);
const Type *parse_type_name(Parser *p);

/* Gives a parameter the type that its declarator stands for there. */
void set_parameter_type(Parser *p, Symbol *parameter, const Declarator *declarator);

/* declaration.c */

/* Appends a node per declarator, or the definition of a function. */
void parse_declaration(Parser *p, NodeList *nodes);

/* At the end of the file: an inline definition with no external one serves this file alone, like a static function. */
void settle_inline_definitions(const Parser *p, NodeList nodes);

/* Declares the function that a call names with no declaration in scope. */
Symbol *declare_implicitly(Parser *p, const Token *name);

/* initializer.c */

/* Gives `*type` its length if it is an array that has none. */
Node *parse_initializer(Parser *p, const Type **type);

/* expression.c */

Node *parse_expression(Parser *p);
Node *parse_assignment(Parser *p);
Node *parse_conditional(Parser *p);

/* The value of a conditional expression, or -1 if that is negative or no integer constant. */
int64_t parse_count(Parser *p);

/* primary.c */

Node *parse_primary(Parser *p);
NodeList parse_arguments(Parser *p);

/* builtin_syntax.c */

/* _Generic, a builtin that is no ordinary call, or a call of an overloaded function. Returns NULL at anything else. */
Node *parse_resolved_call(Parser *p);

/* statement.c */

Node *parse_statement(Parser *p);
Node *parse_block(Parser *p);

/* Appends the nodes of one item of a block or of the file. It does not fail: it appends an opaque node. */
void parse_item(Parser *p, NodeList *nodes);

/* directive.c */

typedef enum DirectivePlace {
    PLACE_FILE,
    PLACE_BLOCK,
    PLACE_BODY, /* Where exactly one statement is expected. */
} DirectivePlace;

/* Parses a directive and the statement that it governs. Returns NULL, having taken only the directive, if it is wrong.
 */
Node *parse_directive(Parser *p, DirectivePlace place);

/* The tokens after the first word of a pragma, for the grammar and in `*row` for the parser. */
const struct DirectiveToken *directive_tokens(Parser *p, const Token *token, Position *row);

typedef struct DirectiveNeeds {
    const char *name;
    bool governs_statement, may_be_at_file_scope, may_be_body;
} DirectiveNeeds;

/* Whether a directive may stand before the current token. If not, reports why. */
bool directive_check_place(Parser *p, const Token *token, DirectiveNeeds needs, DirectivePlace place);
Node *parse_following_statement(Parser *p);

/* Tells a directive that the code around it was not understood. */
void directive_obstructed(Parser *p, const Token *directive, const Failure *failure);

/* Call it last of all. It takes the directive nodes that are in the tree. */
void report_lost_directives(Parser *p, Position first, const Map *placed);

/* routines.c */

void remember_routine(Parser *p, Node *routine);
/* Gives the routine directives that wait for a function the symbol that is declared next, or NULL if something else
 * comes first. Returns whether there were any. */
bool attach_unnamed_routines(Parser *p, Symbol *symbol);
/* Call it at the end of the file. */
void resolve_routine_names(Parser *p);

#endif
