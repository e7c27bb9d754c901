/* The assignment under gmove or array, and the sections that it names. */
#include "frontend/fortran/semantics/expressions/intrinsics.h"
#include "frontend/fortran/xmp/outliner.h"

typedef struct Assignment {
    Outliner *o;
    const Line *line;
    XmpAssignment *outline;
} Assignment;

/* Returns NULL after an error. */
static const FExpr *resolve(const Assignment *a, const FExpr *expression) {
    FFault fault = {0};
    const FExpr *resolved = resolve_expression(a->line->scope, expression, &fault);
    if (!resolved)
        diag_error(a->o->diagnostics, fault.loc, "%s", fault.text);
    return resolved;
}

static int rank_of(const Assignment *a, const FExpr *expression) {
    const FExpr *resolved = resolve_expression(a->line->scope, expression, &(FFault){0});
    return resolved ? resolved->rank : 0;
}

static bool is_variable(const Assignment *a, const FExpr *expression) {
    const FExpr *root = designator_root(expression);
    const FEntity *entity = root->kind == FX_NAME ? sema_find(a->line->scope, root->text) : NULL;
    if (!entity)
        return expression->kind == FX_NAME;
    bool is_call = expression->kind == FX_APPLY && !rank_of(a, expression->operands[0]);
    return !is_call && (entity->kind == FE_VARIABLE || entity->kind == FE_ASSOCIATE);
}

/* Of x%v(1:n)%w, that is x%v(1:n). */
static const FExpr *array_part(const Assignment *a, const FExpr *designator) {
    const FExpr *part = designator;
    for (const FExpr *at = designator; at->kind == FX_APPLY || at->kind == FX_COMPONENT; at = at->operands[0])
        if (at->kind == FX_COMPONENT && rank_of(a, at->operands[0]))
            part = at->operands[0];
    return part;
}

static XmpAccess *new_access(const Assignment *a, const FExpr *designator) {
    Outliner *o = a->o;
    const FExpr *named = designator->kind == FX_APPLY ? designator->operands[0] : designator;
    FXmpVariable *data = fo_find_data(o, a->line, named);
    if (!data)
        return NULL;
    FXmpAccess *source = ARENA_NEW(o->arena, FXmpAccess);
    *source = (FXmpAccess){fo_line_text(o, a->line, designator).span, fo_line_text(o, a->line, named).spelling};
    XmpAccess *access = ARENA_NEW(o->arena, XmpAccess);
    *access = (XmpAccess){.loc = designator->loc, .variable = &data->variable, .source = source};
    LIST_FOR (subscript, designator->arguments) {
        if (subscript->kind != FX_RANGE && rank_of(a, subscript))
            diag_error(o->diagnostics, subscript->loc, "a vector subscript cannot stand under 'gmove' or 'array'");
        LIST_PUSH(o->arena, access->subscripts, fo_line_subscript(o, a->line, subscript));
    }
    return access;
}

static void add_operand(const Assignment *a, const FExpr *designator) {
    XmpAccess *access = new_access(a, designator);
    if (access)
        LIST_PUSH(a->o->arena, a->outline->operands, access);
}

static bool is_elemental(const FExpr *written, const FExpr *resolved) {
    if (resolved->kind == FX_CALL)
        return entity_has(resolved->entity, F_ELEMENTAL);
    if (written->kind != FX_APPLY)
        return written->kind == FX_UNARY || written->kind == FX_BINARY || written->kind == FX_PARENTHESES;
    const char *name = written->operands[0]->kind == FX_NAME ? written->operands[0]->text : "";
    const Intrinsic *intrinsic = sema_find_intrinsic(name);
    return intrinsic ? intrinsic->rank == ELEMENTAL : sema_find_specific_name(name) != NULL;
}

static bool is_inquiry(const FExpr *call) {
    const FExpr *callee = call->operands[0];
    const Intrinsic *intrinsic = callee->kind == FX_NAME ? sema_find_intrinsic(callee->text) : NULL;
    return intrinsic && (intrinsic->rank == INQUIRY || intrinsic->rank == PER_DIMENSION);
}

