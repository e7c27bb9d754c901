/* The user's data as XcalableMP sees it: elements of one type, in any number of dimensions. */
#include "frontend/c/semantics/typing.h"
#include "frontend/c/xmp/notebook.h"

#include <inttypes.h>

static int element_class(const Type *type) {
    switch (type->kind) {
    case TYPE_BOOL:
        return XMP_LOGICAL;
    case TYPE_INTEGER:
        return type_is_unsigned(type) ? XMP_UNSIGNED : XMP_SIGNED;
    case TYPE_FLOAT:
        return XMP_REAL;
    case TYPE_COMPLEX:
        return XMP_COMPLEX;
    default:
        return XMP_BYTES;
    }
}

static const char *upper_bound(Arena *arena, const Type *type) {
    if (type->kind == TYPE_ARRAY && type->length != LENGTH_UNKNOWN)
        return arena_format(arena, "%" PRId64, type->length - 1);
    return type->length_expression ? arena_format(arena, "((AcccXmpWord)(%s) - 1)", type->length_expression->spelling)
                                   : NULL;
}

/* A pointer counts as an array of unknown length. */
static XmpVariable *new_variable(Parser *p, const char *name, Location loc, const Type *type) {
    XmpVariable *variable = ARENA_NEW(p->arena, XmpVariable);
    CDeclaration *declaration = ARENA_NEW(p->arena, CDeclaration);
    declaration->type = type;
    *variable = (XmpVariable){.name = name, .loc = loc, .declaration = declaration};
    variable->storage = type->kind == TYPE_POINTER ? XMP_ALLOCATED : XMP_DECLARED;
    TypeList levels = {0};
    const char *element = name;
    for (; type->kind == TYPE_ARRAY || (type->kind == TYPE_POINTER && !levels.count); type = type->base) {
        LIST_PUSH(p->arena, levels, type);
        element = arena_format(p->arena, "%s[0]", element);
    }
    for (int i = levels.count - 1; i >= 0; i--)
        LIST_PUSH(p->arena, variable->dimensions, ((XmpBounds){"0", upper_bound(p->arena, levels.items[i])}));
    variable->element = element_class(type);
    variable->is_constant = type_is_const(type) && variable->storage == XMP_DECLARED;
    variable->element_size = type_size(type) < 0 ? arena_format(p->arena, "sizeof %s", element)
                                                 : arena_format(p->arena, "%" PRId64, type_size(type));
    return variable;
}

XmpVariable *variable_of(Parser *p, Symbol *symbol) {
    XmpVariable *variable = map_get(&p->xmp->variables, symbol);
    if (variable)
        return variable;
    variable = new_variable(p, symbol->name, symbol->loc, symbol->written_type ? symbol->written_type : symbol->type);
    ((CDeclaration *)variable->declaration)->symbol = symbol;
    if (symbol->storage == STORAGE_PARAMETER) {
        variable->storage = XMP_PASSED;
        variable->is_constant &= !symbol->written_type;
    }
    map_put(p->arena, &p->xmp->variables, symbol, variable);
    return variable;
}

static XmpVariable *variable_of_path(Parser *p, const Symbol *root, Position first, Position end, const Type *type) {
    const char *spelling = spell_tokens(p, first, end),
               *key = arena_format(p->arena, "%p %s", (const void *)root, spelling);
    XmpVariable *variable = map_get_name(&p->xmp->paths, key);
    if (!variable) {
        variable = new_variable(p, spelling, (*first)->loc, type);
        map_put_name(p->arena, &p->xmp->paths, key, variable);
    }
    return variable;
}

static Brackets read_brackets(Position open, Position limit) {
    Brackets brackets = {.open = open, .close = open + 1};
    for (int depth = 0, conditionals = 0; brackets.close < limit && (depth || (*brackets.close)->kind != ']');
         brackets.close++) {
        int kind = (*brackets.close)->kind;
        depth += token_nesting_step(*brackets.close);
        if (!depth && kind == ':' && !conditionals && brackets.colon_count < COUNT_OF(brackets.colons))
            brackets.colons[brackets.colon_count++] = brackets.close;
        else if (!depth)
            conditionals += (kind == '?') - (kind == ':');
    }
    return brackets;
}

/* The type of the member that the tokens at `at` select, or NULL. */
static const Type *selected_member(const Type *type, Position at, Position limit) {
    bool is_arrow = (*at)->kind == TOKEN_ARROW;
    if (at + 1 >= limit || !at[1]->name || (is_arrow ? !type->base : (*at)->kind != '.'))
        return NULL;
    for (type = is_arrow ? type->base : type; type->kind == TYPE_RECORD;) {
        int index = record_find(type->record, at[1]->name->text);
        if (index < 0)
            break;
        const Member *member = type->record->members.items[index];
        if (member->name)
            return member->type;
        type = member->type;
    }
    return NULL;
}

Designator read_designator(Parser *p, Symbol *symbol, Position name, Position limit) {
    Designator designator = {.variable = variable_of(p, symbol), .end = name + 1};
    const Type *type = symbol->type;
    while (designator.end < limit) {
        bool has_brackets = (*designator.end)->kind == '[' && (type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER);
        const Type *member = selected_member(type, designator.end, limit);
        bool starts_anew = member || (type->kind == TYPE_POINTER && designator.subscripts.count);
        if ((!has_brackets && !member) ||
            (starts_anew && (designator.has_section || map_get(&p->xmp->aligned, symbol))))
            break;
        if (member) {
            type = member;
            designator.end += 2;
        }
        if (starts_anew) {
            designator.variable = variable_of_path(p, symbol, name, designator.end, type);
            designator.subscripts.count = 0;
            continue;
        }
        Brackets brackets = read_brackets(designator.end, limit);
        LIST_PUSH(p->arena, designator.subscripts, brackets);
        designator.has_section |= brackets.colon_count > 0;
        designator.end = brackets.close + 1;
        type = type->base;
    }
    return designator;
}
