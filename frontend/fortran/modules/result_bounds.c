/* The bounds of a function's result, which its callers evaluate: (VARIABLE type rank symbol references),
 * (OP type rank operator operands...) and (FUNCTION type rank symbol arguments specific 0 generic). */
#include "frontend/fortran/modules/module_file.h"

#include <string.h>

enum { FORM, TYPE, RANK, SYMBOL, REFERENCES };
enum { OPERATOR = RANK + 1, OPERANDS };
enum { ARGUMENTS = SYMBOL + 1, GENERIC_NAME = ARGUMENTS + 3 };
/* (ARRAY (form rank parts...)), where a dimension of a section has three parts, and the kinds of all follow. */
enum { SUBSCRIPT_FORM, SUBSCRIPT_RANK, SUBSCRIPT_PARTS };
enum { RANGE_PARTS = 3, ONE_INDEX = 1 };

static FExpr *read_expression(FModule *module, const ModItem *item);

static FExpr *new_expression(FModule *module, FExprKind kind, const char *text, const FType *type, int rank) {
    FExpr *expression = ARENA_NEW(module->arena, FExpr);
    *expression = (FExpr){.kind = kind, .text = text, .type = type, .rank = rank};
    return type ? expression : NULL;
}

static FExpr *read_subscript(FModule *module, const ModItem *subscripts, int dimension, int rank) {
    if (mod_is(subscripts, SUBSCRIPT_FORM, "ELEMENT"))
        return mod_result_bound(module, mod_at(subscripts, SUBSCRIPT_PARTS + dimension));
    int first = SUBSCRIPT_PARTS + RANGE_PARTS * dimension;
    if (mod_number(subscripts, SUBSCRIPT_PARTS + RANGE_PARTS * rank + dimension) == ONE_INDEX)
        return mod_result_bound(module, mod_at(subscripts, first));
    FExpr *range = ARENA_NEW(module->arena, FExpr);
    range->kind = FX_RANGE;
    for (int i = 0; i < RANGE_PARTS; i++) {
        const ModItem *part = mod_at(subscripts, first + i);
        range->operands[i] = mod_result_bound(module, part);
        if (part->count && !range->operands[i])
            return NULL;
    }
    return range;
}

static FExpr *subscripted(FModule *module, FExpr *array, const ModItem *subscripts) {
    if (mod_is(subscripts, SUBSCRIPT_FORM, "FULL"))
        return array;
    int rank = array->entity ? array->entity->bounds.count : 0;
    if (!rank || mod_number(subscripts, SUBSCRIPT_RANK) != rank)
        return NULL;
    FExpr *part = new_expression(module, FX_SUBSCRIPTS, NULL, array->type, 0);
    part->operands[0] = array;
    for (int i = 0; i < rank; i++) {
        FExpr *subscript = read_subscript(module, subscripts, i, rank);
        if (!subscript)
            return NULL;
        part->rank += subscript->kind == FX_RANGE;
        LIST_PUSH(module->arena, part->arguments, subscript);
    }
    return part;
}

static FExpr *naming(FModule *module, FExprKind kind, FEntity *entity, FExpr *parent) {
    if (!entity || entity->kind != FE_VARIABLE)
        return NULL;
    FExpr *part = new_expression(module, kind, entity->name, entity->type, entity->bounds.count);
    if (part) {
        part->entity = entity;
        part->operands[0] = parent;
    }
    return part;
}

/* NULL for the component that holds a parent type. */
static const char *component_name(const FModule *module, ModSymbol *type, int64_t number) {
    ModSymbolList lineage = mod_lineage(module, type);
    LIST_FOR (ancestor, lineage)
        for (int i = ancestor_index > 0; i < ancestor->components->count; i++)
            if (mod_number(mod_at(ancestor->components, i), 0) == number)
                return mod_text(mod_at(ancestor->components, i), 1);
    return NULL;
}

/* (COMPONENT type number). A step to a parent type, or from a polymorphic object to its `_data`, stays in place. */
static FExpr *selected(FModule *module, FExpr *parent, const ModItem *reference) {
    ModSymbol *type = mod_symbol(module, mod_at(reference, 1));
    if (!type || !parent->type->derived || parent->rank)
        return NULL;
    const char *name = component_name(module, type, mod_number(reference, 2));
    if (!name || strcmp(name, "_data") == 0)
        return parent;
    LIST_FOR (member, parent->type->derived->members)
        if (strcmp(member->name, name) == 0)
            return naming(module, FX_COMPONENT, member, parent);
    return NULL;
}

