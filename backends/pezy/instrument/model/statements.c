/* Statements. A jump that has no condition is free, so a loop costs the same however it is spelt. */
#include "backends/pezy/instrument/model/builder.h"

typedef struct Label {
    PathList arrivals;
    const Path *head; /* Once the walk has passed a label that a later jump comes back to. */
} Label;

typedef struct Changes {
    Builder *builder;
    bool *slots;
} Changes;

static void walk_statement(Builder *b, const Node *node);

static Path leave_before(Builder *b, const Node *statement) {
    return path_leave(b, &note_of(b, statement)->before);
}

/* Walks a statement, or none, that only `path` leads to. */
static Path walk_from(Builder *b, Path path, const Node *statement) {
    if (!statement)
        return path;
    path_resume(b, path);
    walk_statement(b, statement);
    return path_leave(b, &note_of(b, statement)->after);
}

static void walk_declaration(Builder *b, const Node *node) {
    const Node *initializer = node->kids[0];
    if (node->symbol->kind != SYMBOL_VARIABLE || node->symbol->storage != STORAGE_AUTOMATIC)
        return;
    Value *initial = initializer ? evaluate_as(b, initializer, node->symbol->type) : NULL;
    place_declare(b, node->symbol, initial);
}

Value *walk_block(Builder *b, const Node *block) {
    int slot_count = b->path.slots.count;
    Value *last = value_literal(b, NULL, 0);
    for (int i = 0; i < block->kid_count; i++) {
        if (block->kids[i]->kind == NODE_EXPRESSION_STATEMENT)
            last = evaluate(b, block->kids[i]->kids[0]);
        else
            walk_statement(b, block->kids[i]);
    }
    b->path.slots.count = slot_count;
    return last;
}

static void walk_if(Builder *b, const Node *node) {
    int slot_count = b->path.slots.count;
    Fork fork = evaluate_condition(b, node->kids[0]);
    b->arm_depth++;
    Path if_true = walk_from(b, fork.if_true, node->kids[1]);
    Path if_false = walk_from(b, fork.if_false, node->kids[2]);
    b->arm_depth--;
    path_join(b, PATHS(if_true, if_false), slot_count);
}

static bool note_change(const Node *node, void *state) {
    Changes *changes = state;
    Builder *b = changes->builder;
    const Symbol *variable = node_stores(node->kind) ? survey_register(b->survey, node->kids[0]) : NULL;
    const int *slot = variable ? place_slot(b, variable) : NULL;
    if (slot && *slot < b->path.slots.count)
        changes->slots[*slot] = true;
    AliasSet stores = survey_stores(b->survey, node);
    for (int i = 0; i < ALIAS_CLASS_COUNT; i++)
        changes->slots[i] |= stores >> i & 1;
    return true;
}

static const bool *slots_changed_in(Builder *b, const Node *const *nodes, int count) {
    Changes changes = {b, arena_alloc(b->arena, (size_t)b->path.slots.count * sizeof(bool))};
    for (int i = 0; i < count; i++)
        node_walk(nodes[i], note_change, &changes);
    return changes.slots;
}

static void test_loop(Builder *b, const Node *condition) {
    if (!condition)
        return;
    Fork fork = evaluate_condition(b, condition);
    LIST_PUSH(b->arena, *b->frame->breaks, fork.if_false);
    path_resume(b, fork.if_true);
}

/* Any part but the body may be NULL. */
static void walk_loop(Builder *b, const Node *node, const Node *condition, const Node *body, const Node *step) {
    int slot_count = b->path.slots.count;
    const bool *changes = slots_changed_in(b, (const Node *[]){condition, body, step}, 3);
    Path entry = leave_before(b, node);
    Loop *loop = ARENA_NEW(b->arena, Loop);
    *loop = (Loop){b->loop, entry.block, .instance = b->frame->instance, .arm_depth = b->arm_depth};
    b->loop = loop;
    Path head = path_begin_cycle(b, entry, changes);
    loop->header = head.block;

    PathList breaks = {0}, continues = {0}, *outer_breaks = b->frame->breaks, *outer_continues = b->frame->continues;
    b->frame->breaks = &breaks;
    b->frame->continues = &continues;
    test_loop(b, node->kind == NODE_DO ? NULL : condition);
    walk_statement(b, body);
    LIST_PUSH(b->arena, continues, path_leave(b, &note_of(b, body)->after));
    path_join(b, continues, slot_count);
    test_loop(b, node->kind == NODE_DO ? condition : NULL);
    if (step)
        evaluate(b, step);
    Path back = path_leave(b, step ? &note_of(b, step)->after : NULL);
    path_close_cycle(b, &head, &back);
    b->frame->breaks = outer_breaks;
    b->frame->continues = outer_continues;
    b->loop = loop->parent;
    path_join(b, breaks, slot_count);
}

