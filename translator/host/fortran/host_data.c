/* The host_data construct: each name is associated with a view of the device's copy. A component is no name, so an
 * alias takes its place in the text.
 *
 *     use_device(a)   =>   block;  real, pointer :: view(:);  view(lbound(a,1):) => the device's a
 *                          associate (a => view);  ...;  end associate;  end block */
#include "translator/host/fortran/rewriter.h"

#include <ctype.h>
#include <string.h>

/* The extent given to the last dimension of an assumed size, which only a bounds check looks at. */
#define ANY_EXTENT "2000000000_8"

static const char *join(FortranRewriter *rewriter, const char *list, const char *next) {
    return arena_format(rewriter->arena, "%s%s%s", list, *list ? ", " : "", next);
}

static const char *parenthesised(FortranRewriter *rewriter, const char *list) {
    return *list ? arena_format(rewriter->arena, "(%s)", list) : "";
}

static const char *view_name(FortranRewriter *rewriter, const Item *item) {
    return arena_format(rewriter->arena, "accc_view_%d", item->index);
}

/* Short, so that it seldom makes a line longer. */
static const char *component_alias(FortranRewriter *rewriter, const Item *item) {
    return arena_format(rewriter->arena, "accc%d", rewriter->alias_count + item->index);
}

static void declare_pointer(FortranRewriter *rewriter, const Symbol *variable, const char *name) {
    const char *colons = "";
    for (int i = 0; i < variable->rank; i++)
        colons = join(rewriter, colons, ":");
    write_statement(rewriter, "%s, pointer%s :: %s%s", variable->type_spelling, variable->rank ? ", contiguous" : "",
                    name, parenthesised(rewriter, colons));
}

static void write_address(FortranRewriter *rewriter, const Item *item) {
    const char *name = symbol_title(item->naming->variable);
    write_statement(rewriter, "if (accc_on) then");
    write_statement(rewriter, "accc_address = accc_f_use_device(%s, %u_4, %s)", fortran_string(rewriter->arena, name),
                    abi_flags(item), name);
    write_statement(rewriter, "else");
    write_statement(rewriter, "accc_address = accc_f_address(%s)", name);
    write_statement(rewriter, "end if");
}

/* A block of its own brings back the intrinsics that the user's names may hide, as `size` often does. */
static void point_view(FortranRewriter *rewriter, const Item *item) {
    const Symbol *variable = item->naming->variable;
    const char *name = symbol_title(variable), *extents = "", *lower_bounds = "";
    for (int i = 1; i <= variable->rank; i++) {
        bool is_open = i == variable->rank && variable->is_assumed_size;
        extents =
            join(rewriter, extents, is_open ? ANY_EXTENT : arena_format(rewriter->arena, "size(%s, %d, 8)", name, i));
        lower_bounds = join(rewriter, lower_bounds, arena_format(rewriter->arena, "lbound(%s, %d):", name, i));
    }
    write_statement(rewriter, "block");
    write_statement(rewriter,
                    "use, intrinsic :: iso_c_binding, only: accc_point => c_f_pointer, accc_null => c_null_ptr");
    write_statement(rewriter, "intrinsic :: size, lbound, is_contiguous, transfer");
    declare_pointer(rewriter, variable, "accc_flat");
    if (variable->rank && !variable->is_assumed_size)
        write_statement(rewriter, "if (.not. is_contiguous(%s)) error stop %s", name,
                        fortran_string(rewriter->arena,
                                       arena_format(rewriter->arena, "use_device(%s) needs a contiguous array", name)));
    write_statement(rewriter, "call accc_point(transfer(accc_address, accc_null), accc_flat%s)",
                    variable->rank ? arena_format(rewriter->arena, ", [%s]", extents) : "");
    write_statement(rewriter, "%s%s => accc_flat", view_name(rewriter, item), parenthesised(rewriter, lower_bounds));
    write_statement(rewriter, "end block");
}

static void make_views(FortranRewriter *rewriter) {
    const char *condition = fortran_condition(rewriter);
    write_statement(rewriter, "integer(8) :: accc_address");
    write_statement(rewriter, "logical :: accc_on");
    LIST_FOR (item, rewriter->plan->items)
        declare_pointer(rewriter, item->naming->variable, view_name(rewriter, item));
    write_statement(rewriter, "accc_on = %s", condition ? condition : ".true.");
    write_fortran_begin(rewriter);
    LIST_FOR (item, rewriter->plan->items) {
        const char *guard = item->naming->variable->guard;
        open_guard(rewriter, guard, arena_format(rewriter->arena, "nullify(%s)", view_name(rewriter, item)));
        write_address(rewriter, item);
        point_view(rewriter, item);
        close_guard(rewriter, guard);
    }
    write_fortran_drop(rewriter);
}

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

