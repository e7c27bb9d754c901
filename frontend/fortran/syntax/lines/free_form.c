/* Free form: an ampersand at the end of a line continues it. */
#include "frontend/fortran/syntax/lines/joiner.h"

#include <string.h>

typedef struct FreeForm {
    Joiner joiner;
    SourcePlace ampersand; /* That of the line before; with no line if that was complete. */
} FreeForm;

static bool is_continuation_mark(const Joiner *joiner, const SourceLine *line, int index, int limit) {
    if (joiner_bytes(joiner, line)[index] != '&')
        return false;
    return joiner_in_string(joiner) ? joiner_skip_blanks(joiner, line, index + 1, limit) == limit
                                    : joiner_rest_is_comment(joiner, line, index + 1, limit);
}

static bool starts_with_ampersand(const Joiner *joiner, const SourceLine *line, int index, int limit) {
    index = joiner_skip_blanks(joiner, line, index, limit);
    return joiner_bytes(joiner, line)[index] == '&' && !is_continuation_mark(joiner, line, index, limit);
}

static void add_text(FreeForm *form, const SourceLine *line, int index, int limit) {
    Joiner *joiner = &form->joiner;
    const char *bytes = joiner_bytes(joiner, line);
    index = joiner_skip_blanks(joiner, line, index, limit);
    if (form->ampersand.line && starts_with_ampersand(joiner, line, index, limit))
        index++;
    else if (form->ampersand.line && !joiner_in_string(joiner))
        joiner_put(joiner, ' ', form->ampersand);
    for (; index < limit; index++) {
        if (is_continuation_mark(joiner, line, index, limit)) {
            form->ampersand = (SourcePlace){line, index};
            return;
        }
        if (!joiner_put(joiner, bytes[index], (SourcePlace){line, index}))
            break;
    }
    form->ampersand.line = NULL;
    joiner_finish(joiner);
}

static void end_unfinished_directive(FreeForm *form) {
    if (!form->ampersand.line || !form->joiner.sentinel.line)
        return;
    diag_error(form->joiner.diagnostics, source_place_loc(form->ampersand),
               "the directive is continued, but the next line does not start with '%s'",
               joiner_sentinel_name(&form->joiner, form->joiner.sentinel));
    form->ampersand.line = NULL;
    joiner_finish(&form->joiner);
}

/* To the host compiler a directive is a comment, so no limit on the length of lines holds for it. */
static void add_directive_line(FreeForm *form, SourcePlace sentinel) {
    Joiner *joiner = &form->joiner;
    const SourceLine *line = sentinel.line;
    int start = sentinel.index + SENTINEL_LENGTH;
    char next = joiner_bytes(joiner, line)[start];
    Location loc = source_place_loc(sentinel);
    if (joiner_rest_is_comment(joiner, line, start, line->length))
        return;
    if (!joiner_continues_directive(joiner, sentinel))
        end_unfinished_directive(form);
    if (form->ampersand.line && !joiner->sentinel.line) {
        diag_error(joiner->diagnostics, loc, "a directive cannot stand between the lines of a statement");
    } else if (!form->ampersand.line && starts_with_ampersand(joiner, line, start, line->length)) {
        diag_error(joiner->diagnostics, loc,
                   "this line continues a directive, but the line before does not end in '&'");
    } else if (!form->ampersand.line && !is_source_blank(next) && next != '&') {
        diag_warning(joiner->diagnostics, loc, "this line is a comment, since no blank follows '%s'",
                     joiner_sentinel_name(joiner, sentinel));
    } else {
        if (!form->ampersand.line)
            joiner->sentinel = sentinel;
        joiner->last_line = line;
        add_text(form, line, start, line->length);
    }
}

static bool is_conditional_line(const FreeForm *form, const char *bytes) {
    return form->joiner.options->has_openmp_lines && strncmp(bytes, "!$", 2) == 0 &&
           (is_source_blank(bytes[2]) || (form->ampersand.line && bytes[2] == '&'));
}

static void add_line(FreeForm *form, const SourceLine *line) {
    Joiner *joiner = &form->joiner;
    const char *bytes = joiner_bytes(joiner, line);
    int first = joiner_skip_blanks(joiner, line, 0, line->length);
    if (bytes[first] == '!' && joiner_sentinel_at(joiner, (SourcePlace){line, first})) {
        add_directive_line(form, (SourcePlace){line, first});
        return;
    }
    int most = joiner->options->line_length, limit = most && most < line->length ? most : line->length;
    if (is_conditional_line(form, bytes + first))
        first += 2;
    if (joiner_rest_is_comment(joiner, line, first, limit))
        return;
    end_unfinished_directive(form);
    add_text(form, line, first, limit);
}

LogicalLineList join_free_form(Diagnostics *diagnostics, const SourceText *source, const FortranOptions *options) {
    FreeForm form = {.joiner = joiner_new(diagnostics, source, options)};
    for (int i = 0; i < source->lines.count; i++)
        add_line(&form, &source->lines.items[i]);
    end_unfinished_directive(&form);
    joiner_finish(&form.joiner);
    return form.joiner.lines;
}
