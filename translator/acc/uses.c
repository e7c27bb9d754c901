#include "translator/acc/uses.h"

#include "translator/acc/access.h"
#include "translator/acc/forms.h"
#include "translator/acc/range.h"

/* How many of the directives around the walk's place do something to a variable. */
typedef struct Scopes {
    bool is_declared_inside;
    int privatising, counting, reducing;
} Scopes;

typedef struct Walk {
    const Outline *outline;
    Arena *arena;
    const Construct *top;
    Uses *uses;
    Map scopes_of_variable;
    bool is_in_clause;
} Walk;

typedef LIST(int *) CounterList;

static bool visit(const Node *node, void *state);

const Use *use_of(const Uses *uses, const Symbol *variable) {
    return map_get(&uses->of_variable, variable);
}

const PathUse *path_use_of(const Use *use, const Node *path) {
    if (path->kind == NODE_VAR)
        return &use->whole;
    LIST_FOR (member, use->members)
        if (node_equal(member->path, path))
            return member;
    return NULL;
}

bool target_may_change(const PathUse *pointer) {
    return pointer->is_written_through || pointer->mentions > pointer->dereferences;
}

static Scopes *scopes_of(Walk *walk, const Symbol *variable) {
    Scopes *scopes = map_get(&walk->scopes_of_variable, variable);
    if (!scopes) {
        scopes = ARENA_NEW(walk->arena, Scopes);
        map_put(walk->arena, &walk->scopes_of_variable, variable, scopes);
    }
    return scopes;
}

static const Node *root_of(const Node *reference) {
    return reference->kind == NODE_VAR ? reference : root_of(reference->kids[0]);
}

/* Returns NULL unless the node names a variable from outside. */
static Use *enter_use(Walk *walk, const Node *mention) {
    Symbol *variable = mention->symbol;
    if (variable->kind != SYMBOL_VARIABLE || scopes_of(walk, variable)->is_declared_inside)
        return NULL;
    Use *use = map_get(&walk->uses->of_variable, variable);
    if (!use) {
        use = ARENA_NEW(walk->arena, Use);
        *use = (Use){.variable = variable, .whole.path = mention};
        map_put(walk->arena, &walk->uses->of_variable, variable, use);
        LIST_PUSH(walk->arena, walk->uses->in_order, use);
    }
    return use;
}

static Use *enter_exposed_use(Walk *walk, const Node *mention) {
    Use *use = enter_use(walk, mention);
    const Scopes *scopes = scopes_of(walk, mention->symbol);
    return scopes->privatising || scopes->counting ? NULL : use;
}

/* Returns NULL for what is not followed. */
static PathUse *enter_path(Walk *walk, const Node *path) {
    if ((path->kind != NODE_VAR && path->kind != NODE_MEMBER) || !is_path(path))
        return NULL;
    Use *use = enter_exposed_use(walk, root_of(path));
    if (!use)
        return NULL;
    PathUse *found = (PathUse *)path_use_of(use, path);
    if (!found) {
        found = ARENA_NEW(walk->arena, PathUse);
        found->path = path;
        LIST_PUSH(walk->arena, use->members, found);
    }
    return found;
}

static void note_mention(Walk *walk, const Node *path) {
    PathUse *found = enter_path(walk, path);
    if (!found)
        return;
    found->mentions++;
    Use *use = path->kind == NODE_VAR ? enter_use(walk, path) : NULL;
    if (use && !use->first_access && !walk->is_in_clause)
        use->first_access = path;
}

/* A loop that runs in order may count in the variable itself, so that counts as a change where others read it. */
static void note_variable_change(Walk *walk, const Node *mention) {
    Use *use = enter_use(walk, mention);
    const Scopes *scopes = scopes_of(walk, mention->symbol);
    if (!use || scopes->privatising)
        return;
    use->whole.is_written = true;
    use->is_written_outside_reductions |= !scopes->reducing;
}

