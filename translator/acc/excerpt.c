/* Functions with directives are kept whole, since what their host code does with a variable decides its capture. */
#include "translator/acc/acc_unit.h"
#include "translator/acc/outline.h"

static Map needed_symbols(const AccUnit *acc) {
    Arena *arena = acc->unit->arena;
    Map needed = {0};
    LIST_FOR (function, acc->outline->functions_with_directives)
        map_put(arena, &needed, function->symbol, function->symbol);
    LIST_FOR (function, acc->device_functions)
        map_put(arena, &needed, function, function);
    LIST_FOR (variable, acc->globals)
        map_put(arena, &needed, variable, variable);
    LIST_FOR (region, acc->regions)
        LIST_FOR (capture, region->captures)
            map_put(arena, &needed, capture->symbol, capture->symbol);
    return needed;
}

/* Kernels may fold a constant, but other initial values reach them through memory, and can be very large. */
static bool is_needed(const Map *needed, const Node *declaration) {
    if (declaration->kind == NODE_DIRECTIVE)
        return true;
    return declaration->symbol && map_get(needed, declaration->symbol) &&
           (declaration->kind == NODE_FUNCTION || type_is_const(declaration->symbol->type));
}

Unit *acc_excerpt(const AccUnit *acc) {
    Arena *arena = acc->unit->arena;
    Unit *excerpt = ARENA_NEW(arena, Unit);
    *excerpt = *acc->unit;
    excerpt->text = "";
    excerpt->text_length = 0;
    excerpt->host_flow = (FlowFunctionList){0};
    excerpt->declarations = (NodeList){0};
    Map needed = needed_symbols(acc);
    LIST_FOR (declaration, acc->unit->declarations)
        if (is_needed(&needed, declaration))
            LIST_PUSH(arena, excerpt->declarations, declaration);
    return excerpt;
}
