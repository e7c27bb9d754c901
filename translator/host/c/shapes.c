/* Under -fsanitize=acc, host code tells the runtime what only it knows: the name and shape of each variable of a
 * directive, so that a report can turn an address into subscripts, and the loop directives that it runs itself. */
#include "translator/acc/checks/checks.h"
#include "translator/acc/uses.h"
#include "translator/host/c/rewriter.h"

static bool has_size(const Type *type) {
    return type->kind != TYPE_FUNCTION && (type_size(type) > 0 || type_is_variable_size(type));
}

static void write_shape(Rewriter *rewriter, const char *name, const char *first, const char *text, const Type *type) {
    Buffer strides = buffer_new(rewriter->arena);
    int rank = 0;
    for (; (type->kind == TYPE_ARRAY || (type->kind == TYPE_POINTER && rank == 0)) && has_size(type->base); rank++) {
        text = arena_format(rewriter->arena, "%s[0]", text);
        buffer_printf(&strides, "(long)sizeof %s, ", text);
        type = type->base;
    }
    write_line(rewriter,
               "{ extern void accc_check_shape(const char *, const void *, int, const long *); "
               "accc_check_shape(%s, (const void *)%s, %d, (const long[]){%s0}); }",
               c_string(rewriter, name), first, rank, strides.bytes);
}

void write_item_shape(Rewriter *rewriter, const Item *item, const char *holder) {
    const Node *node = item->range.holder;
    if (!rewriter->acc->is_checked || (node->type->kind != TYPE_ARRAY && !range_is_behind_pointer(&item->range)))
        return;
    const char *first =
        arena_format(rewriter->arena, "%s[%d].accc_base", c_part(rewriter, item->plan, "items"), item->index);
    write_shape(rewriter, item->naming && node->spelling ? node->spelling : holder, first, holder, node->type);
}

void write_capture_shapes(Rewriter *rewriter) {
    const Region *region = rewriter->plan->region;
    if (!rewriter->acc->is_checked)
        return;
    LIST_FOR (capture, region->captures) {
        /* A pointer with no clause has no item either, until the runtime has inferred its section. */
        bool is_bare_pointer = capture->kind == CAPTURE_POINTER && !capture->reference;
        if (!is_bare_pointer && !acc_changes_unnamed_copy(region, capture))
            continue;
        const char *text = c_expression(rewriter, use_of(region->uses, capture->symbol)->whole.path);
        write_shape(rewriter, capture->symbol->name,
                    arena_format(rewriter->arena, "%s%s", is_bare_pointer ? "*&" : "&", text), text,
                    capture->symbol->type);
    }
}

void write_module_shape(Rewriter *rewriter, const Symbol *fortran_variable, const char *address) {
    const char *strides = "", *ones = "";
    int rank = 0;
    for (const Type *type = fortran_variable->type; rank < fortran_variable->rank && type->kind == TYPE_ARRAY; rank++) {
        type = type->base;
        strides = arena_format(rewriter->arena, "%lld, %s", (long long)type_size(type), strides);
        ones = arena_format(rewriter->arena, "1, %s", ones);
    }
    if (!rewriter->acc->is_checked || rank == 0 || rank < fortran_variable->rank)
        return;
    write_line(rewriter,
               "extern void accc_check_fortran_shape(const char *, const void *, int, const long *, const long *); "
               "accc_check_fortran_shape(%s, %s, %d, (const long[]){%s}, (const long[]){%s});",
               c_string(rewriter, symbol_title(fortran_variable)), address, rank, strides,
               fortran_variable->lower_bounds ? fortran_variable->lower_bounds : ones);
}

void rewrite_host_loop(Rewriter *rewriter) {
    const Construct *construct = rewriter->plan->construct;
    bool is_reported = rewriter->acc->is_checked && is_stray_nest(rewriter->acc, construct);
    if (is_reported)
        write_line(rewriter,
                   "{ extern void accc_check_stray_loop(const char *, int, const char *); "
                   "accc_check_stray_loop(%s, %d, %s);",
                   c_string(rewriter, construct->node->loc.file), construct->node->loc.line,
                   c_string(rewriter, symbol_title(construct->function->symbol)));
    replace_directive(rewriter, is_reported ? " }" : NULL);
}