static void note_assignment(Walk *walk, const Node *mention) {
    Use *use = enter_exposed_use(walk, mention);
    if (use)
        use->is_assigned = true;
}

static void note_change(Walk *walk, const Node *location) {
    Owner owner = owner_of(location);
    if (!owner.variable && !owner.pointer)
        return;
    for (const Node *part = location; part != owner.variable && part != owner.pointer; part = part->kids[0]) {
        PathUse *member = enter_path(walk, part);
        if (member)
            member->is_written = true;
    }
    PathUse *pointer = owner.pointer ? enter_path(walk, owner.pointer) : NULL;
    if (pointer)
        pointer->is_written_through = true;
    if (owner.variable)
        note_variable_change(walk, owner.variable);
}

static void note_selection(Walk *walk, const Node *node) {
    const Node *pointer = arrow_pointer(node);
    PathUse *base = enter_path(walk, pointer ? pointer : node->kids[0]);
    if (base && node->kind == NODE_MEMBER)
        base->selections++;
    else if (base)
        base->dereferences++;
}

static void walk_bounds(Walk *walk, const Node *reference) {
    for (; reference->kind != NODE_VAR; reference = reference->kids[0])
        for (int i = 1; i < reference->kid_count; i++)
            node_walk(reference->kids[i], visit, walk);
}

static bool makes_copies(const Clause *clause) {
    return clause_privatises(clause) || clause->kind == CLAUSE_REDUCTION;
}

static bool is_loop_argument(const Clause *clause) {
    return clause->kind == CLAUSE_GANG || clause->kind == CLAUSE_WORKER || clause->kind == CLAUSE_VECTOR ||
           clause->kind == CLAUSE_TILE;
}

static void walk_operands(Walk *walk, const Construct *construct) {
    walk->is_in_clause = true;
    LIST_FOR (clause, construct->directive->clauses) {
        if (makes_copies(clause) || (construct == walk->top && !is_loop_argument(clause)))
            continue;
        LIST_FOR (operand, clause->operands)
            node_walk(operand->expression, visit, walk);
    }
    LIST_FOR (naming, construct->namings)
        if (naming->variable && makes_copies(naming->clause))
            walk_bounds(walk, naming->reference);
    walk->is_in_clause = false;
}

static void open_scope(Walk *walk, CounterList *opened, int *counter) {
    ++*counter;
    LIST_PUSH(walk->arena, *opened, counter);
}

static void open_reduction(Walk *walk, CounterList *opened, const Naming *naming) {
    const Node *root = root_of(naming->reference);
    Use *use = enter_exposed_use(walk, root);
    if (!use)
        return;
    if (!enclosing_loop(naming->construct)) {
        open_scope(walk, opened, &scopes_of(walk, naming->variable)->reducing);
        use->reduction = use->reduction ? use->reduction : naming;
    }
    note_mention(walk, root);
    use->updating_mentions++;
    if (root->type->kind == TYPE_POINTER)
        use->whole.is_written_through = true;
    else
        use->whole.is_written = true;
}

static bool leaves_length_open(const Naming *naming) {
    const Node *part = naming->reference;
    while (part->kind == NODE_SECTION && part->kids[0]->kind == NODE_SECTION)
        part = part->kids[0];
    return part->kind == NODE_VAR || (part->kind == NODE_SECTION && !part->kids[2]);
}

static void open_copies(Walk *walk, CounterList *opened, const Construct *construct) {
    LIST_FOR (naming, construct->namings) {
        if (!naming->variable || !makes_copies(naming->clause))
            continue;
        Use *use = enter_use(walk, root_of(naming->reference));
        if (use && leaves_length_open(naming))
            use->needs_extent = true;
        if (naming->clause->kind == CLAUSE_PRIVATE && names_whole_variable(naming))
            open_scope(walk, opened, &scopes_of(walk, naming->variable)->privatising);
        else if (naming->clause->kind == CLAUSE_REDUCTION)
            open_reduction(walk, opened, naming);
    }
}

