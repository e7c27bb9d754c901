#include "translator/host/rewrite_c.h"

#include "translator/host/c/rewriter.h"

static void insert(Rewriter *rewriter, EditKind kind, size_t offset, const char *text) {
    splice_edit(&rewriter->splice, kind, offset, offset, text);
}

/* The body of a nohost routine may call what exists only on devices, so the host gets no code for it. */
static void wrap_body(Rewriter *rewriter, const Node *function) {
    bool is_nohost = acc_is_nohost(rewriter->acc, function->symbol);
    if (!body_can_be_wrapped(function) || (!is_nohost && rewriter->measured_parameters.count == 0))
        return;
    const Node *body = function->kids[function->kid_count - 1];
    write_line(rewriter, "{");
    LIST_FOR (parameter, rewriter->measured_parameters)
        write_parameter_extent(rewriter, parameter);
    if (is_nohost)
        write_line(rewriter, "if ((0))");
    insert(rewriter, EDIT_CODE, body->begin, take_code(rewriter));
    insert(rewriter, EDIT_WORDS, body->end, is_nohost ? " __builtin_trap(); }" : " }");
}

static void finish_function(Rewriter *rewriter, const Node *function) {
    const Symbol *symbol = function->symbol;
    rewriter->plan = NULL;
    prepare_joins(rewriter);
    wrap_body(rewriter, function);
    /* Another file may define the host's version of a nohost routine. */
    if (acc_is_nohost(rewriter->acc, symbol) && symbol->storage == STORAGE_EXTERNAL && function->has_exact_range) {
        write_line(rewriter, "#pragma weak %s", symbol->name);
        insert(rewriter, EDIT_CODE, function->begin, take_code(rewriter));
    }
    /* The runtime knows a variable by its address. The empty attribute keeps `register i;` a declaration. */
    if (rewriter->uses_register_variable) {
        insert(rewriter, EDIT_LINES, function->begin,
               "#pragma push_macro(\"register\")\n#undef register\n#define register __attribute__(())");
        insert(rewriter, EDIT_LINES, function->end, "#pragma pop_macro(\"register\")");
    }
    rewriter->measured_parameters = (SymbolList){0};
    rewriter->uses_register_variable = false;
}

void rewrite_c_host(const AccUnit *acc, StringList disabled, const char *abi, Buffer *out) {
    const Unit *unit = acc->unit;
    Rewriter rewriter = {
        acc, unit->arena, plan_directives(acc, disabled), {.unit = unit}, .code = buffer_new(unit->arena)};
    write_prologue(&rewriter, abi);
    int next = 0;
    LIST_FOR (declaration, unit->declarations) {
        rewriter.function = declaration;
        for (int end = skip_constructs_of(acc->outline, declaration, next); next < end; next++) {
            rewriter.plan = &rewriter.plans[next];
            rewrite_directive(&rewriter);
        }
        if (declaration->kind == NODE_FUNCTION)
            finish_function(&rewriter, declaration);
    }
    write_deferral(&rewriter, disabled);
    place_joins(&rewriter);
    write_epilogue(&rewriter);
    splice_write(&rewriter.splice, out);
}