static FExpr *read_variable(FModule *module, const ModItem *item) {
    ModSymbol *symbol = mod_symbol(module, mod_at(item, SYMBOL));
    FExpr *part = symbol ? naming(module, FX_NAME, mod_entity(module, symbol), NULL) : NULL;
    const ModItem *references = mod_at(item, REFERENCES);
    for (int i = 0; part && i < references->count; i++) {
        const ModItem *reference = mod_at(references, i);
        part = mod_is(reference, 0, "ARRAY")       ? subscripted(module, part, mod_at(reference, 1))
               : mod_is(reference, 0, "COMPONENT") ? selected(module, part, reference)
                                                   : NULL;
    }
    return part;
}

static FExpr *read_operation(FModule *module, const ModItem *item) {
    static const struct {
        const char *word, *text;
        FExprKind kind;
    } operators[] = {
        {"PLUS", "+", FX_BINARY},   {"MINUS", "-", FX_BINARY},
        {"TIMES", "*", FX_BINARY},  {"DIVIDE", "/", FX_BINARY},
        {"POWER", "**", FX_BINARY}, {"UMINUS", "-", FX_UNARY},
        {"UPLUS", "+", FX_UNARY},   {"PARENTHESES", NULL, FX_PARENTHESES},
    };
    for (int i = 0; i < COUNT_OF(operators); i++) {
        if (!mod_is(item, OPERATOR, operators[i].word))
            continue;
        FExpr *operation =
            new_expression(module, operators[i].kind, operators[i].text, mod_type(module, mod_at(item, TYPE)), 0);
        for (int k = 0; operation && k <= (operation->kind == FX_BINARY); k++) {
            operation->operands[k] = mod_result_bound(module, mod_at(item, OPERANDS + k));
            if (!operation->operands[k])
                return NULL;
        }
        return operation;
    }
    return NULL;
}

/* A scalar answer about bounds needs an array, and all but size need a dimension. */
static bool is_well_formed(const FExpr *call) {
    bool is_size = strcmp(call->text, "size") == 0;
    if (!is_size && !strstr(call->text, "bound"))
        return true;
    return call->arguments.items[0]->rank && (is_size || call->arguments.items[1]);
}

/* gfortran lists every argument in the standard's order, as we do. Only the first of an inquiry is an array. */
static FExpr *read_intrinsic(FModule *module, const ModItem *item) {
    static const struct {
        const char *name;
        int least_count;
        bool is_inquiry;
    } known[] = {{"size", 3, true}, {"lbound", 3, true}, {"ubound", 3, true}, {"len", 2, true},
                 {"max", 2, false}, {"min", 2, false},   {"mod", 2, false},   {"abs", 1, false}};
    const ModItem *arguments = mod_at(item, ARGUMENTS);
    const char *name = mod_text(item, GENERIC_NAME);
    if (strncmp(name, "__convert_i", strlen("__convert_i")) == 0)
        return mod_result_bound(module, mod_at(mod_at(arguments, 0), 1));
    for (int i = 0; i < COUNT_OF(known); i++) {
        if (strcmp(name, known[i].name) != 0 || arguments->count < known[i].least_count || mod_number(item, RANK))
            continue;
        FExpr *call = new_expression(module, FX_INTRINSIC, name, mod_type(module, mod_at(item, TYPE)), 0);
        for (int k = 0; call && k < arguments->count; k++) {
            const ModItem *given = mod_at(mod_at(arguments, k), 1);
            bool is_inquired = known[i].is_inquiry && k == 0, is_optional = known[i].is_inquiry && k > 0;
            FExpr *argument = is_inquired ? read_expression(module, given) : mod_result_bound(module, given);
            if (!argument && (given->count || !is_optional))
                return NULL;
            LIST_PUSH(module->arena, call->arguments, argument);
        }
        return call && is_well_formed(call) ? call : NULL;
    }
    return NULL;
}

static FExpr *read_expression(FModule *module, const ModItem *item) {
    return mod_is(item, FORM, "VARIABLE")   ? read_variable(module, item)
           : mod_is(item, FORM, "OP")       ? read_operation(module, item)
           : mod_is(item, FORM, "FUNCTION") ? read_intrinsic(module, item)
                                            : mod_constant(module, item);
}

FExpr *mod_result_bound(FModule *module, const ModItem *item) {
    FExpr *bound = read_expression(module, item);
    return bound && bound->type->base == F_INTEGER && !bound->rank ? bound : NULL;
}
