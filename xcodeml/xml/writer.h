/* The state of xcodeml_write, shared by the files that write nodes and tables. */
#ifndef ACCC_XCODEML_XML_WRITER_H
#define ACCC_XCODEML_XML_WRITER_H

#include "xcodeml/xml/element.h"
#include "xcodeml/xml/vocabulary.h"

/* A type entry whose members or variable length are still to be written. These can lead on to any number of other
 * types and back to their own, so following them at once would need unbounded stack. */
typedef struct PendingType {
    const Type *type;
    Element *entry;
} PendingType;

typedef struct Writer {
    Arena *arena;
    const Unit *unit;
    Element *type_table, *global_symbols;
    Element *local_symbols; /* Of the function being written, or NULL. */
    Map type_names;         /* By the address of a Type or a Record. */
    Map names_by_shape;     /* Types that differ only in address share an entry. */
    Map length_owners;      /* The name of the entry that holds a variable length. */
    Map member_indices, symbol_instances, last_instances;
    LIST(PendingType) pending;
    int pending_done;
} Writer;

/* write_attributes.c. A NULL string, a zero number and a false flag are left out. */
Element *write_element(Writer *writer, Element *parent, const char *name);
Element *write_text_element(Writer *writer, Element *parent, const char *name, const char *text);
void write_string(Writer *writer, Element *element, const char *name, const char *value);
void write_number(Writer *writer, Element *element, const char *name, int64_t value);
void write_flags(Writer *writer, Element *element, const Flag *flags, const void *object);
void write_bits(Writer *writer, Element *element, const char *const *attributes, unsigned bits);
/* The file is left out where it is `outer_file`. */
void write_location(Writer *writer, Element *element, Location loc, const char *outer_file);

/* write_tables.c. These add an entry to its table when they first meet a type or a symbol. */
void write_type(Writer *writer, Element *element, const char *name, const Type *type);
void write_symbol_reference(Writer *writer, Element *element, const Symbol *symbol);
void write_member_reference(Writer *writer, Element *element, const Member *member);
void write_pending_types(Writer *writer);

/* write.c */
void write_node(Writer *writer, Element *parent, const Node *node, const char *outer_file);
void write_insertion_points(Writer *writer, Element *parent, const InsertionPoints *points); /* Or NULL. */

/* host_flow.c */
void write_host_flow(Writer *writer, Element *root);

#endif
