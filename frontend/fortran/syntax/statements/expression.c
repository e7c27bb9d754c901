#include "frontend/fortran/syntax/statements/expression.h"

#include <string.h>

/* Spelling out every part of a longer expression would take quadratic time. */
enum { LONGEST_SPELLING = 1000 };

typedef enum Precedence {
    PRECEDENCE_DEFINED_BINARY,
    PRECEDENCE_EQUIVALENCE,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_NOT,
    PRECEDENCE_RELATION,
    PRECEDENCE_CONCATENATION,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_POWER,
    PRECEDENCE_DEFINED_UNARY,
} Precedence;

typedef struct Operator {
    const char *written, *spelling;
    Precedence precedence;
} Operator;

/* An operator comes before those that it starts with. */
static const Operator operators[] = {
    {"**", "**", PRECEDENCE_POWER},
    {"*", "*", PRECEDENCE_PRODUCT},
    {"+", "+", PRECEDENCE_SUM},
    {"-", "-", PRECEDENCE_SUM},
    {"//", "//", PRECEDENCE_CONCATENATION},
    {"/=", "/=", PRECEDENCE_RELATION},
    {"/", "/", PRECEDENCE_PRODUCT},
    {"==", "==", PRECEDENCE_RELATION},
    {"<=", "<=", PRECEDENCE_RELATION},
    {"<", "<", PRECEDENCE_RELATION},
    {">=", ">=", PRECEDENCE_RELATION},
    {">", ">", PRECEDENCE_RELATION},
    {".eq.", "==", PRECEDENCE_RELATION},
    {".ne.", "/=", PRECEDENCE_RELATION},
    {".le.", "<=", PRECEDENCE_RELATION},
    {".lt.", "<", PRECEDENCE_RELATION},
    {".ge.", ">=", PRECEDENCE_RELATION},
    {".gt.", ">", PRECEDENCE_RELATION},
    {".not.", ".not.", PRECEDENCE_NOT},
    {".and.", ".and.", PRECEDENCE_AND},
    {".or.", ".or.", PRECEDENCE_OR},
    {".eqv.", ".eqv.", PRECEDENCE_EQUIVALENCE},
    {".neqv.", ".neqv.", PRECEDENCE_EQUIVALENCE},
    {".xor.", ".neqv.", PRECEDENCE_EQUIVALENCE},
};

/* Has no spelling if no operator is next. */
static Operator take_operator(Scanner *s) {
    for (int i = 0; i < COUNT_OF(operators); i++)
        if (operators[i].written[0] == scan_peek(s) && scan_accept(s, operators[i].written))
            return operators[i];
    int length = span_dotted_word(scan_rest(s));
    return (Operator){.spelling = length ? scan_take(s, length) : NULL, .precedence = PRECEDENCE_DEFINED_BINARY};
}

const char *scan_operator(Scanner *s) {
    return take_operator(s).spelling;
}

static void rise_above(FExpr *expression, const FExpr *part) {
    if (part && part->height >= expression->height)
        expression->height = part->height + 1;
}

FExpr *scan_finish_expression(Scanner *s, int start, FExpr parts) {
    FExpr *expression = ARENA_NEW(s->arena, FExpr);
    *expression = parts;
    expression->loc = source_place_loc(s->line->places[start]);
    expression->begin = start;
    expression->end = s->at;
    expression->text_length = parts.text ? strlen(parts.text) : 0;
    if (s->at - start <= LONGEST_SPELLING)
        expression->spelling = scan_text_from(s, start);
    for (int i = 0; i < COUNT_OF(parts.operands); i++)
        rise_above(expression, parts.operands[i]);
    LIST_FOR (argument, parts.arguments)
        rise_above(expression, argument);
    if (expression->height > FORTRAN_HEIGHT_LIMIT && !s->fault)
        scan_fail(s, arena_format(s->arena, "this expression is more than %d operations deep", FORTRAN_HEIGHT_LIMIT));
    return expression;
}

FExpr *scan_variable_name(Scanner *s) {
    int start = s->at;
    return scan_finish_expression(s, start, (FExpr){.kind = FX_NAME, .text = scan_expect_name(s)});
}

static FExpr *scan_optional_bound(Scanner *s) {
    int start = s->at;
    if (scan_accept(s, "*"))
        return scan_finish_expression(s, start, (FExpr){.kind = FX_ASTERISK});
    return scan_at(s, ":") || scan_at(s, ",") || scan_at(s, ")") ? NULL : scan_expression(s);
}

FExpr *scan_subscript(Scanner *s) {
    int start = s->at;
    if (scan_accept(s, ".."))
        return scan_finish_expression(s, start, (FExpr){.kind = FX_ANY_RANK});
    FExpr *first = scan_optional_bound(s);
    if (!scan_accept(s, ":"))
        return first ? first : scan_expression(s);
    FExpr range = {.kind = FX_RANGE, .operands = {first, scan_optional_bound(s)}};
    if (scan_accept(s, ":"))
        range.operands[2] = scan_expression(s);
    return scan_finish_expression(s, start, range);
}

FExprList scan_arguments(Scanner *s) {
    FExprList arguments = {0};
    scan_expect(s, "(");
    if (scan_accept(s, ")"))
        return arguments;
    do {
        const char *keyword = scan_keyword(s);
        FExpr *argument = scan_subscript(s);
        argument->keyword = keyword;
        LIST_PUSH(s->arena, arguments, argument);
    } while (scan_accept(s, ","));
    scan_expect(s, ")");
    return arguments;
}

