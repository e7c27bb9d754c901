/* What the writer and the reader of XcodeML must agree on. xcodeml.rng says the same to other tools. */
#ifndef ACCC_XCODEML_XML_VOCABULARY_H
#define ACCC_XCODEML_XML_VOCABULARY_H

#include "xcodeml/tree.h"

/* Raise it with any change that makes an older document read differently or not at all. */
#define XCODEML_VERSION "1"

/* What a node can stand as. A slot accepts a set of these. */
enum {
    ROLE_EXPRESSION = 1,
    ROLE_INITIALIZER_LIST = 2,
    ROLE_DESIGNATED = 4,
    ROLE_STATEMENT = 8,
    ROLE_BLOCK = 16,
    ROLE_DECLARATION = 32,
    ROLE_FILE_SCOPE = 64,
};

typedef enum Arity { ARITY_ONE, ARITY_OPTIONAL, ARITY_MANY } Arity;

/* The place of one child of a node, or of a run of them. */
typedef struct Slot {
    unsigned roles;      /* 0 ends a list of slots. */
    const char *wrapper; /* The element around it, or NULL if it stands bare. */
    Arity arity;
} Slot;

const Slot *slots_of(NodeKind kind);
unsigned roles_of(NodeKind kind);
/* Whether the node's symbol is written as a <name> child. */
bool has_name_child(NodeKind kind);

/* A bool member of a struct, written as an attribute when it is true. A NULL name ends a list. */
typedef struct Flag {
    const char *name;
    size_t offset;
} Flag;

extern const Flag symbol_flags[], record_flags[];

/* Lists that end in NULL. The words of an enum are indexed by value, the attributes of a set of flags by bit. */
extern const char *const basic_type_words[], *const complex_type_words[];
extern const char *const language_words[], *const flavor_words[];
extern const char *const symbol_kind_words[], *const storage_words[];
extern const char *const directive_words[], *const clause_words[], *const reduction_words[], *const role_words[];
extern const char *const qualifier_attributes[], *const modifier_attributes[];

#endif
