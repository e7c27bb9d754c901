/* Expressions and type specifications. No function returns NULL for a fault: what it returns then means nothing. */
#ifndef ACCC_FRONTEND_FORTRAN_SYNTAX_STATEMENTS_EXPRESSION_H
#define ACCC_FRONTEND_FORTRAN_SYNTAX_STATEMENTS_EXPRESSION_H

#include "frontend/fortran/syntax/scanner.h"
#include "frontend/fortran/syntax/syntax.h"

/* A node for the text from `start` to here. `parts` has all but its place, spelling and height. */
FExpr *scan_finish_expression(Scanner *s, int start, FExpr parts);

FExpr *scan_expression(Scanner *s);
/* An expression with no operator outside parentheses. */
FExpr *scan_primary(Scanner *s);
FExpr *scan_variable_name(Scanner *s);
/* What may stand in the parentheses after a name: also a range, an asterisk or two dots. */
FExpr *scan_subscript(Scanner *s);
/* Subscripts in parentheses, with their keywords. */
FExprList scan_arguments(Scanner *s);
/* first, last [, step] as an FX_RANGE. */
FExpr *scan_loop_range(Scanner *s);
/* The operator that is next, in its one spelling, or NULL. */
const char *scan_operator(Scanner *s);

/* NULL if no literal is next. */
FExpr *scan_literal(Scanner *s);
/* Digits, with no kind after them. */
FExpr *scan_digits(Scanner *s);
FExpr *scan_integer_of(Scanner *s, int start, int value);
/* The value of the string that is next. */
Buffer scan_string(Scanner *s);

/* Returns false, not having moved, if no type is next. In an implicit statement the last parentheses are left alone. */
bool scan_type_spec(Scanner *s, FTypeSpec *type, bool is_implicit);
/* A type as it stands before `::` or in a type guard, where a derived one is only its name. */
void scan_bare_type(Scanner *s, FTypeSpec *type);
/* Takes `type ::` if that is next. */
void scan_type_prefix(Scanner *s, FTypeSpec *type);
/* What follows the asterisk of character*8 or name*(n). */
FExpr *scan_character_length(Scanner *s);

#endif
