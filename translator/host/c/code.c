/* Lines of generated code, and how they take the place of a directive. */
#include "translator/acc/uses.h"
#include "translator/host/c/rewriter.h"

#include <string.h>

void write_line(Rewriter *rewriter, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_puts(&rewriter->code, arena_vformat(rewriter->arena, format, arguments));
    va_end(arguments);
    buffer_putc(&rewriter->code, '\n');
}

const char *take_code(Rewriter *rewriter) {
    const char *code = rewriter->code.bytes;
    rewriter->code = buffer_new(rewriter->arena);
    return code;
}

const char *c_string(Rewriter *rewriter, const char *text) {
    Buffer literal = buffer_new(rewriter->arena);
    buffer_put_literal(&literal, text, strlen(text));
    return literal.bytes;
}

const char *c_name(Rewriter *rewriter, const Plan *plan, const char *purpose) {
    return arena_format(rewriter->arena, "__accc_%s_%d", purpose, plan->construct->index);
}

const char *c_part(Rewriter *rewriter, const Plan *plan, const char *part) {
    return arena_format(rewriter->arena, "%s.accc_%s", c_name(rewriter, plan, "parts"), part);
}

void replace_directive(Rewriter *rewriter, const char *closer) {
    const Node *node = rewriter->plan->construct->node;
    EditKind kind = rewriter->code.length ? EDIT_CODE : EDIT_WORDS;
    splice_edit(&rewriter->splice, kind, node->begin, node->directive->text_end, take_code(rewriter));
    if (closer)
        splice_edit(&rewriter->splice, EDIT_WORDS, node->end, node->end, closer);
}

/* The statement stays so that the user's warnings do, and so that nothing becomes unused. Clang keeps some warnings to
 * itself in code that it knows to be dead, but it needs to know if the code may call what only devices have. The second
 * pair of parentheses tells it that the code is dead on purpose. */
void replace_construct(Rewriter *rewriter) {
    const Region *region = rewriter->plan->region;
    if (strcmp(rewriter->acc->unit->text_flavor, "clang") == 0 && !(region && region->uses->calls_functions))
        write_line(rewriter, "int __accc_never = 0; if (__accc_never) {");
    else
        write_line(rewriter, "if ((0)) {");
    replace_directive(rewriter, " }}");
}
