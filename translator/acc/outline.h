/* Where a file's directives and calls stand: in which function, and inside which other directives. */
#ifndef ACCC_TRANSLATOR_ACC_OUTLINE_H
#define ACCC_TRANSLATOR_ACC_OUTLINE_H

#include "xcodeml/tree.h"

typedef struct Construct Construct;

/* An operand of a clause that lists variables: the `s.a[0:n]` of copy(s.a[0:n]). */
typedef struct Naming {
    const Construct *construct;
    const Clause *clause;
    const Node *reference;
    Symbol *variable; /* The one that the reference starts from, or NULL. */
} Naming;

typedef LIST(const Naming *) NamingList;

/* One directive of any kind. A declare directive in a function encloses the rest of its block. */
struct Construct {
    int index;
    const Node *node;
    const Directive *directive;
    const Node *function; /* NULL at file scope. */
    const Construct *parent;
    const Construct *compute;   /* The compute construct that it is or that it stands in, or NULL. */
    bool is_among_declarations; /* It stands directly in a block: at the start, or after a declaration. */
    NamingList namings;
    Map namings_of_variable;
};

/* A mention of a function: a call, or its address. */
typedef struct Call {
    const Node *callee;
    const Node *function;
    const Construct *construct; /* The innermost one around it, or NULL. */
} Call;

typedef struct Outline {
    Unit *unit;
    LIST(const Construct *) constructs; /* In source order, so each comes after its parent. */
    LIST(const Call *) calls;
    LIST(const Node *) functions_with_directives;
    StringList device_types; /* Each name in a device_type clause, and "*" for all other devices. */
    Map construct_of_node;
    Map file_scope_declares; /* From a variable to its NamingList. */
    Map mapped_variables;    /* Those that some data clause names whole, and not for what they point to. */
} Outline;

const Outline *outline_unit(Unit *unit);

const Construct *construct_of(const Outline *outline, const Node *directive);

/* The operands of one directive that start from a variable. */
NamingList namings_of(const Construct *construct, const Symbol *variable);

/* Those of a construct and of the ones around it, from the inside out, and then of earlier file-scope declares. */
NamingList visible_namings(const Outline *outline, const Construct *construct, const Symbol *variable);

/* The nearest loop or combined construct around a construct, or NULL. */
const Construct *enclosing_loop(const Construct *construct);

bool is_in_kernels(const Construct *construct);
bool is_in_host_data(const Construct *construct);

/* The index of the first construct from `index` on that neither is a file-scope declaration nor stands in it. */
int skip_constructs_of(const Outline *outline, const Node *declaration, int index);

/* The name by which the user knows a variable or a function. */
const char *symbol_title(const Symbol *symbol);

/* Whether the nearest default clause on or around a construct has this word. */
bool default_is(const Construct *construct, const char *word);

/* Whether an operand is a variable or a section of one, with no member or element picked out. */
bool names_whole_variable(const Naming *naming);

/* Whether a clause is private or firstprivate. */
bool clause_privatises(const Clause *clause);

/* Whether a clause gives its variables a place on the device, or demands that they have one. */
bool clause_maps(const Clause *clause);

/* Whether it is one of those that only look for that place. */
bool clause_only_finds(const Clause *clause);

/* directive_find_for_device, for one of the outline's device types. */
const Clause *clause_for_device(const Construct *construct, ClauseKind kind, const char *device_type);

/* The loops that a loop construct joins, and the collapse or tile clause that says so, if any. */
typedef struct Nest {
    const Clause *clause;
    int64_t depth;
} Nest;

Nest joined_loops(const Construct *construct, const char *device_type);

#endif
