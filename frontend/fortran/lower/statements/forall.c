/* forall. Each statement of its body is a nest of loops of its own. One that reads what another iteration writes is
 * two nests, with a temporary between them. */
#include "frontend/fortran/lower/expressions/arrays.h"

typedef struct Forall {
    int rank;
    const FExpr *indices[F_MAX_RANK];
    FTriplet triplets[F_MAX_RANK];
    Node *counts[F_MAX_RANK];
    const FExpr *test;
    const FArray *mask; /* The test's results, where the body could change them. */
    /* Outer iterations run one after another, so nothing in here may read or wait for another's results. */
    bool is_nested;
} Forall;

typedef struct Iteration {
    FNest nest;
    Node *condition;
    NodeList *outer;
} Iteration;

static void begin_iterations(FLowering *l, const Forall *forall, Iteration *iteration) {
    fl_begin_nest(l, &iteration->nest, forall->rank, forall->counts);
    for (int i = 0; i < forall->rank; i++)
        fl_bind_index(l, forall->indices[i], fl_triplet_at(l, forall->triplets[i], iteration->nest.offsets[i]));
    iteration->condition = forall->mask   ? fl_array_element(l, forall->mask, iteration->nest.offsets).place
                           : forall->test ? fl_scalar(l, forall->test).place
                                          : NULL;
    iteration->outer = fl_begin_block(l);
}

static void end_iterations(FLowering *l, Iteration *iteration) {
    fl_end_block_if(l, iteration->outer, iteration->condition);
    fl_emit(l, fl_end_nest(l, &iteration->nest, true));
}

/* Evaluates a scalar in each iteration that is active. */
static const FArray *tabulate(FLowering *l, const Forall *forall, const FExpr *value) {
    const FArray *table = fl_object_array(l, fl_temporary(l, value->type, forall->rank, forall->counts, NULL));
    Iteration iteration;
    begin_iterations(l, forall, &iteration);
    FObject from = fl_scalar(l, value), to = fl_array_element(l, table, iteration.nest.offsets);
    fl_store(l, &to, &from);
    end_iterations(l, &iteration);
    return table;
}

static _Noreturn void refuse_dependence(FLowering *l, Location loc) {
    fl_error(l, loc,
             "in device code, only the value of a scalar assignment directly in a forall may read what other "
             "iterations write");
}

static void keep_test(FLowering *l, Forall *forall) {
    if (!forall->test || forall->mask)
        return;
    if (forall->is_nested)
        refuse_dependence(l, forall->test->loc);
    Forall unmasked = *forall;
    unmasked.test = NULL;
    forall->mask = tabulate(l, &unmasked, forall->test);
}

static void lower_assignment(FLowering *l, Forall *forall, const FStmt *statement) {
    FExpr *target = fl_resolve(l, statement->expressions.items[0]),
          *value = fl_resolve(l, statement->expressions.items[1]);
    if (fl_reads_beside(target, forall->test))
        keep_test(l, forall);
    bool needs_table = fl_reads_beside(target, value);
    if (fl_reads_beside(target, target) ||
        (needs_table && (forall->is_nested || target->rank > 0 || !fl_is_designator(target))))
        refuse_dependence(l, statement->loc);
    const FArray *table = needs_table ? tabulate(l, forall, value) : NULL;
    Iteration iteration;
    begin_iterations(l, forall, &iteration);
    if (table) {
        FObject from = fl_array_element(l, table, iteration.nest.offsets), to = fl_scalar(l, target);
        fl_store(l, &to, &from);
    } else {
        fl_assignment(l, target, value);
    }
    end_iterations(l, &iteration);
}

static void check_where(FLowering *l, const FStmt *where) {
    const FBranch *branch = where->branches.items[0];
    if (where->branches.count != 1 || branch->body.count != 1 || branch->body.items[0]->kind != FS_ASSIGN)
        fl_error(l, where->loc, "in device code, a where in a forall can have only one assignment");
    FExprList sides = branch->body.items[0]->expressions;
    const FExpr *target = fl_resolve(l, sides.items[0]);
    if (fl_reads_beside(target, fl_resolve(l, sides.items[1])) ||
        fl_reads_beside(target, fl_resolve(l, branch->tests.items[0])))
        refuse_dependence(l, where->loc);
}

static void lower_forall(FLowering *l, const FStmt *statement, bool is_nested);

static void lower_construct(FLowering *l, Forall *forall, const FStmt *statement) {
    if (statement->kind != FS_FORALL && statement->kind != FS_WHERE)
        fl_error(l, statement->loc, "device code cannot have this statement in a forall");
    keep_test(l, forall);
    Iteration iteration;
    begin_iterations(l, forall, &iteration);
    if (statement->kind == FS_FORALL) {
        lower_forall(l, statement, true);
    } else {
        check_where(l, statement);
        fl_where(l, statement);
    }
    end_iterations(l, &iteration);
}

static Forall read_header(FLowering *l, const FStmt *statement, bool is_nested) {
    Forall forall = {.rank = statement->controls.count, .is_nested = is_nested};
    if (forall.rank > F_MAX_RANK)
        fl_error(l, statement->loc, "in device code, a forall can have at most %d indices", F_MAX_RANK);
    LIST_FOR (control, statement->controls) {
        forall.triplets[control_index] = fl_triplet(l, fl_resolve_range(l, control.range), NULL);
        forall.counts[control_index] = forall.triplets[control_index].count;
    }
    LIST_FOR (control, statement->controls) {
        l->scope = scope_with_index(l->scope, control.variable);
        forall.indices[control_index] = fl_resolve(l, control.variable);
    }
    forall.test = statement->expressions.count ? fl_resolve_test(l, statement->expressions.items[0], false) : NULL;
    return forall;
}

static void lower_forall(FLowering *l, const FStmt *statement, bool is_nested) {
    FScope *outer_scope = l->scope;
    NodeList *outer = fl_begin_block(l);
    Forall forall = read_header(l, statement, is_nested);
    if (statement->body.count > 1 && is_nested)
        fl_error(l, statement->loc, "in device code, a forall within a forall can have only one statement");
    if (statement->body.count > 1)
        keep_test(l, &forall);
    LIST_FOR (inner, statement->body) {
        l->loc = inner->loc;
        if (inner->kind == FS_ASSIGN)
            lower_assignment(l, &forall, inner);
        else if (inner->kind != FS_CONTINUE)
            lower_construct(l, &forall, inner);
    }
    fl_emit_block(l, outer);
    l->scope = outer_scope;
}

void fl_forall(FLowering *l, const FStmt *statement) {
    lower_forall(l, statement, false);
}
