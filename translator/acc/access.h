/* What an expression does to memory. */
#ifndef ACCC_TRANSLATOR_ACC_ACCESS_H
#define ACCC_TRANSLATOR_ACC_ACCESS_H

#include "xcodeml/tree.h"

/* The first node at or under `node` for which `matches` holds, or NULL. The node may be NULL. */
const Node *node_search(const Node *node, bool (*matches)(const Node *node, const void *wanted), const void *wanted);

/* A subscript, a section or a dereference. */
bool selects_element(const Node *node);

/* The object that a location is part of. It is a variable, or else it is reached through `pointer`, or else neither. */
typedef struct Owner {
    const Node *variable, *pointer;
} Owner;

Owner owner_of(const Node *location);

/* Whether `node` hands out the address of its child, with & or by using an array as a value. */
bool exposes_kid(const Node *node, int index);

/* A pointer, or the descriptor of a Fortran array. */
bool holds_address(const Type *type);

/* Whether an expression is a variable with nothing but members, dereferences and constant subscripts applied. */
bool is_path(const Node *node);

/* For *p, p[i] and p[i:n], returns p if that is a pointer. Otherwise NULL. */
const Node *followed_pointer(const Node *node);

/* For p->m and p[0].m, returns p. Otherwise NULL. */
const Node *arrow_pointer(const Node *node);

#endif
