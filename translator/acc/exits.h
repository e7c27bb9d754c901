/* The jumps by which a statement is left before its end. */
#ifndef ACCC_TRANSLATOR_ACC_EXITS_H
#define ACCC_TRANSLATOR_ACC_EXITS_H

#include "xcodeml/tree.h"

/* A break or a continue, by `kind`, that belongs to what is around the statement, or NULL. */
const Node *find_loose_jump(const Node *statement, NodeKind kind);

/* A goto whose label is outside the statement, or NULL. */
const Node *find_goto_out(const Node *statement);

#endif
