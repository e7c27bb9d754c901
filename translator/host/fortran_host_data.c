/* The host_data construct: each name is associated with a view of the device's copy.
 *
 *     use_device(a)   =>   block;  real, pointer :: view(:);  view(lbound(a,1):) => the device's a
 *                          associate (a => view);  ...;  end associate;  end block */
#include "translator/host/fortran_rewriter.h"

/* The extent given to the last dimension of an assumed size, which only a bounds check looks at. */
#define ANY_EXTENT "2000000000_8"

static const char *join(FortranRewriter *rewriter, const char *list, const char *next) {
    return arena_format(rewriter->arena, "%s%s%s", list, *list ? ", " : "", next);
}

static const char *parenthesised(FortranRewriter *rewriter, const char *list) {
    return *list ? arena_format(rewriter->arena, "(%s)", list) : "";
}

static void declare_view(FortranRewriter *rewriter, const Symbol *variable, int index) {
    const char *colons = "";
    for (int i = 0; i < variable->rank; i++)
        colons = join(rewriter, colons, ":");
    const char *shape = parenthesised(rewriter, colons);
    write_statement(rewriter, "%s, pointer%s :: accc_flat_%d%s, accc_view_%d%s", variable->type_spelling,
                    variable->rank ? ", contiguous" : "", index, shape, index, shape);
}

static void point_view(FortranRewriter *rewriter, const Symbol *variable, int index) {
    const char *name = symbol_title(variable), *extents = "", *lower_bounds = "";
    for (int i = 1; i <= variable->rank; i++) {
        bool is_open = i == variable->rank && variable->is_assumed_size;
        extents =
            join(rewriter, extents, is_open ? ANY_EXTENT : arena_format(rewriter->arena, "size(%s, %d, 8)", name, i));
        lower_bounds = join(rewriter, lower_bounds, arena_format(rewriter->arena, "lbound(%s, %d):", name, i));
    }
    if (variable->rank && !variable->is_assumed_size)
        write_statement(
            rewriter, "if (.not. is_contiguous(%s)) error stop %s", name,
            fortran_string(rewriter, arena_format(rewriter->arena, "use_device(%s) needs a contiguous array", name)));
    write_statement(rewriter, "call accc_c_f_pointer(transfer(accc_addresses(%d), accc_null), accc_flat_%d%s)",
                    index + 1, index, variable->rank ? arena_format(rewriter->arena, ", [%s]", extents) : "");
    write_statement(rewriter, "accc_view_%d%s => accc_flat_%d", index, parenthesised(rewriter, lower_bounds), index);
}

static void write_addresses(FortranRewriter *rewriter) {
    const char *condition = fortran_condition(rewriter);
    if (condition)
        write_statement(rewriter, "if (%s) then", condition);
    write_fortran_begin(rewriter);
    LIST_FOR (item, rewriter->plan->items) {
        const char *name = symbol_title(item->naming->variable);
        write_statement(rewriter, "accc_addresses(%d) = accc_f_use_device(%s, %u_4, %s)", item->index + 1,
                        fortran_string(rewriter, name), abi_flags(item), name);
    }
    write_fortran_drop(rewriter);
    if (!condition)
        return;
    write_statement(rewriter, "else");
    LIST_FOR (item, rewriter->plan->items)
        write_statement(rewriter, "accc_addresses(%d) = accc_f_address(%s)", item->index + 1,
                        symbol_title(item->naming->variable));
    write_statement(rewriter, "end if");
}

static bool check_operands(const FortranRewriter *rewriter) {
    bool are_variables = true;
    LIST_FOR (item, rewriter->plan->items) {
        const Node *reference = item->naming->reference;
        if (reference->kind == NODE_VAR && reference->symbol->type_spelling)
            continue;
        diag_error(rewriter->unit->diagnostics, reference->loc,
                   "'%s' in 'use_device' must be a variable; give a component a name with 'associate' first",
                   reference->spelling);
        are_variables = false;
    }
    return are_variables;
}

void rewrite_fortran_host_data(FortranRewriter *rewriter) {
    const Plan *plan = rewriter->plan;
    if (!check_operands(rewriter) || plan->items.count == 0)
        return;
    write_statement(rewriter, "block");
    write_statement(rewriter,
                    "use, intrinsic :: iso_c_binding, only: accc_c_f_pointer => c_f_pointer, accc_null => c_null_ptr");
    write_statement(rewriter, "integer(8) :: accc_addresses(%d)", plan->items.count);
    LIST_FOR (item, plan->items)
        declare_view(rewriter, item->naming->variable, item->index);
    write_addresses(rewriter);
    LIST_FOR (item, plan->items) {
        point_view(rewriter, item->naming->variable, item->index);
        write_statement(rewriter, "associate (%s => accc_view_%d)", symbol_title(item->naming->variable), item->index);
    }
    open_construct(rewriter);
    for (int i = 0; i < plan->items.count; i++)
        write_statement(rewriter, "end associate");
    write_statement(rewriter, "end block");
    close_construct(rewriter);
}
