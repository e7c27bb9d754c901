#include "translator/acc/outline.h"

#include <string.h>

typedef struct Place {
    Outline *outline;
    const Node *function;
    const Construct *construct;
    const Node *among_declarations; /* The item of a block that is being visited, if no statement comes just before. */
} Place;

bool names_whole_variable(const Naming *naming) {
    const Node *base = naming->reference;
    while (base->kind == NODE_SECTION)
        base = base->kids[0];
    return base->kind == NODE_VAR;
}

bool clause_privatises(const Clause *clause) {
    return clause->kind == CLAUSE_PRIVATE || clause->kind == CLAUSE_FIRSTPRIVATE;
}

bool clause_maps(const Clause *clause) {
    switch (clause->kind) {
    case CLAUSE_COPY:
    case CLAUSE_COPYIN:
    case CLAUSE_COPYOUT:
    case CLAUSE_CREATE:
    case CLAUSE_NO_CREATE:
    case CLAUSE_PRESENT:
    case CLAUSE_DEVICE_RESIDENT:
    case CLAUSE_LINK:
        return true;
    default:
        return false;
    }
}

bool clause_only_finds(const Clause *clause) {
    return clause->kind == CLAUSE_PRESENT || clause->kind == CLAUSE_NO_CREATE;
}

static bool lists_variables(const Clause *clause) {
    switch (clause->kind) {
    case CLAUSE_DEVICEPTR:
    case CLAUSE_ATTACH:
    case CLAUSE_DETACH:
    case CLAUSE_DELETE:
    case CLAUSE_USE_DEVICE:
    case CLAUSE_HOST:
    case CLAUSE_DEVICE:
    case CLAUSE_REDUCTION:
    case CLAUSE_CACHE:
        return true;
    default:
        return clause_maps(clause) || clause_privatises(clause);
    }
}

static void index_naming(Arena *arena, Map *index, const Naming *naming) {
    NamingList *list = map_get(index, naming->variable);
    if (!list) {
        list = ARENA_NEW(arena, NamingList);
        map_put(arena, index, naming->variable, list);
    }
    LIST_PUSH(arena, *list, naming);
}

static void add_naming(Outline *outline, Construct *construct, const Clause *clause, const Node *reference) {
    Arena *arena = outline->unit->arena;
    Naming *naming = ARENA_NEW(arena, Naming);
    *naming = (Naming){construct, clause, reference, reference_root(reference)};
    LIST_PUSH(arena, construct->namings, naming);
    if (!naming->variable)
        return;
    index_naming(arena, &construct->namings_of_variable, naming);
    if (!construct->function)
        index_naming(arena, &outline->file_scope_declares, naming);
    if (reference->kind == NODE_VAR && clause_maps(clause) && !clause_only_finds(clause))
        map_put(arena, &outline->mapped_variables, naming->variable, naming);
}

static void add_device_type(Outline *outline, const char *name) {
    LIST_FOR (known, outline->device_types)
        if (strcmp(known, name) == 0)
            return;
    LIST_PUSH(outline->unit->arena, outline->device_types, name);
}

static const Construct *add_construct(const Place *place, const Node *node) {
    Outline *outline = place->outline;
    Arena *arena = outline->unit->arena;
    Construct *construct = ARENA_NEW(arena, Construct);
    *construct =
        (Construct){outline->constructs.count, node, node->directive, place->function, .parent = place->construct};
    construct->is_among_declarations = place->among_declarations == node;
    if (directive_is_compute(node->directive->kind))
        construct->compute = construct;
    else if (construct->parent)
        construct->compute = construct->parent->compute;
    LIST_FOR (clause, node->directive->clauses) {
        LIST_FOR (operand, clause->operands) {
            if (lists_variables(clause) && operand->expression && operand->role == OPERAND_PLAIN)
                add_naming(outline, construct, clause, operand->expression);
            else if (clause->kind == CLAUSE_DEVICE_TYPE && operand->word)
                add_device_type(outline, operand->word);
        }
    }
    LIST_PUSH(arena, outline->constructs, construct);
    map_put(arena, &outline->construct_of_node, node, construct);
    return construct;
}

static void add_call(const Place *place, const Node *callee) {
    Arena *arena = place->outline->unit->arena;
    Call *call = ARENA_NEW(arena, Call);
    *call = (Call){callee, place->function, place->construct};
    LIST_PUSH(arena, place->outline->calls, call);
}

static bool visit(const Node *node, void *state);

static void walk_block(Place place, const Node *block) {
    bool follows_statement = false;
    for (int i = 0; i < block->kid_count; i++) {
        const Node *item = block->kids[i];
        place.among_declarations = follows_statement ? NULL : item;
        node_walk(item, visit, &place);
        if (item->kind != NODE_DIRECTIVE || item->kids[0])
            follows_statement = item->kind != NODE_DECLARATION;
    }
}

