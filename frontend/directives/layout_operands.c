/* What stands in the parentheses of MN-Core's l2, l1, mab, pe and shadow. Each split becomes a clause of its own.
 *     l2(a, b[4][MAX]; c[4])   =>   l2(a, b, 4, max) l2(c, 4)
 * An array is named by its text, since the language would take the brackets for subscripts. */
#include "frontend/directives/reader.h"
#include "xcodeml/support/buffer.h"

static bool at_selector(const Reader *reader) {
    const DirectiveToken *token = reader_token(reader);
    bool selects = reader->source->is_fortran ? directive_token_is(token, "%")
                                              : directive_token_is(token, ".") || directive_token_is(token, "->");
    return selects && token[1].kind == DIRECTIVE_TOKEN_WORD;
}

static bool read_array(Reader *reader, Clause *clause) {
    if (reader_token(reader)->kind != DIRECTIVE_TOKEN_WORD)
        return reader_expected(reader, clause->operands.count ? "an array" : "an array or '['");
    Operand *operand = add_operand(reader, clause, OPERAND_PLAIN);
    Buffer name = buffer_new(reader->arena);
    buffer_puts(&name, reader_token(reader)->text);
    for (reader->position++; at_selector(reader); reader->position += 2)
        buffer_printf(&name, "%s%s", reader_token(reader)->text, reader_token(reader)[1].text);
    operand->word = name.bytes;
    return true;
}

static bool read_number(Reader *reader, Clause *clause, OperandRole role) {
    return read_expression(reader, add_operand(reader, clause, role));
}

static bool read_dimension(Reader *reader, Clause *clause) {
    const DirectiveToken *token = reader_token(reader);
    if (clause->kind == CLAUSE_SHADOW)
        return read_number(reader, clause, OPERAND_BRACKET) &&
               (!reader_accept(reader, ":") || read_number(reader, clause, OPERAND_ABOVE));
    if (!directive_token_is(token, reader->source->is_fortran ? "max" : "MAX") || directive_token_is(token + 1, "("))
        return read_number(reader, clause, OPERAND_BRACKET);
    add_operand(reader, clause, OPERAND_BRACKET)->word = "max";
    reader->position++;
    return true;
}

static bool read_dimensions(Reader *reader, Clause *clause) {
    if (reader->source->is_fortran && reader_accept(reader, "(")) {
        do {
            if (!read_dimension(reader, clause))
                return false;
        } while (reader_accept(reader, ","));
        return reader_expect(reader, ")");
    }
    while (reader_accept(reader, "["))
        if (!read_dimension(reader, clause) || !reader_expect(reader, "]"))
            return false;
    return true;
}

static bool read_split(Reader *reader, Clause *clause) {
    if (!directive_token_is(reader_token(reader), "[")) {
        do {
            if (!read_array(reader, clause))
                return false;
        } while (reader_accept(reader, ","));
    }
    if (!read_dimensions(reader, clause))
        return false;
    return clause->kind != CLAUSE_SHADOW || clause_operand(clause, OPERAND_BRACKET) ||
           reader_expected(reader, "the widths of the halo, such as '[1:1]',");
}

bool read_splits(Reader *reader, Clause *last) {
    Clause model = *last;
    while (read_split(reader, last)) {
        if (!reader_accept(reader, ";") && !reader_accept(reader, ","))
            return reader_accept(reader, ")") || reader_expected(reader, "';' or ')'");
        Clause *finished = ARENA_NEW(reader->arena, Clause);
        *finished = *last;
        LIST_PUSH(reader->arena, reader->directive->clauses, finished);
        *last = model;
        last->loc = reader_token(reader)->loc;
    }
    return false;
}
