/* A procedure with a declare directive has work to do whenever it ends, so its return statements become jumps to its
 * end. The tree does not hold host statements, so this reads the text. */
#include "translator/host/fortran/rewriter.h"

#include <string.h>
#include <strings.h>

#define RETURN "return"
enum { RETURN_LENGTH = sizeof RETURN - 1, LARGEST_LABEL = 99999, LONGEST_TAB = 6 };

typedef LIST(size_t) OffsetList;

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

void gather_returns(FortranRewriter *rewriter, const InsertionPoints *points) {
    OffsetList returns = find_returns(rewriter, points->executable_begin, points->body_end);
    if (returns.count == 0)
        return;
    int label = unused_label(rewriter, points);
    LIST_FOR (offset, returns)
        replace_return(rewriter, offset, label);
    write_labelled_statement(rewriter, label, "continue");
    insert_statements(rewriter, points->body_end);
}
