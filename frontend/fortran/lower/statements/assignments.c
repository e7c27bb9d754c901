/* Assignment and where. Each acts as if it read all its values before it stored any, and uses a temporary only
 * where that could be told. */
#include "frontend/fortran/lower/expressions/arrays.h"

#include <limits.h>

static FObject part_of_complex(FLowering *l, const FExpr *part, FObject whole) {
    NodeKind kind = fl_is_intrinsic(part, "real") ? NODE_REAL_PART : NODE_IMAGINARY_PART;
    return fl_scalar_object(l, part->type, fl_unary(l, kind, whole.place));
}

static FObject element_of_complex_part(FLowering *l, const FArray *array, Node *const *offsets) {
    return part_of_complex(l, array->source, fl_array_element(l, array->operands[0], offsets));
}

static FArray *prepare_target(FLowering *l, const FExpr *target) {
    if (fl_is_complex_part(target)) {
        const FArray *whole = prepare_target(l, target->arguments.items[0]);
        FArray *array = fl_new_array(l, target->type, whole->rank, whole->extents);
        array->element = element_of_complex_part;
        array->source = target;
        array->operands[0] = whole;
        return array;
    }
    if (!fl_is_designator(target))
        fl_error(l, target->loc, "this is not a variable, so it cannot be assigned to");
    return target->rank ? fl_designator_array(l, target) : fl_object_array(l, fl_designated(l, target));
}

static void assign_scalar(FLowering *l, const FExpr *target, const FExpr *value) {
    FObject from = fl_scalar(l, value), to = fl_array_element(l, prepare_target(l, target), NULL);
    fl_store(l, &to, &from);
}

static void assign_array(FLowering *l, const FExpr *target, const FExpr *value, const FArray *mask) {
    if (value->rank > 0 && value->rank != target->rank)
        fl_error(l, value->loc, "a value of rank %d cannot be assigned to a variable of rank %d", value->rank,
                 target->rank);
    const FArray *from = fl_array(l, value), *to = prepare_target(l, target);
    if (fl_assignment_overlaps(target, value))
        from = fl_object_array(l, fl_materialize(l, from, mask));
    fl_store_array(l, to, from, mask);
}

void fl_assignment(FLowering *l, FExpr *target, FExpr *value) {
    const FExpr *call = resolve_defined_assignment(l->scope, target, value);
    if (call) {
        fl_call_statement(l, call);
        return;
    }
    NodeList *outer = fl_begin_block(l);
    if (target->rank)
        assign_array(l, target, value, NULL);
    else
        assign_scalar(l, target, value);
    fl_emit_block(l, outer);
}

typedef struct Assignment {
    FExpr *target, *value;
} Assignment;

static Assignment resolve_assignment(FLowering *l, const FStmt *statement, const char *construct) {
    l->loc = statement->loc;
    if (statement->kind != FS_ASSIGN)
        fl_error(l, statement->loc, "device code cannot have this statement in this %s", construct);
    FExpr *target = fl_resolve(l, statement->expressions.items[0]);
    Assignment assignment = {target, fl_resolve(l, statement->expressions.items[1])};
    if (resolve_defined_assignment(l->scope, assignment.target, assignment.value))
        fl_error(l, statement->loc, "device code cannot have a defined assignment in a %s", construct);
    return assignment;
}

/* A where construct numbers its branches in the order of the text, those of nested ones too. `owners` has for each
 * element the last branch that took it, or 0. So while a branch runs, its elements are those with its number or more.
 */
typedef struct Where {
    const FArray *owners;
    int branch_count;
} Where;

/* The elements whose owner is at least `first` and below `end`, and that pass the operand, if there is one. */
typedef struct Owned {
    const FArray *owners;
    int first, end;
} Owned;

