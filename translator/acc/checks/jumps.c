/* Nothing may jump into or out of a construct, or into the part of a block that follows a declare directive. */
#include "translator/acc/checks/checks.h"
#include "translator/acc/forms.h"

/* A construct that jumps cannot cross. */
typedef struct Fence {
    const Node *directive;
    const struct Fence *outer;
} Fence;

typedef struct Goto {
    const Node *node;
    const Fence *fence;
} Goto;

typedef struct Jumps {
    const AccUnit *acc;
    LIST(Goto) gotos;
    Map fence_of_label;
    Map directive_of_counted_loop;
} Jumps;

/* The fences around a statement, and around the targets of its break, continue and case. */
typedef struct Position {
    Jumps *jumps;
    const Fence *fence, *breaks_to, *continues_to, *switches_from;
    const Node *broken; /* The loop or switch that a break would end. */
} Position;

static void report(const Jumps *jumps, const Node *jump, const char *what, const Node *directive) {
    Diagnostics *diagnostics = jumps->acc->unit->diagnostics;
    DirectiveKind kind = directive->directive->kind;
    diag_error(diagnostics, jump->loc,
               kind == DIRECTIVE_DECLARE ? "%s the scope of a '%s' directive" : "%s a '%s' construct", what,
               directive_name(kind));
    diag_note(diagnostics, directive->loc, "it starts here");
}

static bool encloses(const Fence *outer, const Fence *inner) {
    while (inner && inner != outer)
        inner = inner->outer;
    return inner == outer;
}

static void check_jump(const Jumps *jumps, const Node *jump, const char *name, const Fence *from, const Fence *to) {
    Arena *arena = jumps->acc->unit->arena;
    while (!encloses(from, to) && from->directive->directive->kind == DIRECTIVE_DECLARE)
        from = from->outer;
    if (!encloses(from, to))
        report(jumps, jump, arena_format(arena, "'%s' cannot jump out of", name), from->directive);
    else if (from != to)
        report(jumps, jump, arena_format(arena, "'%s' cannot jump into", name), to->directive);
}

static const Fence *add_fence(const Position *position, const Node *directive) {
    Fence *fence = ARENA_NEW(position->jumps->acc->unit->arena, Fence);
    *fence = (Fence){directive, position->fence};
    return fence;
}

static void mark_counted_loops(Jumps *jumps, const Node *directive, int depth) {
    const Node *loop = sole_statement(directive->kids[0]);
    for (; depth > 0 && loop && loop->kind == NODE_FOR; depth--) {
        map_put(jumps->acc->unit->arena, &jumps->directive_of_counted_loop, loop, (void *)directive);
        loop = nested_loop(loop->kids[3], true);
    }
}

static void enter_directive(Position *around, Position *inside, const Node *node) {
    const AccUnit *acc = around->jumps->acc;
    int depth = counted_loop_depth(acc, construct_of(acc->outline, node));
    if (depth > 0)
        mark_counted_loops(around->jumps, node, depth);
    if (node->directive->kind == DIRECTIVE_DECLARE)
        around->fence = add_fence(around, node);
    else if (node->directive->kind != DIRECTIVE_LOOP || depth > 0)
        inside->fence = add_fence(around, node);
}

static void check_break(const Position *position, const Node *node) {
    const Jumps *jumps = position->jumps;
    const Node *directive = position->broken ? map_get(&jumps->directive_of_counted_loop, position->broken) : NULL;
    if (directive && position->fence == position->breaks_to)
        report(jumps, node, "'break' cannot end the parallel loop of", directive);
    else
        check_jump(jumps, node, "break", position->fence, position->breaks_to);
}

static void note_jump(const Position *position, const Node *node) {
    Jumps *jumps = position->jumps;
    Arena *arena = jumps->acc->unit->arena;
    switch (node->kind) {
    case NODE_BREAK:
        check_break(position, node);
        break;
    case NODE_CONTINUE:
        check_jump(jumps, node, "continue", position->fence, position->continues_to);
        break;
    case NODE_RETURN:
        check_jump(jumps, node, "return", position->fence, NULL);
        break;
    case NODE_CASE:
    case NODE_DEFAULT:
        check_jump(jumps, node, "switch", position->switches_from, position->fence);
        break;
    case NODE_LABEL:
        map_put(arena, &jumps->fence_of_label, node->symbol, (void *)position->fence);
        break;
    case NODE_GOTO:
        LIST_PUSH(arena, jumps->gotos, ((Goto){node, position->fence}));
        break;
    default:
        break;
    }
}

static bool visit(const Node *node, void *state) {
    Position *position = state, inside = *position;
    bool is_loop = node->kind == NODE_FOR || node->kind == NODE_WHILE || node->kind == NODE_DO;
    if (is_loop || node->kind == NODE_SWITCH) {
        inside.broken = node;
        inside.breaks_to = position->fence;
        *(is_loop ? &inside.continues_to : &inside.switches_from) = position->fence;
    } else if (node->kind == NODE_DIRECTIVE) {
        enter_directive(position, &inside, node);
    } else if (node->kind != NODE_BLOCK) {
        note_jump(position, node);
        return true;
    }
    for (int i = 0; i < node->kid_count; i++)
        node_walk(node->kids[i], visit, &inside);
    return false;
}

void check_jumps(const AccUnit *acc, const Node *function) {
    Jumps jumps = {.acc = acc};
    node_walk(function, visit, &(Position){.jumps = &jumps});
    LIST_FOR (jump, jumps.gotos)
        check_jump(&jumps, jump.node, "goto", jump.fence, map_get(&jumps.fence_of_label, jump.node->symbol));
}
