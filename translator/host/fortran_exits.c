/* How host code leaves a procedure or a loop. The tree does not hold host statements, so this reads the text. */
#include "translator/host/fortran_rewriter.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define RETURN "return"
enum { RETURN_LENGTH = sizeof RETURN - 1, LARGEST_LABEL = 99999, LONGEST_TAB = 6 };

typedef LIST(size_t) OffsetList;

/* The label in `[label] [name:] do label`, or 0. */
static long do_label(const char *line, const char *end) {
    const char *colon = memchr(line, ':', (size_t)(end - line));
    const char *word = line + strspn(line, " \t0123456789");
    if (colon && colon == word + strcspn(word, ":=(,"))
        word = colon + 1 + strspn(colon + 1, " \t");
    return word < end && strncasecmp(word, "do", 2) == 0 && isdigit((unsigned char)word[2 + strspn(word + 2, " \t")])
               ? strtol(word + 2, NULL, 10)
               : 0;
}

bool shares_loop_end(const FortranRewriter *rewriter) {
    const Construct *construct = rewriter->plan->construct;
    const char *text = rewriter->unit->text;
    size_t offset = construct->directive->text_end;
    FortranLine line;
    if (!directive_is_loop(construct->directive->kind) ||
        !next_fortran_line(rewriter, &offset, construct->node->end, &line))
        return false;
    long label = do_label(text + line.begin, text + line.end);
    offset = construct->function->insertion_points->executable_begin;
    while (label && next_fortran_line(rewriter, &offset, construct->node->begin, &line))
        if (do_label(text + line.begin, text + line.end) == label)
            return true;
    return false;
}

/* It stands alone, or after a label, a semicolon or the condition of an if statement. */
static bool is_return_at(const char *line, const char *word, const char *end) {
    if (strncasecmp(word, RETURN, RETURN_LENGTH) != 0)
        return false;
    const char *after = word + RETURN_LENGTH + strspn(word + RETURN_LENGTH, " \t");
    if (after < end && *after != ';')
        return false;
    if (line + strspn(line, " \t0123456789&$+") == word)
        return true;
    while (word[-1] == ' ' || word[-1] == '\t')
        word--;
    return word[-1] == ')' || word[-1] == ';';
}

static OffsetList find_returns(const FortranRewriter *rewriter, size_t offset, size_t end) {
    const char *text = rewriter->unit->text;
    OffsetList returns = {0};
    FortranLine line;
    while (next_fortran_line(rewriter, &offset, end, &line))
        for (size_t i = line.begin; i + RETURN_LENGTH <= line.end; i++)
            if (is_return_at(text + line.begin, text + i, text + line.end))
                LIST_PUSH(rewriter->arena, returns, i);
    return returns;
}

void refuse_returns(const FortranRewriter *rewriter) {
    const Node *node = rewriter->plan->construct->node;
    if (find_returns(rewriter, node->directive->text_end, node->end).count)
        diag_error(rewriter->unit->diagnostics, node->loc, "'return' cannot jump out of this '%s' construct",
                   directive_name(node->directive->kind));
}

static int unused_label(const FortranRewriter *rewriter, const InsertionPoints *points) {
    const char *body = rewriter->unit->text + points->header_end;
    for (int label = LARGEST_LABEL;; label--) {
        const char *digits = arena_format(rewriter->arena, "%d", label);
        if (!memmem(body, points->body_end - points->header_end, digits, strlen(digits)))
            return label;
    }
}

/* The jump is longer than the word, so late in a line it goes on a continuation line. */
static void replace_return(FortranRewriter *rewriter, size_t offset, int label) {
    const char *text = rewriter->unit->text, *jump = arena_format(rewriter->arena, "goto %d", label);
    size_t column = 0, end = offset + RETURN_LENGTH;
    while (column < offset && text[offset - column - 1] != '\n')
        column++;
    bool is_first = strspn(text + offset - column, " \t") == column;
    if (is_first || column + strlen(jump) + LONGEST_TAB <= FIXED_FORM_COLUMNS) {
        splice_edit(&rewriter->splice, EDIT_WORDS, offset, end, jump);
        return;
    }
    if (!rewriter->is_fixed_form)
        splice_edit(&rewriter->splice, EDIT_WORDS, offset, offset, "&");
    splice_edit(&rewriter->splice, EDIT_LINES, offset, end, arena_format(rewriter->arena, "     &%s", jump));
}

void end_declares(FortranRewriter *rewriter, const Node *function) {
    const InsertionPoints *points = function->insertion_points;
    OffsetList returns = find_returns(rewriter, points->executable_begin, points->body_end);
    int label = returns.count ? unused_label(rewriter, points) : 0;
    LIST_FOR (offset, returns)
        replace_return(rewriter, offset, label);
    if (label)
        write_labelled_statement(rewriter, label, "continue");
    for (; rewriter->open_declares > 0; rewriter->open_declares--)
        write_fortran_data_end(rewriter);
    insert_statements(rewriter, points->body_end);
}