static void walk_for(Builder *b, const Node *node) {
    int slot_count = b->path.slots.count;
    const Node *start = node->kids[0];
    if (start && start->kind == NODE_BLOCK) {
        for (int i = 0; i < start->kid_count; i++)
            walk_statement(b, start->kids[i]);
    } else if (start) {
        walk_statement(b, start);
    }
    walk_loop(b, node, node->kids[1], node->kids[3], node->kids[2]);
    b->path.slots.count = slot_count;
}

static void walk_switch(Builder *b, const Node *node) {
    Value *selector = evaluate(b, node->kids[0]);
    Point *point = &note_of(b, node->kids[0])->after;
    value_effect(b, VALUE_EFFECT, VALUES(selector), (Cost){.slots = SWITCH_SLOTS}, point);
    Switch own = {.head = path_leave(b, point)}, *outer = b->frame->innermost_switch;
    PathList breaks = {0}, *outer_breaks = b->frame->breaks;
    b->frame->innermost_switch = &own;
    b->frame->breaks = &breaks;
    b->arm_depth++;
    LIST_PUSH(b->arena, breaks, walk_from(b, b->path, node->kids[1]));
    b->arm_depth--;
    b->frame->innermost_switch = outer;
    b->frame->breaks = outer_breaks;
    if (!own.has_default)
        LIST_PUSH(b->arena, breaks, own.head);
    path_join(b, breaks, own.head.slots.count);
}

static void walk_case(Builder *b, const Node *node) {
    Switch *own = b->frame->innermost_switch;
    Path above = leave_before(b, node);
    path_join(b, PATHS(above, own ? own->head : above), above.slots.count);
    if (own)
        own->has_default |= node->kind == NODE_DEFAULT;
    walk_statement(b, node->kids[node->kid_count - 1]);
}

static Label *label_of(Builder *b, const Symbol *symbol) {
    Label *label = map_get(&b->frame->labels, symbol);
    if (!label) {
        label = ARENA_NEW(b->arena, Label);
        map_put(b->arena, &b->frame->labels, symbol, label);
    }
    return label;
}

/* Jumps back make a cycle out of which nothing is moved, since the text has no place before it that all come by. */
static void walk_label(Builder *b, const Node *node) {
    Label *label = label_of(b, node->symbol);
    int slot_count = b->path.slots.count;
    LIST_PUSH(b->arena, label->arrivals, leave_before(b, node));
    path_join(b, label->arrivals, slot_count);
    if (survey_is_backward_label(b->survey, node->symbol)) {
        const bool *changes = slots_changed_in(b, &b->frame->instance->function->definition, 1);
        Path entry = b->path, *head = ARENA_NEW(b->arena, Path);
        entry.is_dead = false; /* The jump that is yet to come may be the only way here. */
        *head = path_begin_cycle(b, entry, changes);
        label->head = head;
    }
    walk_statement(b, node->kids[0]);
}

static void walk_jump(Builder *b, const Node *node) {
    Label *label = node->kind == NODE_GOTO ? label_of(b, node->symbol) : NULL;
    PathList *arrivals = label ? &label->arrivals : node->kind == NODE_BREAK ? b->frame->breaks : b->frame->continues;
    Path path = leave_before(b, node);
    if (label && label->head)
        path_close_cycle(b, label->head, &path);
    else if (arrivals)
        LIST_PUSH(b->arena, *arrivals, path);
}

static void walk_statement(Builder *b, const Node *node) {
    switch (node->kind) {
    case NODE_BLOCK:
        walk_block(b, node);
        break;
    case NODE_DECLARATION:
        walk_declaration(b, node);
        break;
    case NODE_EXPRESSION_STATEMENT:
        evaluate(b, node->kids[0]);
        break;
    case NODE_IF:
        walk_if(b, node);
        break;
    case NODE_FOR:
        walk_for(b, node);
        break;
    case NODE_WHILE:
        walk_loop(b, node, node->kids[0], node->kids[1], NULL);
        break;
    case NODE_DO:
        walk_loop(b, node, node->kids[1], node->kids[0], NULL);
        break;
    case NODE_SWITCH:
        walk_switch(b, node);
        break;
    case NODE_CASE:
    case NODE_DEFAULT:
        walk_case(b, node);
        break;
    case NODE_LABEL:
        walk_label(b, node);
        break;
    case NODE_RETURN:
        walk_return(b, node);
        break;
    default:
        walk_jump(b, node);
    }
}
