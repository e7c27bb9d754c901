/* Under -fsanitize=acc, host code tells the runtime the name and bounds of each variable of a directive, so that a
 * report can turn an address into subscripts. */
#include "translator/host/fortran/rewriter.h"

#include <string.h>

static bool is_array(const Node *holder) {
    const Type *type = holder->type;
    if (holder->kind == NODE_VAR)
        return holder->symbol->rank > 0;
    /* An array of bytes may be one character value. */
    return type->kind == TYPE_ARRAY ? type_size(type->base) > 1
                                    : type->kind == TYPE_RECORD && type->record->is_descriptor;
}

void write_fortran_item_shape(FortranRewriter *rewriter, const Item *item) {
    const Node *holder = item->range.holder;
    const char *text = holder->kind == NODE_VAR ? symbol_title(holder->symbol) : holder->spelling;
    if (rewriter->acc->is_checked && text && is_array(holder) && !needs_address(holder->type))
        write_statement(rewriter, "call accc_f_shape(%s, %s, lbound(%s))", fortran_string(rewriter->arena, text), text,
                        text);
}

/* A region takes such a component as a variable of its own, and so never follows the pointer in its parent. */
static const char *parent_call(FortranRewriter *rewriter, const Capture *capture) {
    const char *name = symbol_title(capture->symbol), *percent = strrchr(name, '%');
    if (capture->kind != CAPTURE_OBJECT || !percent || capture->symbol->is_host_value)
        return NULL;
    const char *parent = arena_copy(rewriter->arena, name, (size_t)(percent - name));
    return arena_format(rewriter->arena, "call accc_f_parent(%s, accc_f_address(%s), accc_f_element_bytes(%s))",
                        fortran_string(rewriter->arena, name), parent, parent);
}

void write_fortran_capture_shapes(FortranRewriter *rewriter) {
    const Region *region = rewriter->plan->region;
    if (!rewriter->acc->is_checked)
        return;
    LIST_FOR (capture, region->captures) {
        const char *name = symbol_title(capture->symbol), *call = parent_call(rewriter, capture);
        if (acc_changes_unnamed_copy(region, capture))
            call =
                arena_format(rewriter->arena, "call accc_f_shape(%s, %s)", fortran_string(rewriter->arena, name), name);
        if (!call)
            continue;
        const char *guard = guard_of(rewriter, capture->symbol);
        open_guard(rewriter, guard, "continue");
        write_statement(rewriter, "%s", call);
        close_guard(rewriter, guard);
    }
}
