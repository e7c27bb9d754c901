#include "translator/host/rewrite_fortran.h"

#include "translator/host/fortran/rewriter.h"
#include "xcodeml/declare_marker.h"

#include <string.h>

/* All that the module has. They are listed for the sake of -Wuse-without-only. */
#define RUNTIME_NAMES                                                                                       \
    "accc_f_begin, accc_f_number, accc_f_address, accc_f_element_bytes, accc_f_operand_at, accc_f_holder, " \
    "accc_f_item, accc_f_argument, accc_f_footprint, accc_f_use_device, accc_f_execute, accc_defer, "       \
    "accc_f_device_type_is, accc_f_stride, accc_f_wish, accc_f_integer"

static void use_runtime(FortranRewriter *rewriter, const InsertionPoints *points) {
    write_statement(rewriter, "use accc_abi_1, only: %s%s", RUNTIME_NAMES,
                    rewriter->acc->is_checked ? ", accc_f_shape, accc_f_parent" : "");
    insert_statements(rewriter, points->header_end);
}

static void declare_runtime(FortranRewriter *rewriter, const Node *function) {
    use_runtime(rewriter, function->insertion_points);
    write_statement(rewriter, "interface");
    write_statement(rewriter, "subroutine %s(region, where)", unit_procedure(rewriter->unit, "compute"));
    write_statement(rewriter, "integer(4), intent(in) :: region, where");
    write_statement(rewriter, "end subroutine");
    write_statement(rewriter, "subroutine %s()", unit_procedure(rewriter->unit, "declare"));
    write_statement(rewriter, "end subroutine");
    declare_join_procedures(rewriter);
    write_statement(rewriter, "end interface");
    insert_statements(rewriter, function->insertion_points->executable_begin);
}

static bool frees_at_end(const Construct *construct) {
    return construct->directive->kind == DIRECTIVE_EXIT_DATA &&
           construct->node->begin == construct->function->insertion_points->body_end;
}

static void rewrite_procedure(FortranRewriter *rewriter, const Node *function, const DeferPlan *deferral, int first,
                              int end) {
    bool are_returns_gathered = false;
    declare_runtime(rewriter, function);
    begin_deferral(rewriter, deferral);
    for (int i = first; i < end; i++) {
        open_joins(rewriter, function, rewriter->plans[i].construct->node->begin);
        rewriter->plan = &rewriter->plans[i];
        const Construct *construct = rewriter->plan->construct;
        if (construct->compute && !rewriter->plan->region)
            continue;
        insert_marks(rewriter, construct->node->begin);
        insert_closers(rewriter, construct->node->begin);
        if (frees_at_end(construct) && !are_returns_gathered) {
            gather_returns(rewriter, function->insertion_points);
            are_returns_gathered = true;
        }
        rewrite_fortran_directive(rewriter);
    }
    insert_marks(rewriter, SIZE_MAX);
    insert_closers(rewriter, SIZE_MAX);
    if (rewriter->open_declares && !are_returns_gathered)
        gather_returns(rewriter, function->insertion_points);
    for (; rewriter->open_declares > 0; rewriter->open_declares--)
        write_fortran_data_end(rewriter);
    insert_statements(rewriter, function->insertion_points->body_end);
    end_deferral(rewriter);
}

static void rewrite_without_directives(FortranRewriter *rewriter, const DeferPlan *deferral) {
    use_runtime(rewriter, &deferral->function->points);
    begin_deferral(rewriter, deferral);
    insert_marks(rewriter, SIZE_MAX);
    end_deferral(rewriter);
}

/* Takes the procedure's plan out of the list. Returns NULL if it has none. */
static const DeferPlan *take_deferral(DeferPlanList *plans, const Node *function) {
    LIST_FOR (plan, *plans) {
        if (plan->function->points.header_end == function->insertion_points->header_end) {
            plans->items[plan_index] = plans->items[--plans->count];
            return plan;
        }
    }
    return NULL;
}

static int marker_value(ClauseKind kind) {
    return kind == CLAUSE_LINK     ? DECLARE_MARKER_LINK
           : kind == CLAUSE_COPYIN ? DECLARE_MARKER_COPYIN
                                   : DECLARE_MARKER_CREATE;
}

static void mark_declared_variables(FortranRewriter *rewriter, const Construct *declare) {
    LIST_FOR (naming, declare->namings) {
        const NamingList *all = map_get(&rewriter->acc->outline->file_scope_declares, naming->variable);
        if (clause_maps(naming->clause) && naming->variable->assembler_name && all->items[0] == naming)
            write_statement(rewriter, "integer, parameter, public :: %s = %d",
                            declare_marker_name(rewriter->arena, naming->variable->assembler_name),
                            marker_value(naming->clause->kind));
    }
    insert_statements(rewriter, declare->node->begin);
}

void rewrite_fortran_host(const AccUnit *acc, StringList disabled, Buffer *fortran, Buffer *companion) {
    const Unit *unit = acc->unit;
    FortranRewriter rewriter = {acc,
                                unit,
                                unit->arena,
                                plan_directives(acc, disabled),
                                {.unit = unit},
                                strcmp(unit->text_flavor, "fixed") == 0,
                                .code = buffer_new(unit->arena)};
    DeferPlanList deferrals = plan_deferral(unit, disabled);
    import_for_stray_loops(&rewriter);
    int next = 0;
    LIST_FOR (declaration, unit->declarations) {
        int first = next;
        next = skip_constructs_of(acc->outline, declaration, first);
        if (declaration->insertion_points)
            rewrite_procedure(&rewriter, declaration, take_deferral(&deferrals, declaration), first, next);
        else if (declaration->kind == NODE_DIRECTIVE && is_module_declare(declaration))
            mark_declared_variables(&rewriter, construct_of(acc->outline, declaration));
    }
    LIST_FOR (deferral, deferrals)
        rewrite_without_directives(&rewriter, deferral);
    announce_stray_loops(&rewriter);
    splice_write(&rewriter.splice, fortran);
    write_companion(acc, rewriter.plans, companion);
}
