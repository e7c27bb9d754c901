#include "frontend/fortran/lower/directives/section_bounds.h"

#include <string.h>

typedef struct ChangeSearch {
    const char *name;
    bool is_found;
} ChangeSearch;

static bool may_change(const FStmt *statement, const char *name) {
    LIST_FOR (control, statement->controls)
        if (strcmp(control.variable->text, name) == 0)
            return true;
    switch (statement->kind) {
    case FS_ASSIGN: {
        const char *root = designator_root_name(statement->expressions.items[0]);
        return !root || strcmp(root, name) == 0;
    }
    case FS_DIRECTIVE:
    case FS_DO:
    case FS_DO_WHILE:
    case FS_IF:
    case FS_PRINT:
        return false;
    default:
        return !statement->text || strcasestr(statement->text, name);
    }
}

static bool search_for_change(const FStmt *statement, void *state) {
    ChangeSearch *search = state;
    search->is_found |= may_change(statement, search->name);
    return !search->is_found;
}

/* The tree has no host code, so this is the last place that can tell. */
static bool keeps_value(const FLowering *l, const FStmt *construct, const FEntity *entity) {
    if (directive_is_compute(construct->directive->kind) || entity_has(entity, F_INTENT_IN))
        return true;
    const FProgramUnit *unit = l->frame->unit;
    ChangeSearch search = {entity->name, false};
    walk_statements(construct->body, search_for_change, &search);
    return !search.is_found && entity->scope == unit->scope && !fl_is_global(entity) && !entity->is_equivalenced &&
           !unit->contained.count && !(entity->attributes & (F_BIT(F_TARGET) | F_BIT(F_VOLATILE)));
}

/* Lowering such an expression emits no statement and cannot fail. */
static bool is_plain(const FLowering *l, const FStmt *construct, const FExpr *bound) {
    if (bound->rank || !bound->type || bound->type->base != F_INTEGER)
        return false;
    switch (bound->kind) {
    case FX_CONSTANT:
        return true;
    case FX_NAME:
        return bound->entity && bound->entity->kind == FE_VARIABLE && !bound->entity->fault &&
               !entity_is_indirect(bound->entity) &&
               !(bound->entity->attributes & (F_BIT(F_OPTIONAL) | F_BIT(F_COARRAY) | F_BIT(F_PARAMETER))) &&
               !bound->entity->common_block && keeps_value(l, construct, bound->entity);
    case FX_PARENTHESES:
        return is_plain(l, construct, bound->operands[0]);
    case FX_BINARY:
        return strchr("+-*", *bound->text) && !bound->text[1] && is_plain(l, construct, bound->operands[0]) &&
               is_plain(l, construct, bound->operands[1]);
    default:
        return false;
    }
}

static Node *position_of(FLowering *l, const FStmt *construct, const FDimension *dimension, const FExpr *bound) {
    if (!bound || !is_plain(l, construct, bound))
        return NULL;
    return fl_binary(l, NODE_SUBTRACT, fl_as_index(l, fl_value(l, bound)), dimension->lower);
}

SectionBoundsList fl_section_bounds(FLowering *l, const FStmt *construct, const FExpr *resolved) {
    SectionBoundsList list = {0};
    if (resolved->kind != FX_SUBSCRIPTS || resolved->operands[0]->kind != FX_NAME ||
        !directive_governs_statement(construct->directive->kind))
        return list;
    FObject array = fl_object(l, resolved->operands[0]);
    for (int i = array.rank - 1; i >= 0; i--) {
        const FDimension *dimension = &array.dimensions[i];
        const FExpr *range = resolved->arguments.items[i];
        SectionBounds bounds = {.stride = dimension->stride};
        if (range->kind == FX_RANGE && !range->operands[2]) {
            bounds.first = position_of(l, construct, dimension, range->operands[0]);
            bounds.last = position_of(l, construct, dimension, range->operands[1]);
        }
        LIST_PUSH(l->arena, list, bounds);
    }
    return list;
}
