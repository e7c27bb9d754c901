/* One walk in execution order pairs each read with the latest assignment that every path to it passes. A clock ticks
 * at the start and the end of each compute construct, so a value crosses that boundary only if the tick falls between
 * the two, or within a loop that repeats the read but not the assignment. */
#include "translator/acc/lifetimes.h"

#include "translator/acc/access.h"

#include <limits.h>

enum { BEFORE_FUNCTION = -1, FOREVER = INT_MAX };

typedef struct Interval {
    int from, to;
} Interval;

typedef struct Assignment {
    bool exists;
    int time, loop_depth;
    int label_count; /* A later label is a way round it. */
} Assignment;

typedef struct Local {
    bool escapes, crosses;
    Interval live; /* Covers every value that crosses a boundary. */
    Assignment latest;
} Local;

typedef struct Read {
    Local *local;
    Interval span;
    const Interval *loop; /* The outermost one that repeats it without the assignment, or NULL. */
} Read;

typedef struct Change {
    Local *local;
    Assignment assignment;
} Change;

typedef LIST(Change) ChangeList;

typedef struct Compute {
    Interval ticks;
    Map read_on_entry; /* The variables that it may read before it assigns them. */
} Compute;

struct Lifetimes {
    Map local_of_variable, compute_of_node, opaque_functions;
};

typedef struct Switch {
    int undo_mark, branch_depth;
} Switch;

typedef struct Walk {
    Arena *arena;
    Lifetimes *lifetimes;
    const Node *function;
    Compute *compute; /* The one that the walk is in, or NULL. */
    int time, label_count, branch_depth;
    Switch innermost_switch;
    LIST(Interval *) loops;
    LIST(Read) reads;
    ChangeList undo; /* What each assignment replaced. */
} Walk;

static bool visit(const Node *node, void *state);

static bool is_local(const Symbol *variable) {
    return variable->kind == SYMBOL_VARIABLE &&
           (variable->storage == STORAGE_AUTOMATIC || variable->storage == STORAGE_PARAMETER);
}

static Local *local_of(Walk *walk, const Symbol *variable) {
    Local *local = map_get(&walk->lifetimes->local_of_variable, variable);
    if (!local) {
        local = ARENA_NEW(walk->arena, Local);
        map_put(walk->arena, &walk->lifetimes->local_of_variable, variable, local);
    }
    return local;
}

static void assign(Walk *walk, Local *local, Assignment assignment) {
    LIST_PUSH(walk->arena, walk->undo, ((Change){local, local->latest}));
    local->latest = assignment;
}

static void note_assignment(Walk *walk, const Symbol *variable) {
    assign(walk, local_of(walk, variable), (Assignment){true, walk->time, walk->loops.count, walk->label_count});
}

static void note_read(Walk *walk, const Symbol *variable) {
    Read read = {local_of(walk, variable), {BEFORE_FUNCTION, FOREVER}, NULL};
    const Assignment *latest = &read.local->latest;
    if (latest->exists && latest->label_count == walk->label_count) {
        read.span = (Interval){latest->time, walk->time};
        read.loop = latest->loop_depth < walk->loops.count ? walk->loops.items[latest->loop_depth] : NULL;
    }
    LIST_PUSH(walk->arena, walk->reads, read);
    if (walk->compute && read.span.from < walk->compute->ticks.from)
        map_put(walk->arena, &walk->compute->read_on_entry, variable, read.local);
}

/* Forgets the assignments since `mark`, and returns the last one to each variable. */
static ChangeList undo_to(Walk *walk, int mark) {
    ChangeList undone = {0};
    for (int i = mark; i < walk->undo.count; i++)
        LIST_PUSH(walk->arena, undone, ((Change){walk->undo.items[i].local, walk->undo.items[i].local->latest}));
    while (walk->undo.count > mark) {
        const Change *change = &walk->undo.items[--walk->undo.count];
        change->local->latest = change->assignment;
    }
    return undone;
}

/* For code that may not run, or not to its end. */
static ChangeList walk_branch(Walk *walk, const Node *node) {
    int mark = walk->undo.count;
    walk->branch_depth++;
    node_walk(node, visit, walk);
    walk->branch_depth--;
    return undo_to(walk, mark);
}

static void walk_choice(Walk *walk, const Node *node) {
    node_walk(node->kids[0], visit, walk);
    ChangeList first = walk_branch(walk, node->kids[1]);
    ChangeList second = walk_branch(walk, node->kid_count > 2 ? node->kids[2] : NULL);
    Map in_second = {0};
    LIST_FOR (change, second)
        map_put(walk->arena, &in_second, change.local, change.local);
    LIST_FOR (change, first)
        if (map_get(&in_second, change.local))
            assign(walk, change.local, change.assignment);
}

static void walk_loop(Walk *walk, const Node *node) {
    int first_repeated = node->kind == NODE_FOR, label_count = walk->label_count;
    if (node->kind == NODE_FOR)
        node_walk(node->kids[0], visit, walk);
    Interval *loop = ARENA_NEW(walk->arena, Interval);
    LIST_PUSH(walk->arena, walk->loops, loop);
    for (int i = first_repeated; i < node->kid_count; i++)
        walk_branch(walk, node->kids[i]);
    walk->loops.count--;
    loop->to = label_count == walk->label_count ? walk->time : FOREVER;
}

static void walk_switch(Walk *walk, const Node *node) {
    node_walk(node->kids[0], visit, walk);
    Switch outer = walk->innermost_switch;
    walk->innermost_switch = (Switch){walk->undo.count, walk->branch_depth + 1};
    walk_branch(walk, node->kids[1]);
    walk->innermost_switch = outer;
}

