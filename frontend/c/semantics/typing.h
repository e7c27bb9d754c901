/* Makes the node of an operator, with its type. Operands that the operator cannot take give an opaque node, and so does
 * an operand that is itself unknown. */
#ifndef ACCC_FRONTEND_C_SEMANTICS_TYPING_H
#define ACCC_FRONTEND_C_SEMANTICS_TYPING_H

#include "frontend/c/syntax/parser.h"

/* Unary plus is NODE_CAST. */
Node *make_unary(Parser *p, NodeKind kind, const Token *sign, Node *operand);

/* Also assignments and the comma. */
Node *make_binary(Parser *p, NodeKind kind, const Token *sign, Node *left, Node *right);

Node *make_conditional(Parser *p, const Token *sign, Node *condition, Node *if_true, Node *if_false);
Node *make_cast(Parser *p, Location loc, const Type *type, Node *operand);

/* The value itself if assigning it to an object of the type is allowed. The conversion is no node. */
Node *make_assignable(Parser *p, const Type *type, Node *value);

Node *make_subscript(Parser *p, Node *base, Node *index);
Node *make_section(Parser *p, Node *base, Node *lower, Node *length);
Node *make_member(Parser *p, Node *record, const Token *name);
Node *make_call(Parser *p, Node *function, NodeList arguments);
Node *make_sizeof(Parser *p, Location loc, const Type *type);
Node *make_alignof(Parser *p, Location loc, const Type *type);

/* The index of the member that has the name, or of the anonymous one that holds it, or -1. */
int record_find(const Record *record, const char *name);

#endif
