/* The state of xcodeml_read, shared by the files that read each part. The first error ends the reading, so no function
 * here returns after one. */
#ifndef ACCC_XCODEML_XML_READER_H
#define ACCC_XCODEML_XML_READER_H

#include "xcodeml/xml/element.h"
#include "xcodeml/xml/vocabulary.h"

#include <setjmp.h>

typedef struct TypeEntry {
    Type *type;
    Element *element;
} TypeEntry;

typedef struct ReadNode {
    const Node *node, *parent;
    const Element *element;
} ReadNode;

typedef struct Reader {
    Unit *unit;
    Arena *scratch; /* Holds the elements and these tables. Whatever the unit keeps is copied to its own arena. */
    jmp_buf on_error;
    Map types, symbols, files, node_kinds;
    LIST(TypeEntry) type_entries;
    LIST(ReadNode) nodes; /* Children before parents. */
    size_t text_floor;    /* No function or directive may begin before this. */
} Reader;

/* Where a node stands. */
typedef struct Context {
    const Node *parent;  /* Or NULL. */
    const char *file;    /* For an element that names none. */
    size_t text_ceiling; /* The end of the function or directive around it. */
    int depth;
    bool is_in_directive, is_in_loop, is_in_switch;
} Context;

/* read_elements.c. A `find` gives NULL for what is absent, and a `read` requires it unless it has a default. */
_Noreturn void reader_fail(Reader *reader, const Element *element, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* The next child, if it has this name or `name` is NULL. */
Element *find_child(Element *element, const char *name);
Element *read_child(Reader *reader, Element *element, const char *name);
const char *find_attribute(Element *element, const char *name);
const char *read_attribute(Reader *reader, Element *element, const char *name);
/* These two copy to the unit's arena. */
const char *find_string(Reader *reader, Element *element, const char *name);
const char *read_text(Reader *reader, Element *element);
/* From 0, the default, to `largest`. */
int64_t read_number(Reader *reader, Element *element, const char *name, int64_t largest);
bool read_flag(Reader *reader, Element *element, const char *name);
void read_flags(Reader *reader, Element *element, const Flag *flags, void *object);
unsigned read_bits(Reader *reader, Element *element, const char *const *attributes);
/* The index of `word` in `words`. */
int read_word(Reader *reader, const Element *element, const char *word, const char *const *words);
Location read_location(Reader *reader, Element *element, const char *outer_file);
void reject_unread(Reader *reader, const Element *element);

/* read_types.c. Variable lengths come last, since they name symbols. */
void read_type_table(Reader *reader, Element *table);
void read_variable_lengths(Reader *reader);
const Type *find_type(Reader *reader, Element *element, const char *name);
const Type *read_type(Reader *reader, Element *element, const char *name);

/* read_symbols.c */
void read_symbol_table(Reader *reader, Element *table);
Symbol *read_symbol_reference(Reader *reader, Element *element);

/* read_nodes.c */
Node *read_node(Reader *reader, Element *element, unsigned roles, Context context);
InsertionPoints *read_insertion_points(Reader *reader, Element *element); /* NULL for NULL. */

/* host_flow.c */
void read_host_flow(Reader *reader, Element *flow);

/* read_directives.c */
Directive *read_acc_directive(Reader *reader, Element *element, Context context);

/* check_types.c. Until this has passed, a type may be cyclic, and nothing may follow it to its end. */
void check_types(Reader *reader);

/* check_nodes.c */
void check_nodes(Reader *reader);

/* check_scopes.c */
void check_scopes(Reader *reader);

#endif
