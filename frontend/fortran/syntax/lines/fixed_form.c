/* Fixed form: columns 1 to 5 hold a label or a sentinel, column 6 marks a continuation, and blanks mean nothing. */
#include "frontend/fortran/syntax/lines/joiner.h"

#include <ctype.h>

enum { MARK_INDEX = 5, TEXT_INDEX = 6 };

/* A line's fields, as indexes of its bytes. */
typedef struct Fields {
    int label, label_end, text, text_end;
    int padding; /* The columns that the line leaves empty. */
    bool is_continuation;
} Fields;

/* A tab in the first columns leads to the text, or to the continuation mark if a digit follows it. */
static Fields split_fields(const Joiner *joiner, const SourceLine *line, int label) {
    const char *bytes = joiner_bytes(joiner, line);
    Fields fields = {.label = label, .label_end = label};
    while (fields.label_end < MARK_INDEX && fields.label_end < line->length && bytes[fields.label_end] != '\t')
        fields.label_end++;
    char mark = bytes[fields.label_end];
    if (mark == '\t') {
        mark = bytes[fields.label_end + 1];
        fields.is_continuation = mark >= '1' && mark <= '9';
        fields.text = fields.label_end + 1 + fields.is_continuation;
    } else {
        fields.is_continuation = fields.label_end < line->length && !is_source_blank(mark) && mark != '0';
        fields.text = TEXT_INDEX;
    }
    int most = joiner->options->line_length, limit = most ? fields.text + most - TEXT_INDEX : line->length;
    fields.text_end = limit < line->length ? limit : line->length;
    fields.padding = limit - (fields.text_end > fields.text ? fields.text_end : fields.text);
    return fields;
}

typedef struct FixedForm {
    Joiner joiner;
    int padding; /* Of the line before. */
    SourcePlace padding_place;
} FixedForm;

/* Returns false at a comment. A directive that is meant for both source forms ends its lines in an ampersand. */
static bool put_range(Joiner *joiner, const SourceLine *line, int index, int end) {
    for (; index < end; index++) {
        char byte = joiner_bytes(joiner, line)[index];
        if (byte == '&' && joiner->sentinel.line && !joiner_in_string(joiner))
            byte = ' ';
        if (!joiner_put(joiner, byte, (SourcePlace){line, index}))
            return false;
    }
    return true;
}

/* Returns false if the text ends in a comment. */
static bool add_text(FixedForm *form, const SourceLine *line, Fields fields) {
    Joiner *joiner = &form->joiner;
    for (int i = 0; fields.is_continuation && i < form->padding && (!i || joiner_in_string(joiner)); i++)
        joiner_put(joiner, ' ', form->padding_place);
    bool is_all_text = put_range(joiner, line, fields.text, fields.text_end);
    bool parts_words = !joiner_in_string(joiner) && (!is_all_text || !joiner->options->line_length);
    form->padding = parts_words ? 1 : fields.padding;
    form->padding_place = (SourcePlace){line, fields.text_end - 1};
    return is_all_text;
}

static void warn_if_cut(const Joiner *joiner, const SourceLine *line, int end) {
    int cut = joiner_skip_blanks(joiner, line, end, line->length);
    if (!joiner_rest_is_comment(joiner, line, cut, line->length) && joiner_bytes(joiner, line)[cut] != '&')
        diag_warning(joiner->diagnostics, source_place_loc((SourcePlace){line, cut}),
                     "what follows column %d is no part of the directive", joiner->options->line_length);
}

static void add_directive_line(FixedForm *form, const SourceLine *line) {
    Joiner *joiner = &form->joiner;
    Fields fields = split_fields(joiner, line, SENTINEL_LENGTH);
    SourcePlace sentinel = {line, 0};
    if (joiner_rest_is_comment(joiner, line, fields.text, fields.text_end))
        return;
    if (!fields.is_continuation) {
        joiner_finish(joiner);
        joiner->sentinel = sentinel;
    } else if (!joiner_continues_directive(joiner, sentinel)) {
        diag_error(joiner->diagnostics, source_place_loc(sentinel),
                   "column 6 marks this line as a continuation, but no directive comes before it");
        return;
    }
    joiner->last_line = line;
    if (add_text(form, line, fields))
        warn_if_cut(joiner, line, fields.text_end);
}

static void add_code_line(FixedForm *form, const SourceLine *line, int label) {
    Joiner *joiner = &form->joiner;
    Fields fields = split_fields(joiner, line, label);
    int first = joiner_skip_blanks(joiner, line, label, fields.text_end);
    bool is_marked = fields.is_continuation && first == fields.text - 1;
    if (!is_marked && joiner_rest_is_comment(joiner, line, first, fields.text_end)) {
        SourcePlace comment = {line, first};
        if (joiner_bytes(joiner, line)[first] == '!' && joiner_sentinel_at(joiner, comment))
            diag_warning(joiner->diagnostics, source_place_loc(comment),
                         "this line is a comment, since in fixed form '%s' must start in column 1",
                         joiner_sentinel_name(joiner, comment));
        return;
    }
    if (fields.is_continuation && joiner->sentinel.line)
        diag_error(joiner->diagnostics, source_place_loc(joiner->sentinel),
                   "a directive cannot stand between the lines of a statement");
    if (!fields.is_continuation || joiner->sentinel.line)
        joiner_finish(joiner);
    if (fields.is_continuation || put_range(joiner, line, fields.label, fields.label_end))
        add_text(form, line, fields);
}

/* `c$` and a label field make a line that only OpenMP compiles. */
static bool is_conditional_line(const Joiner *joiner, const SourceLine *line) {
    const char *bytes = joiner_bytes(joiner, line);
    if (!joiner->options->has_openmp_lines || bytes[1] != '$')
        return false;
    for (int i = 2; i < MARK_INDEX && i < line->length && bytes[i] != '\t'; i++)
        if (bytes[i] != ' ' && !isdigit((unsigned char)bytes[i]))
            return false;
    return true;
}

static void add_line(FixedForm *form, const SourceLine *line) {
    const Joiner *joiner = &form->joiner;
    int first = tolower((unsigned char)joiner_bytes(joiner, line)[0]);
    if (first == 'd') {
        if (joiner->options->has_debug_lines)
            add_code_line(form, line, 1);
    } else if (first != 'c' && first != '*' && first != '!') {
        add_code_line(form, line, 0);
    } else if (joiner_sentinel_at(joiner, (SourcePlace){line, 0})) {
        add_directive_line(form, line);
    } else if (is_conditional_line(joiner, line)) {
        add_code_line(form, line, 2);
    }
}

LogicalLineList join_fixed_form(Diagnostics *diagnostics, const SourceText *source, const FortranOptions *options) {
    FixedForm form = {.joiner = joiner_new(diagnostics, source, options)};
    for (int i = 0; i < source->lines.count; i++)
        add_line(&form, &source->lines.items[i]);
    joiner_finish(&form.joiner);
    return form.joiner.lines;
}