static void open_loop_variables(Walk *walk, CounterList *opened, const Construct *construct) {
    int64_t depth = joined_loops(construct, "*").depth;
    const Node *statement = sole_statement(construct->node->kids[0]);
    for (int i = 0; i < depth && statement; i++) {
        const Node *start = start_of_index(statement);
        CountedLoop loop;
        FormFault fault;
        if (!match_counted_loop(statement, &loop, &fault)) {
            if (!start)
                return;
            loop = (CountedLoop){start->kids[0]->symbol, .first = start->kids[1], .body = statement->kids[3]};
        }
        /* Where the outermost loop starts is worked out before its variable is private. */
        if (i == 0 && !loop.declares_variable)
            node_walk(loop.first ? loop.first : statement->kids[2]->kids[0], visit, walk);
        open_scope(walk, opened, &scopes_of(walk, loop.variable)->counting);
        statement = nested_loop(loop.body, true);
    }
}

static void walk_construct(Walk *walk, const Construct *construct) {
    CounterList opened = {0};
    walk_operands(walk, construct);
    open_copies(walk, &opened, construct);
    if (directive_is_loop(construct->directive->kind))
        open_loop_variables(walk, &opened, construct);
    node_walk(construct->node->kids[0], visit, walk);
    LIST_FOR (counter, opened)
        --*counter;
}

static void walk_expression_statement(Walk *walk, const Node *expression) {
    bool sets_variable = node_stores(expression->kind) && expression->kids[0]->kind == NODE_VAR;
    Use *use = sets_variable ? enter_use(walk, expression->kids[0]) : NULL;
    int earlier_mentions = use ? use->whole.mentions : 0;
    node_walk(expression, visit, walk);
    int mentions = use ? use->whole.mentions - earlier_mentions : 0;
    if (mentions > (expression->kind == NODE_ASSIGN))
        use->updating_mentions += mentions;
}

static bool visit(const Node *node, void *state) {
    Walk *walk = state;
    if (node->kind == NODE_EXPRESSION_STATEMENT) {
        walk_expression_statement(walk, node->kids[0]);
        return false;
    }
    if (node->kind == NODE_DIRECTIVE) {
        const Construct *construct = construct_of(walk->outline, node);
        if (construct) /* Not so in a statement expression in a clause. */
            walk_construct(walk, construct);
        return false;
    }
    if (node->kind == NODE_DECLARATION && !node->symbol->is_file_scope)
        scopes_of(walk, node->symbol)->is_declared_inside = true;
    if (node->kind == NODE_VAR && node->symbol->kind == SYMBOL_FUNCTION && !node->symbol->is_builtin)
        walk->uses->calls_functions = true;
    if (node->kind == NODE_ASSIGN && node->kids[0]->kind == NODE_VAR)
        note_assignment(walk, node->kids[0]);
    note_mention(walk, node);
    if (node->kind == NODE_MEMBER || selects_element(node))
        note_selection(walk, node);
    for (int i = 0; i < node->kid_count; i++)
        if (exposes_kid(node, i) || (i == 0 && node_stores(node->kind)))
            note_change(walk, node->kids[i]);
    return true;
}

static bool stores_astray(const Walk *walk, const Use *use) {
    const Type *type = use->variable->type;
    return type->kind == TYPE_POINTER && !type_is_const(type->base) && target_may_change(&use->whole) &&
           !parameter_array(use->variable) && visible_namings(walk->outline, walk->top, use->variable).count == 0;
}

const Uses *find_uses(const Outline *outline, const Construct *construct) {
    Arena *arena = outline->unit->arena;
    Walk walk = {outline, arena, construct, .uses = ARENA_NEW(arena, Uses)};
    walk_construct(&walk, construct);
    LIST_FOR (use, walk.uses->in_order)
        walk.uses->has_stray_stores |= stores_astray(&walk, use);
    return walk.uses;
}