static void note_case(Walk *walk) {
    if (walk->branch_depth == walk->innermost_switch.branch_depth)
        undo_to(walk, walk->innermost_switch.undo_mark);
    else
        walk->label_count++;
}

/* A clause may read the variable that it names, or move its value to or from the device at any time. */
static void walk_operands(Walk *walk, const Directive *directive) {
    LIST_FOR (clause, directive->clauses) {
        LIST_FOR (operand, clause->operands) {
            const Node *expression = operand->expression;
            if (expression && expression->kind == NODE_VAR && clause->kind == CLAUSE_PRIVATE)
                continue;
            bool moves = clause_maps(clause) || clause->kind == CLAUSE_HOST || clause->kind == CLAUSE_DEVICE ||
                         clause->kind == CLAUSE_REDUCTION;
            if (moves && expression && expression->kind == NODE_VAR)
                LIST_PUSH(walk->arena, walk->reads,
                          ((Read){local_of(walk, expression->symbol), {BEFORE_FUNCTION, FOREVER}, NULL}));
            walk_branch(walk, expression);
        }
    }
}

/* What a construct assigns may be a private copy. */
static void walk_directive(Walk *walk, const Node *node) {
    Compute *outer = walk->compute;
    if (directive_is_compute(node->directive->kind)) {
        walk->compute = ARENA_NEW(walk->arena, Compute);
        walk->compute->ticks.from = ++walk->time;
        map_put(walk->arena, &walk->lifetimes->compute_of_node, node, walk->compute);
    }
    walk_operands(walk, node->directive);
    walk_branch(walk, node->kids[0]);
    if (walk->compute != outer)
        walk->compute->ticks.to = ++walk->time;
    walk->compute = outer;
}

static void note_escapes(Walk *walk, const Node *node) {
    for (int i = 0; i < node->kid_count; i++) {
        const Node *variable = exposes_kid(node, i) ? owner_of(node->kids[i]).variable : NULL;
        if (variable)
            local_of(walk, variable->symbol)->escapes = true;
    }
}

static bool visit_plain(Walk *walk, const Node *node) {
    if (node->kind == NODE_ASSIGN && node->kids[0]->kind == NODE_VAR) {
        node_walk(node->kids[1], visit, walk);
        note_assignment(walk, node->kids[0]->symbol);
        return false;
    }
    if (node->kind == NODE_DECLARATION)
        note_assignment(walk, node->symbol);
    else if (node->kind == NODE_VAR && is_local(node->symbol))
        note_read(walk, node->symbol);
    else if (node->kind == NODE_LABEL)
        walk->label_count++;
    else if (node->kind == NODE_CASE || node->kind == NODE_DEFAULT)
        note_case(walk);
    else if (node->kind == NODE_OPAQUE)
        map_put(walk->arena, &walk->lifetimes->opaque_functions, walk->function, (void *)node);
    return true;
}

static bool visit(const Node *node, void *state) {
    note_escapes(state, node);
    switch (node->kind) {
    case NODE_IF:
    case NODE_CONDITIONAL:
    case NODE_AND:
    case NODE_OR:
        walk_choice(state, node);
        return false;
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        walk_loop(state, node);
        return false;
    case NODE_SWITCH:
        walk_switch(state, node);
        return false;
    case NODE_DIRECTIVE:
        walk_directive(state, node);
        return false;
    default:
        return visit_plain(state, node);
    }
}

static void extend_life(const Read *read) {
    Local *local = read->local;
    Interval span = {read->span.from, read->loop ? read->loop->to : read->span.to};
    if (span.from == span.to)
        return;
    if (!local->crosses || span.from < local->live.from)
        local->live.from = span.from;
    if (!local->crosses || span.to > local->live.to)
        local->live.to = span.to;
    local->crosses = true;
}

const Lifetimes *find_lifetimes(const Outline *outline) {
    Arena *arena = outline->unit->arena;
    Lifetimes *lifetimes = ARENA_NEW(arena, Lifetimes);
    LIST_FOR (function, outline->functions_with_directives) {
        Walk walk = {arena, lifetimes, .function = function};
        node_walk(function, visit, &walk);
        LIST_FOR (read, walk.reads)
            extend_life(&read);
    }
    return lifetimes;
}

bool address_may_escape(const Lifetimes *lifetimes, const Symbol *variable) {
    const Local *local = map_get(&lifetimes->local_of_variable, variable);
    return !is_local(variable) || (local && local->escapes);
}

bool is_read_on_entry(const Lifetimes *lifetimes, const Symbol *variable, const Construct *construct) {
    const Compute *compute = map_get(&lifetimes->compute_of_node, construct->node);
    return !is_local(variable) || map_get(&compute->read_on_entry, variable);
}

static bool spans_tick(Interval interval, int tick) {
    return interval.from < tick && tick <= interval.to;
}

bool is_scratch_in(const Lifetimes *lifetimes, const Symbol *variable, const Construct *construct) {
    const Local *local = map_get(&lifetimes->local_of_variable, variable);
    const Compute *compute = map_get(&lifetimes->compute_of_node, construct->node);
    if (!local || address_may_escape(lifetimes, variable) || (variable->type->qualifiers & QUALIFIER_VOLATILE) ||
        map_get(&lifetimes->opaque_functions, construct->function))
        return false;
    return !local->crosses ||
           !(spans_tick(local->live, compute->ticks.from) || spans_tick(local->live, compute->ticks.to));
}
