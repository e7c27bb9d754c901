/* A walk enters a variable length wherever its type is spelt, so lengths that take the sizes of each other's arrays can
 * double its work at each step. No tree has a length that passes this limit. */
#ifndef ACCC_XCODEML_LENGTH_LIMIT_H
#define ACCC_XCODEML_LENGTH_LIMIT_H

#include "xcodeml/tree.h"

enum { LENGTH_NODE_LIMIT = 100000 };

static inline bool count_length_node(const Node *node, void *count) {
    (void)node;
    return ++*(int *)count <= LENGTH_NODE_LIMIT;
}

static inline bool length_passes_limit(const Node *length) {
    int count = 0;
    node_walk(length, count_length_node, &count);
    return count > LENGTH_NODE_LIMIT;
}

#endif