FExpr *scan_loop_range(Scanner *s) {
    int start = s->at;
    FExpr range = {.kind = FX_RANGE, .operands = {scan_expression(s)}};
    scan_expect(s, ",");
    range.operands[1] = scan_expression(s);
    if (scan_accept(s, ","))
        range.operands[2] = scan_expression(s);
    return scan_finish_expression(s, start, range);
}

static FExpr *scan_array_constructor(Scanner *s, int start, const char *closer) {
    FExpr array = {.kind = FX_ARRAY};
    scan_type_prefix(s, &array.type_spec);
    if (!scan_at(s, closer)) {
        do
            LIST_PUSH(s->arena, array.arguments, scan_expression(s));
        while (scan_accept(s, ","));
    }
    scan_expect(s, closer);
    return scan_finish_expression(s, start, array);
}

static bool at_loop_control(const Scanner *s) {
    Scanner ahead = *s;
    return scan_keyword(&ahead) != NULL;
}

/* (a), (a, b) and (a, b, i = 1, n) start alike. */
static FExpr *scan_parenthesized(Scanner *s, int start) {
    FExprList items = {0};
    bool has_comma;
    do
        LIST_PUSH(s->arena, items, scan_expression(s));
    while ((has_comma = scan_accept(s, ",")) && !at_loop_control(s));
    FExpr parts = {.kind = FX_PARENTHESES, .operands = {items.items[0]}};
    if (has_comma) {
        parts = (FExpr){.kind = FX_IMPLIED_DO, .arguments = items, .operands = {scan_variable_name(s)}};
        scan_expect(s, "=");
        parts.operands[1] = scan_loop_range(s);
    } else if (items.count == 2) {
        parts = (FExpr){.kind = FX_COMPLEX, .operands = {items.items[0], items.items[1]}};
    } else if (items.count > 2) {
        scan_expected(s, "the control of an implied do");
    }
    scan_expect(s, ")");
    return scan_finish_expression(s, start, parts);
}

static FExpr *scan_selectors(Scanner *s, int start, FExpr *base) {
    for (;;) {
        FExpr parts = {.kind = FX_APPLY, .operands = {base}};
        if (scan_at(s, "(")) {
            parts.arguments = scan_arguments(s);
        } else if (scan_accept(s, "%")) {
            parts.kind = FX_COMPONENT;
            parts.text = scan_expect_name(s);
        } else {
            if (scan_at(s, "["))
                scan_fail(s, "it reaches into another image of a coarray");
            return base;
        }
        base = scan_finish_expression(s, start, parts);
    }
}

FExpr *scan_primary(Scanner *s) {
    int start = s->at;
    FExpr *literal = scan_literal(s);
    if (literal)
        return literal->type_spec.base == F_CHARACTER ? scan_selectors(s, start, literal) : literal;
    if (scan_accept(s, "(/"))
        return scan_array_constructor(s, start, "/)");
    if (scan_accept(s, "["))
        return scan_array_constructor(s, start, "]");
    if (scan_accept(s, "("))
        return scan_parenthesized(s, start);
    if (!span_name(scan_rest(s)))
        scan_expected(s, "an expression");
    return scan_selectors(s, start, scan_variable_name(s));
}

static FExpr *scan_operations(Scanner *s, Precedence lowest);

/* As gfortran does, this allows a sign after another operator: a * -b. */
static FExpr *scan_unary(Scanner *s, Precedence lowest) {
    Scanner ahead = *s;
    Operator unary = scan_at(s, ".true.") || scan_at(s, ".false.") ? (Operator){0} : take_operator(&ahead);
    if (unary.spelling && !unary.written)
        unary.precedence = PRECEDENCE_DEFINED_UNARY;
    if (unary.precedence != PRECEDENCE_SUM && unary.precedence != PRECEDENCE_NOT &&
        unary.precedence != PRECEDENCE_DEFINED_UNARY)
        return scan_primary(s);
    int start = s->at;
    *s = ahead;
    FExpr *operand = scan_operations(s, unary.precedence < lowest ? lowest : unary.precedence + 1);
    return scan_finish_expression(s, start, (FExpr){.kind = FX_UNARY, .text = unary.spelling, .operands = {operand}});
}

static FExpr *scan_operations(Scanner *s, Precedence lowest) {
    if (!scan_descend(s))
        return scan_variable_name(s);
    int start = s->at;
    FExpr *left = scan_unary(s, lowest);
    while (!scan_at(s, "/)")) {
        Scanner ahead = *s;
        Operator binary = take_operator(&ahead);
        if (!binary.spelling || binary.precedence < lowest || binary.precedence == PRECEDENCE_NOT)
            break;
        *s = ahead;
        FExpr *right = scan_operations(s, binary.precedence + (binary.precedence != PRECEDENCE_POWER));
        left = scan_finish_expression(s, start,
                                      (FExpr){.kind = FX_BINARY, .text = binary.spelling, .operands = {left, right}});
    }
    s->depth--;
    return left;
}

FExpr *scan_expression(Scanner *s) {
    return scan_operations(s, PRECEDENCE_DEFINED_BINARY);
}
