/* Under -fsanitize=acc, host code tells the runtime of each `loop` directive that it runs itself. The tree has no
 * such directive, so they are found in the outline of the host code. */
#include "translator/host/fortran/rewriter.h"

typedef LIST(const FlowStep *) FlowSteps;

static bool is_in_tree(const AccUnit *acc, const FlowStep *step) {
    LIST_FOR (construct, acc->outline->constructs)
        if (construct->node->begin == step->begin)
            return true;
    return false;
}

/* A statement that is a sequence is a directive around a body. */
static bool is_directive_on_loop(const FlowStep *step) {
    if (step->kind != FLOW_SEQUENCE || step->place != FLOW_AMONG_STATEMENTS || step->steps.count != 1)
        return false;
    const FlowStep *body = step->steps.items[0];
    return body->steps.count == 1 && body->steps.items[0]->kind == FLOW_LOOP;
}

static void find_outermost(const AccUnit *acc, const FlowStep *step, FlowSteps *found) {
    if (is_directive_on_loop(step) && !is_in_tree(acc, step))
        LIST_PUSH(acc->unit->arena, *found, step);
    else
        LIST_FOR (inner, step->steps)
            find_outermost(acc, inner, found);
}

static bool is_routine(const AccUnit *acc, const FlowFunction *function) {
    Location start = function->body->loc;
    LIST_FOR (symbol, acc->device_functions)
        if (symbol->loc.line == start.line && symbol->loc.column == start.column)
            return true;
    return false;
}

static FlowSteps stray_loops_of(const AccUnit *acc, const FlowFunction *function) {
    FlowSteps found = {0};
    if (acc->is_checked && !is_routine(acc, function))
        find_outermost(acc, function->body, &found);
    return found;
}

void import_for_stray_loops(FortranRewriter *rewriter) {
    LIST_FOR (function, rewriter->unit->host_flow) {
        if (stray_loops_of(rewriter->acc, function).count == 0)
            continue;
        write_statement(rewriter, "use accc_abi_1, only: accc_f_stray_loop");
        insert_statements(rewriter, function->points.header_end);
    }
}

void announce_stray_loops(FortranRewriter *rewriter) {
    LIST_FOR (function, rewriter->unit->host_flow) {
        FlowSteps loops = stray_loops_of(rewriter->acc, function);
        LIST_FOR (loop, loops) {
            write_statement(rewriter, "call accc_f_stray_loop(%s, %d_4, %s)",
                            fortran_string(rewriter->arena, loop->loc.file), loop->loc.line,
                            fortran_string(rewriter->arena, function->name));
            insert_statements(rewriter, loop->begin);
        }
    }
}