/* The end of `path` if it stands at `text`, blanks and letter case aside; else NULL. */
static const char *match_path(const char *text, const char *path) {
    for (; *path; path++) {
        if (*path == ' ')
            continue;
        text += strspn(text, " \t");
        if (tolower((unsigned char)*text++) != tolower((unsigned char)*path))
            return NULL;
    }
    return is_name_byte(*text) ? NULL : text;
}

static int replace_in_line(FortranRewriter *rewriter, FortranLine line, const char *path, const char *view) {
    const char *text = rewriter->unit->text;
    char quote = 0, previous = ' ';
    int count = 0;
    for (size_t i = line.begin; i < line.end; i++) {
        if (text[i] == '\'' || text[i] == '"')
            quote = quote == text[i] ? 0 : quote ? quote : text[i];
        bool starts_name = !quote && is_name_byte(text[i]) && !is_name_byte(text[i - 1]) && previous != '%';
        const char *end = starts_name ? match_path(text + i, path) : NULL;
        if (end) {
            int width = (int)(end - (text + i));
            splice_edit(&rewriter->splice, EDIT_WORDS, i, i + (size_t)width,
                        arena_format(rewriter->arena, "%-*s", width, view));
            i += (size_t)width - 1;
            count++;
        }
        previous = text[i] == ' ' ? previous : text[i];
    }
    return count;
}

static void replace_component(FortranRewriter *rewriter, const Item *item) {
    const Directive *directive = rewriter->plan->construct->directive;
    const char *path = symbol_title(item->naming->variable);
    int count = 0;
    FortranLine line;
    for (size_t offset = directive->text_end; next_fortran_line(rewriter, &offset, directive->closing_begin, &line);)
        count += replace_in_line(rewriter, line, path, component_alias(rewriter, item));
    if (count == 0)
        diag_warning(rewriter->unit->diagnostics, item->naming->reference->loc,
                     "'use_device' has no effect on '%s', which no line of the construct spells", path);
}

static bool is_component(const Symbol *variable) {
    return strchr(symbol_title(variable), '%');
}

static bool check_operand(const FortranRewriter *rewriter, const Naming *naming) {
    const Node *reference = naming->reference;
    NamingList visible = visible_namings(rewriter->acc->outline, naming->construct, naming->variable);
    int count = 0;
    LIST_FOR (other, visible)
        count += other->clause->kind == CLAUSE_USE_DEVICE;
    if (reference->kind != NODE_VAR || !reference->symbol->type_spelling)
        diag_error(rewriter->unit->diagnostics, reference->loc,
                   "'%s' in 'use_device' must be a variable, or an allocatable or pointer component",
                   reference->spelling);
    else if (count > 1)
        diag_error(rewriter->unit->diagnostics, reference->loc, "'%s' is in 'use_device' more than once",
                   reference->spelling);
    else
        return true;
    return false;
}

/* An associate name is no pointer, so one that the construct may use as a pointer is declared again. */
static bool stays_pointer(const Symbol *variable) {
    return !is_component(variable) && variable->guard && strstr(variable->guard, "associated(");
}

static void give_name_to_view(FortranRewriter *rewriter, const Item *item) {
    const Symbol *variable = item->naming->variable;
    const char *name = is_component(variable) ? component_alias(rewriter, item) : symbol_title(variable);
    if (stays_pointer(variable)) {
        write_statement(rewriter, "block");
        declare_pointer(rewriter, variable, name);
        write_statement(rewriter, "%s => %s", name, view_name(rewriter, item));
    } else {
        write_statement(rewriter, "associate (%s => %s)", name, view_name(rewriter, item));
    }
    if (is_component(variable))
        replace_component(rewriter, item);
}

void rewrite_fortran_host_data(FortranRewriter *rewriter) {
    const Plan *plan = rewriter->plan;
    LIST_FOR (item, plan->items)
        if (!check_operand(rewriter, item->naming))
            return;
    write_statement(rewriter, "block");
    make_views(rewriter);
    LIST_FOR (item, plan->items)
        give_name_to_view(rewriter, item);
    open_construct(rewriter);
    for (int i = plan->items.count - 1; i >= 0; i--)
        write_statement(rewriter,
                        stays_pointer(plan->items.items[i]->naming->variable) ? "end block" : "end associate");
    write_statement(rewriter, "end block");
    close_construct(rewriter);
    rewriter->alias_count += plan->items.count;
}