/* A scalar is computed by each node alone. */
static void check_scalar(const Assignment *a, const FExpr *expression) {
    if (!expression || (expression->kind == FX_APPLY && is_inquiry(expression)))
        return;
    const FExpr *named = expression->kind == FX_APPLY ? expression->operands[0] : expression;
    if (named->kind == FX_NAME && fo_find_aligned_array(a->o, a->line, named->text)) {
        if (rank_of(a, expression))
            diag_error(a->o->diagnostics, named->loc,
                       "'%s' is distributed, so only elemental functions can take it here", named->text);
        else
            add_operand(a, expression);
        return;
    }
    for (int i = 0; i < COUNT_OF(expression->operands); i++)
        check_scalar(a, expression->operands[i]);
    LIST_FOR (argument, expression->arguments)
        check_scalar(a, argument);
}

static void find_operands(const Assignment *a, const FExpr *expression) {
    const FExpr *resolved = expression ? resolve(a, expression) : NULL;
    if (!resolved)
        return;
    if (!resolved->rank) {
        check_scalar(a, expression);
    } else if (is_variable(a, expression)) {
        add_operand(a, array_part(a, expression));
    } else if (!is_elemental(expression, resolved)) {
        diag_error(a->o->diagnostics, expression->loc, "an array here must be a section, or elemental in sections");
    } else if (expression->kind == FX_APPLY) {
        LIST_FOR (argument, expression->arguments)
            find_operands(a, argument);
    } else {
        find_operands(a, expression->operands[0]);
        find_operands(a, expression->operands[1]);
    }
}

static bool is_component_of_aligned(const Assignment *a, const FExpr *designator) {
    const FExpr *root = designator;
    bool has_component = false;
    for (; root->kind == FX_APPLY || root->kind == FX_COMPONENT; root = root->operands[0])
        has_component |= root->kind == FX_COMPONENT;
    return has_component && root->kind == FX_NAME && fo_find_aligned_array(a->o, a->line, root->text);
}

/* What gmove copies must be whole elements. */
static void add_sides_of_copy(Assignment *a, const FExpr *target, const FExpr *value) {
    for (const FExpr *const *side = (const FExpr *const[]){target, value, NULL}; *side; side++)
        if (array_part(a, *side) != *side || is_component_of_aligned(a, *side))
            diag_error(a->o->diagnostics, (*side)->loc, "'gmove' copies whole elements, not their components");
    if (a->outline->target)
        fo_check_can_be_sent(a->o, a->outline->target->variable, target->loc);
    add_operand(a, value);
}

static const char *spell_type(Arena *arena, const FType *type) {
    if (type->base == F_DERIVED || type->base == F_POLYMORPHIC)
        return type->derived ? arena_format(arena, "type(%s)", type->derived->name) : NULL;
    if (type->base != F_CHARACTER)
        return sema_type_name(arena, type);
    if (type->length == LENGTH_UNKNOWN)
        return NULL;
    return arena_format(arena, "character(%lld, %d)", (long long)type->length, type->kind);
}

void fo_outline_assignment(Outliner *o, XmpPlace *place, const Line *line) {
    const FExpr *target = line->statement->expressions.items[0], *value = line->statement->expressions.items[1];
    Assignment a = {o, line, ARENA_NEW(o->arena, XmpAssignment)};
    const FExpr *resolved = resolve(&a, target);
    if (!resolved)
        return;
    if (!is_variable(&a, target) || !resolved->type) {
        diag_error(o->diagnostics, target->loc, "the left side must be a variable, an element or a section");
        return;
    }
    FXmpPlace *source = place->source;
    source->left = fo_line_text(o, line, target).span;
    source->right = fo_line_text(o, line, value).span;
    source->left_type = spell_type(o->arena, resolved->type);
    place->assignment = a.outline;
    a.outline->target = new_access(&a, array_part(&a, target));
    a.outline->is_copy = place->directive->kind == XMP_GMOVE && is_variable(&a, value);
    if (a.outline->is_copy)
        add_sides_of_copy(&a, target, value);
    else
        find_operands(&a, value);
}