static FObject element_of_owned(FLowering *l, const FArray *array, Node *const *offsets) {
    const Owned *owned = array->details;
    Node *owner = fl_array_element(l, owned->owners, offsets).place;
    Node *holds = fl_binary(l, NODE_GREATER_EQUAL, owner, fl_index(l, owned->first));
    if (owned->end != INT_MAX)
        holds = fl_binary(l, NODE_AND, holds, fl_binary(l, NODE_LESS, owner, fl_index(l, owned->end)));
    if (array->operands[0]) {
        NodeList *outer = fl_begin_block(l);
        Node *passes = fl_end_block_with_value(l, outer, fl_array_element(l, array->operands[0], offsets).place);
        holds = fl_binary(l, NODE_AND, holds, passes);
    }
    return fl_value_object(l, array->type, holds);
}

static const FArray *owned_by(FLowering *l, const Where *where, int first, int end, const FArray *test) {
    Owned *owned = ARENA_NEW(l->arena, Owned);
    *owned = (Owned){where->owners, first, end};
    FArray *mask = fl_new_array(l, where->owners->type, where->owners->rank, where->owners->extents);
    mask->element = element_of_owned;
    mask->operands[0] = test;
    mask->details = owned;
    return mask;
}

static void give_to_branch(FLowering *l, const Where *where, int number, const FArray *mask) {
    FObject value = fl_value_object(l, where->owners->type, fl_index(l, number));
    fl_store_array(l, where->owners, fl_object_array(l, value), mask);
}

static void assign_under_mask(FLowering *l, Assignment assignment, const FArray *mask) {
    if (assignment.target->rank != mask->rank)
        fl_error(l, assignment.target->loc, "this variable has rank %d, but the mask has rank %d",
                 assignment.target->rank, mask->rank);
    assign_array(l, assignment.target, assignment.value, mask);
}

static void lower_branches(FLowering *l, Where *where, const FStmt *construct, int parent) {
    int first_number = where->branch_count + 1;
    LIST_FOR (branch, construct->branches) {
        const FArray *test = branch->tests.count ? fl_array(l, fl_resolve_test(l, branch->tests.items[0], true)) : NULL;
        if (!test && !where->owners)
            fl_error(l, construct->loc, "a where construct needs a mask");
        if (!where->owners) {
            const FType *type = fortran_type(l->arena, F_INTEGER, sizeof(int16_t));
            where->owners = fl_object_array(l, fl_temporary(l, type, test->rank, test->extents, NULL));
            give_to_branch(l, where, 0, NULL);
        }
        if (test && test->rank != where->owners->rank)
            fl_error(l, branch->tests.items[0]->loc, "the masks of a where construct must have one rank");
        int number = ++where->branch_count;
        give_to_branch(l, where, number, owned_by(l, where, parent, first_number, test));
        LIST_FOR (statement, branch->body) {
            if (statement->kind == FS_WHERE)
                lower_branches(l, where, statement, number);
            else if (statement->kind != FS_CONTINUE)
                assign_under_mask(l, resolve_assignment(l, statement, "where construct"),
                                  owned_by(l, where, number, INT_MAX, NULL));
        }
    }
}

static bool is_where_statement(const FStmt *statement) {
    const FBranch *first = statement->branches.items[0];
    return statement->branches.count == 1 && first->tests.count && first->body.count == 1 &&
           first->body.items[0]->kind == FS_ASSIGN;
}

void fl_where(FLowering *l, const FStmt *statement) {
    const FBranch *first = statement->branches.items[0];
    NodeList *outer = fl_begin_block(l);
    if (is_where_statement(statement)) {
        const FExpr *test = fl_resolve_test(l, first->tests.items[0], true);
        Assignment assignment = resolve_assignment(l, first->body.items[0], "where statement");
        const FArray *mask = fl_array(l, test);
        if (fl_assignment_overlaps(assignment.target, test))
            mask = fl_object_array(l, fl_materialize(l, mask, NULL));
        assign_under_mask(l, assignment, mask);
    } else {
        lower_branches(l, &(Where){0}, statement, 0);
    }
    fl_emit_block(l, outer);
}
