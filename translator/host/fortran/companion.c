/* The C that does for a Fortran file what Fortran cannot: run before the program starts, and hold its AcccUnit. */
#include "translator/acc/access.h"
#include "translator/host/c/rewriter.h"
#include "translator/host/fortran/rewriter.h"

/* The three names are those under the default, -fno-underscoring and -fsecond-underscore. */
static void write_procedure(Rewriter *rewriter, const char *type, const char *purpose, const char *parameters,
                            const char *call) {
    static const char *const endings[] = {"_", "", "__"};
    for (int i = 0; i < COUNT_OF(endings); i++)
        write_line(rewriter, "__attribute__((visibility(\"hidden\"))) %s %s%s(%s) { %s; }", type,
                   unit_procedure(rewriter->acc->unit, purpose), endings[i], parameters, call);
}

bool is_module_declare(const Node *directive) {
    return directive->directive->kind == DIRECTIVE_DECLARE && directive->begin != directive->directive->text_end;
}

/* An allocatable or a pointer has nothing to map yet: its allocate statement does that. */
static bool has_fixed_place(const Symbol *variable) {
    return !variable->guard && !holds_address(variable->type) && type_size(variable->type) >= 0;
}

static void write_module_declare(Rewriter *rewriter, const Item *item) {
    const Symbol *variable = item->naming->variable;
    Location loc = item->plan->construct->node->loc;
    write_line(rewriter, "{");
    const char *address = global_address(rewriter, variable);
    write_module_shape(rewriter, variable, address);
    write_line(rewriter, "AcccItem item = {%s, %d, 0, %s, 0, %lld, 0, 0};", c_string(rewriter, symbol_title(variable)),
               item->action, address, (long long)type_size(variable->type));
    write_line(rewriter, "AcccDirective directive = {%s, %d, ACCC_ASYNC_SYNC, 0, 0, ACCC_CURRENT_DEVICE, 1, &item, 0};",
               c_string(rewriter, loc.file), loc.line);
    write_line(rewriter, "accc_declare(__accc_unit(), &directive);");
    write_line(rewriter, "}");
}

static void write_module_declares(Rewriter *rewriter) {
    LIST_FOR (construct, rewriter->acc->outline->constructs)
        LIST_FOR (item, rewriter->plans[construct->index].items)
            if (!construct->function && is_module_declare(construct->node) && has_fixed_place(item->naming->variable))
                write_module_declare(rewriter, item);
}

static void write_joins(Rewriter *rewriter) {
    const AccUnit *acc = rewriter->acc;
    define_join_functions(rewriter);
    write_line(rewriter, "static int (*const __accc_joins[])(void *const *) = {");
    LIST_FOR (join, acc->joins)
        write_line(rewriter, "%s,", join_function(rewriter, join));
    write_line(rewriter, "};");
    write_procedure(rewriter, "int", "may_join", "const int *region",
                    "return accc_fortran_may_join(__accc_unit(), *region)");
    write_procedure(
        rewriter, "int", "join", "const int *region",
        arena_format(rewriter->arena, "return accc_fortran_join(__accc_joins[*region - %d])", acc->regions.count));
}

void write_companion(const AccUnit *acc, const Plan *plans, Buffer *out) {
    Rewriter rewriter = {acc, acc->unit->arena, plans, .code = buffer_new(acc->unit->arena)};
    write_unit_holder(&rewriter);
    write_procedure(&rewriter, "void", "compute", "const int *region, const int *where",
                    "accc_fortran_compute(__accc_unit(), *region, *where)");
    write_procedure(&rewriter, "void", "declare", "void", "accc_fortran_declare(__accc_unit())");
    if (acc->joins.count)
        write_joins(&rewriter);
    write_constructors(&rewriter, write_module_declares);
    buffer_puts(out, take_code(&rewriter));
}