static void walk_directive(Place *place, const Node *node) {
    Place inside = *place;
    inside.construct = add_construct(place, node);
    node_walk(node->kids[0], visit, &inside);
    if (node->directive->kind == DIRECTIVE_DECLARE)
        place->construct = inside.construct;
}

static bool visit(const Node *node, void *state) {
    Place *place = state;
    if (node->kind == NODE_VAR && node->symbol->kind == SYMBOL_FUNCTION)
        add_call(place, node);
    else if (node->kind == NODE_BLOCK)
        walk_block(*place, node);
    else if (node->kind == NODE_DIRECTIVE)
        walk_directive(place, node);
    return node->kind != NODE_BLOCK && node->kind != NODE_DIRECTIVE;
}

const Outline *outline_unit(Unit *unit) {
    Outline *outline = ARENA_NEW(unit->arena, Outline);
    outline->unit = unit;
    add_device_type(outline, "*");
    LIST_FOR (declaration, unit->declarations) {
        Place place = {outline, .function = declaration->kind == NODE_FUNCTION ? declaration : NULL};
        int earlier_constructs = outline->constructs.count;
        if (declaration->kind == NODE_FUNCTION || declaration->kind == NODE_DIRECTIVE)
            node_walk(declaration, visit, &place);
        if (place.function && outline->constructs.count > earlier_constructs)
            LIST_PUSH(unit->arena, outline->functions_with_directives, place.function);
    }
    return outline;
}

const Construct *construct_of(const Outline *outline, const Node *directive) {
    return map_get(&outline->construct_of_node, directive);
}

static NamingList look_up(const Map *index, const Symbol *variable) {
    const NamingList *list = variable ? map_get(index, variable) : NULL;
    return list ? *list : (NamingList){0};
}

NamingList namings_of(const Construct *construct, const Symbol *variable) {
    return look_up(&construct->namings_of_variable, variable);
}

NamingList visible_namings(const Outline *outline, const Construct *construct, const Symbol *variable) {
    NamingList visible = {0};
    int index = construct->index;
    for (const Construct *outer = construct; outer; outer = outer->parent) {
        NamingList namings = namings_of(outer, variable);
        LIST_FOR (naming, namings)
            LIST_PUSH(outline->unit->arena, visible, naming);
    }
    NamingList declared = look_up(&outline->file_scope_declares, variable);
    LIST_FOR (naming, declared)
        if (naming->construct->index < index)
            LIST_PUSH(outline->unit->arena, visible, naming);
    return visible;
}

const Construct *enclosing_loop(const Construct *construct) {
    const Construct *outer = construct->parent;
    while (outer && !directive_is_loop(outer->directive->kind))
        outer = outer->parent;
    return outer;
}

bool is_in_kernels(const Construct *construct) {
    if (!construct || !construct->compute)
        return false;
    DirectiveKind kind = construct->compute->directive->kind;
    return kind == DIRECTIVE_KERNELS || kind == DIRECTIVE_KERNELS_LOOP;
}

bool is_in_host_data(const Construct *construct) {
    for (construct = construct->parent; construct; construct = construct->parent)
        if (construct->directive->kind == DIRECTIVE_HOST_DATA)
            return true;
    return false;
}

int skip_constructs_of(const Outline *outline, const Node *declaration, int index) {
    for (; index < outline->constructs.count; index++) {
        const Construct *construct = outline->constructs.items[index];
        if (construct->node != declaration && construct->function != declaration)
            break;
    }
    return index;
}

const char *symbol_title(const Symbol *symbol) {
    return symbol->spelling ? symbol->spelling : symbol->name;
}

bool default_is(const Construct *construct, const char *word) {
    for (; construct; construct = construct->parent) {
        const Operand *operand = clause_operand(directive_find(construct->directive, CLAUSE_DEFAULT), OPERAND_PLAIN);
        if (operand)
            return strcmp(operand->word, word) == 0;
    }
    return false;
}

const Clause *clause_for_device(const Construct *construct, ClauseKind kind, const char *device_type) {
    const char *const names[] = {device_type, NULL};
    return directive_find_for_device(construct->directive, kind, names);
}

Nest joined_loops(const Construct *construct, const char *device_type) {
    Nest nest = {clause_for_device(construct, CLAUSE_COLLAPSE, device_type), 1};
    if (nest.clause && !node_constant_integer(nest.clause->operands.items[0]->expression, &nest.depth))
        nest.depth = 1;
    const Clause *tile = clause_for_device(construct, CLAUSE_TILE, device_type);
    return tile && tile->operands.count >= nest.depth ? (Nest){tile, tile->operands.count} : nest;
}
