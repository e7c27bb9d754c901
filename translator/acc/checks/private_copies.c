/* The clauses that make copies of a variable: private, firstprivate and reduction. */
#include "translator/acc/checks/checks.h"
#include "translator/acc/range.h"

static bool operator_accepts(ReductionOperator reduction, const Type *type) {
    switch (reduction) {
    case REDUCTION_MAX:
    case REDUCTION_MIN:
        return type_is_arithmetic(type) && type->kind != TYPE_COMPLEX;
    case REDUCTION_BIT_AND:
    case REDUCTION_BIT_OR:
    case REDUCTION_BIT_XOR:
        return type_is_integer(type);
    default:
        return type_is_arithmetic(type);
    }
}

/* The type of an element or a member that the operator cannot combine, or NULL. */
static const Type *irreducible_part(ReductionOperator reduction, const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return irreducible_part(reduction, type->base);
    if (type->kind != TYPE_RECORD || type->record->is_union || type->record->is_opaque)
        return operator_accepts(reduction, type) ? NULL : type;
    LIST_FOR (member, type->record->members) {
        const Type *part = irreducible_part(reduction, member->type);
        if (part)
            return part;
    }
    return NULL;
}

static void check_reduced_type(const Unit *unit, const Naming *naming, const Range *range) {
    const Node *reference = naming->reference;
    const Type *part = irreducible_part(naming->clause->reduction, range->element);
    if (part)
        diag_error(unit->diagnostics, reference->loc,
                   "cannot reduce '%s' with '%s': the operator does not apply to '%s'", reference->spelling,
                   reduction_name(naming->clause->reduction), type_describe(unit->arena, part));
    else if (type_is_const(range->element))
        diag_error(unit->diagnostics, reference->loc, "cannot reduce '%s', which is const", reference->spelling);
}

static bool is_same_operand(const Naming *a, const Naming *b) {
    return a->reference->kind == NODE_VAR || b->reference->kind == NODE_VAR || node_equal(a->reference, b->reference);
}

/* The nearest operand around a reduction that decides what it combines into, or NULL. */
static const Naming *outer_copy(const AccUnit *acc, const Naming *naming) {
    NamingList visible = visible_namings(acc->outline, naming->construct, naming->variable);
    LIST_FOR (other, visible)
        if (other->construct != naming->construct && is_same_operand(naming, other) &&
            (clause_privatises(other->clause) || other->clause->kind == CLAUSE_REDUCTION))
            return other;
    return NULL;
}

static void check_reduction_nest(const AccUnit *acc, const Naming *naming) {
    Diagnostics *diagnostics = acc->unit->diagnostics;
    const Node *reference = naming->reference;
    const Naming *outer = outer_copy(acc, naming);
    const Symbol *variable = naming->variable;
    if (outer && outer->clause->kind == CLAUSE_REDUCTION && outer->clause->reduction != naming->clause->reduction) {
        diag_error(diagnostics, reference->loc, "'%s' is reduced with '%s' inside a reduction with '%s'",
                   reference->spelling, reduction_name(naming->clause->reduction),
                   reduction_name(outer->clause->reduction));
        diag_note(diagnostics, outer->reference->loc, "the outer reduction is here");
    }
    bool is_orphaned = !naming->construct->compute && acc_is_device_function(acc, naming->construct->function->symbol);
    if (is_orphaned && !outer && (variable->storage == STORAGE_STATIC || variable->storage == STORAGE_EXTERNAL))
        diag_error(diagnostics, reference->loc, "a reduction in a routine needs a private variable, but '%s' is shared",
                   symbol_title(variable));
}

static bool clauses_conflict(const Naming *a, const Naming *b) {
    const Clause *first = a->clause, *second = b->clause;
    if (first->kind == CLAUSE_REDUCTION && second->kind == CLAUSE_REDUCTION)
        return true;
    if (first->kind != CLAUSE_PRIVATE)
        return false;
    /* On a combined construct, private belongs to the loop and firstprivate to the region around it. */
    if (second->kind == CLAUSE_FIRSTPRIVATE)
        return !directive_is_loop(a->construct->directive->kind);
    return second->kind == CLAUSE_REDUCTION;
}

static void check_conflicts(Diagnostics *diagnostics, const Naming *naming) {
    NamingList namings = namings_of(naming->construct, naming->variable);
    LIST_FOR (earlier, namings) {
        if (earlier == naming)
            return;
        if (!is_same_operand(earlier, naming) ||
            !(clauses_conflict(earlier, naming) || clauses_conflict(naming, earlier)))
            continue;
        diag_error(diagnostics, naming->reference->loc, "'%s' cannot be in '%s', since it is already in '%s'",
                   symbol_title(naming->variable), clause_name(naming->clause->kind),
                   clause_name(earlier->clause->kind));
    }
}

/* What the operand should have been, or NULL if it is that. */
static const char *demanded_shape(const Naming *naming, const Range *range) {
    LIST_FOR (dimension, range->dimensions)
        if (dimension->is_indirect)
            return "one block of memory";
    if (naming->clause->kind == CLAUSE_FIRSTPRIVATE && !names_whole_variable(naming))
        return "a whole variable or a section of one";
    if (naming->clause->kind == CLAUSE_REDUCTION && range->holder->kind != NODE_VAR)
        return "a whole variable, or an element or a section of one";
    return NULL;
}

static bool check_shape(Diagnostics *diagnostics, const Naming *naming, const Range *range) {
    const char *shape = demanded_shape(naming, range);
    if (shape)
        diag_error(diagnostics, naming->reference->loc, "'%s' in '%s' must be %s", naming->reference->spelling,
                   clause_name(naming->clause->kind), shape);
    return !shape;
}

static bool has_gang_dimensions(const Construct *construct, const char *device_type) {
    const Clause *gang = clause_for_device(construct, CLAUSE_GANG, device_type);
    const Operand *dimension = clause_operand(gang, OPERAND_DIM);
    int64_t value;
    if (dimension && node_constant_integer(dimension->expression, &value) && value > 1)
        return true;
    if (!construct->compute || (!gang && directive_is_loop(construct->directive->kind)))
        return false;
    const Clause *num_gangs = clause_for_device(construct->compute, CLAUSE_NUM_GANGS, device_type);
    return num_gangs && num_gangs->operands.count > 1;
}

static void check_gang_dimensions(const AccUnit *acc, const Naming *naming) {
    LIST_FOR (device_type, acc->outline->device_types)
        if (has_gang_dimensions(naming->construct, device_type))
            diag_error(acc->unit->diagnostics, naming->clause->loc,
                       "a reduction cannot run across gangs that have more than one dimension");
}

void check_private_copies(const AccUnit *acc, const Construct *construct) {
    LIST_FOR (naming, construct->namings) {
        bool reduces = naming->clause->kind == CLAUSE_REDUCTION;
        if (!naming->variable || naming->variable->kind != SYMBOL_VARIABLE ||
            !(reduces || clause_privatises(naming->clause)))
            continue;
        Range range = range_of_naming(acc->outline, naming);
        if (!check_shape(acc->unit->diagnostics, naming, &range))
            continue;
        check_conflicts(acc->unit->diagnostics, naming);
        if (!reduces)
            continue;
        check_reduced_type(acc->unit, naming, &range);
        check_reduction_nest(acc, naming);
        check_gang_dimensions(acc, naming);
    }
}
