/* The variables, members and sections that clauses list. */
#include "translator/acc/access.h"
#include "translator/acc/checks/checks.h"
#include "translator/acc/range.h"

static bool is_complete(const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return (type->length != LENGTH_UNKNOWN || type->length_expression) && is_complete(type->base);
    return type->kind != TYPE_FUNCTION && (type->kind != TYPE_RECORD || type->record->is_complete);
}

static bool holds_section(const Node *reference) {
    while (reference->kind != NODE_VAR && reference->kind != NODE_SECTION)
        reference = reference->kids[0];
    return reference->kind == NODE_SECTION;
}

/* The extent that bounds must keep to, or 0. A parameter's is not binding, and a member of length 0 or 1 is the older
 * way to write a flexible one. */
static int64_t binding_extent(const Range *range, int index) {
    const Type *array = range->dimensions.items[index]->array;
    bool is_loose = index == 0 && (range->holder->type->kind == TYPE_POINTER ||
                                   (range->holder->kind == NODE_MEMBER && array && array->length == 1));
    return array && array->length > 0 && !is_loose ? array->length : 0;
}

static void check_constant_bounds(Diagnostics *diagnostics, const Naming *naming, const Range *range, int index) {
    const Dimension *dimension = range->dimensions.items[index];
    const Node *reference = naming->reference;
    int64_t extent = binding_extent(range, index), lower = 0, length = dimension->is_single;
    bool knows_lower = !dimension->lower || node_constant_integer(dimension->lower, &lower);
    bool knows_length = dimension->length && node_constant_integer(dimension->length, &length);
    if (knows_length && length < 0)
        diag_error(diagnostics, dimension->length->loc, "'%s' has a negative length", reference->spelling);
    else if (extent && (knows_lower ? lower < 0 || lower > extent - length : length > extent))
        diag_error(diagnostics, reference->loc, "'%s' lies outside the array, which has %lld elements%s",
                   reference->spelling, (long long)extent, range->dimensions.count > 1 ? " in that dimension" : "");
}

static void check_dimension(const Unit *unit, const Naming *naming, const Range *range, int index) {
    const Dimension *dimension = range->dimensions.items[index];
    const Node *reference = naming->reference;
    ClauseKind kind = naming->clause->kind;
    bool needs_length = kind != CLAUSE_CACHE && kind != CLAUSE_DEVICEPTR;
    if (needs_length && !dimension->is_single && !dimension->length && !dimension->array)
        diag_error(unit->diagnostics, reference->loc, "'%s' needs a length, since the size of the array is not known",
                   reference->spelling);
    else
        check_constant_bounds(unit->diagnostics, naming, range, index);
}

static bool is_constant_below(const Node *node, int64_t limit) {
    int64_t value;
    return node && node_constant_integer(node, &value) && value < limit;
}

static bool has_gaps(const Range *range) {
    bool has_many_rows = false;
    LIST_FOR (dimension, range->dimensions) {
        if (dimension->is_indirect)
            has_many_rows = false;
        int64_t extent = dimension->array ? dimension->array->length : 0;
        if (has_many_rows && (dimension->is_single ? extent > 1 : is_constant_below(dimension->length, extent)))
            return true;
        has_many_rows |= !dimension->is_single && !is_constant_below(dimension->length, 2);
    }
    return false;
}

static void check_pointer_clause(const AccUnit *acc, const Naming *naming, const Range *range) {
    ClauseKind kind = naming->clause->kind;
    if (kind != CLAUSE_DEVICEPTR && kind != CLAUSE_ATTACH && kind != CLAUSE_DETACH)
        return;
    if (range->is_target || (kind == CLAUSE_DEVICEPTR && range_is_behind_pointer(range)))
        return;
    if (acc_is_fortran(acc) && (kind == CLAUSE_DEVICEPTR || holds_address(range->element) || naming->variable->guard))
        return;
    NamingList visible = visible_namings(acc->outline, naming->construct, naming->variable);
    LIST_FOR (other, visible)
        if (kind == CLAUSE_DEVICEPTR && other->clause->kind == CLAUSE_USE_DEVICE)
            return;
    diag_error(acc->unit->diagnostics, naming->reference->loc, "'%s' in '%s' must be a pointer",
               naming->reference->spelling, clause_name(kind));
}

static void check_storage(const Unit *unit, const Naming *naming, const Range *range) {
    const Node *reference = naming->reference;
    ClauseKind kind = naming->clause->kind;
    /* The file that defines the variable knows its size, and so does a descriptor. */
    bool is_sized_elsewhere =
        unit->language == LANGUAGE_FORTRAN || (naming->construct->directive->kind == DIRECTIVE_DECLARE &&
                                               reference->kind == NODE_VAR && reference->symbol->is_file_scope);
    if (!range->is_target && !is_sized_elsewhere && !is_complete(range->element))
        diag_error(unit->diagnostics, reference->loc, "the size of '%s' is not known: '%s' is an incomplete type",
                   reference->spelling, type_describe(unit->arena, range->element));
    else if (reference->kind == NODE_MEMBER && reference->member->bit_width)
        diag_error(unit->diagnostics, reference->loc, "the bit-field '%s' cannot be in a clause", reference->spelling);
    else if ((kind == CLAUSE_HOST || kind == CLAUSE_COPYOUT) && type_is_const(range->element) &&
             !range_is_behind_pointer(range) && reference->kind == NODE_VAR)
        diag_warning(unit->diagnostics, reference->loc, "'%s' is const, so it is not copied to the host",
                     reference->spelling);
    else if (clause_maps(naming->clause) && !clause_only_finds(naming->clause) && has_gaps(range))
        diag_warning(unit->diagnostics, reference->loc,
                     "'%s' is not contiguous, so the gaps between its rows take device memory too",
                     reference->spelling);
}

static void check_reference(const AccUnit *acc, const Naming *naming) {
    const Unit *unit = acc->unit;
    const Node *reference = naming->reference;
    if (!naming->variable || naming->variable->kind != SYMBOL_VARIABLE) {
        diag_error(unit->diagnostics, reference->loc, "'%s' in '%s' must be a variable, a member or a section",
                   reference->spelling, clause_name(naming->clause->kind));
        return;
    }
    Range range = range_of_naming(acc->outline, naming);
    if (holds_section(range.holder)) {
        diag_error(unit->diagnostics, reference->loc, "'%s' selects a member of a section, which a clause cannot do",
                   reference->spelling);
        return;
    }
    for (int i = 0; i < range.dimensions.count; i++)
        check_dimension(unit, naming, &range, i);
    check_pointer_clause(acc, naming, &range);
    check_storage(unit, naming, &range);
}

void check_references(const AccUnit *acc, const Construct *construct) {
    LIST_FOR (naming, construct->namings)
        check_reference(acc, naming);
}
