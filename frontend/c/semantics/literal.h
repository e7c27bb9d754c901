/* The values and types of numbers, characters and strings. */
#ifndef ACCC_FRONTEND_C_SEMANTICS_LITERAL_H
#define ACCC_FRONTEND_C_SEMANTICS_LITERAL_H

#include "frontend/c/syntax/parser.h"

Node *literal_number(Parser *p, const Token *token);
Node *literal_character(Parser *p, const Token *token);

/* Joins the string tokens from `first` up to `end`. */
Node *literal_string(Parser *p, Position first, Position end);

/* An array of `element` with these bytes, which include its terminator. */
Node *literal_array(Parser *p, Location loc, const Type *element, const char *bytes, size_t length);

/* The bytes of a plain string token. */
const char *literal_text(Arena *arena, const Token *token);

#endif
