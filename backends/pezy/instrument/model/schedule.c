/* Accesses and effects keep their order. Arithmetic is put off until one of them needs it or its block ends, which
 * moves the loads ahead of it as a compiler for an in-order machine would:
 *     dx = x[j] - xi; dy = y[j] - yi;   =>   load; load; wait; issue 2 */
#include "backends/pezy/instrument/model/schedule.h"

/* The second pass knows which loads are still under way when a loop comes round. */
enum { PASS_COUNT = 2 };

typedef struct Scheduler {
    Arena *arena;
    int pass;
    int epoch; /* Counts waits and blocks. A value is pending if its load began in this one. */
    Point *point;
    Point nowhere; /* For the blocks that only join paths, and so have no place in the text. */
    ValueList put_off, pending;
} Scheduler;

static bool is_copy(const Value *value) {
    return value->operation == VALUE_PART || value->operation == VALUE_REPLACE || value->operation == VALUE_NEGATE;
}

static bool is_inside(const Block *block, const Loop *loop) {
    const Loop *own = block->loop;
    while (own && own != loop)
        own = own->parent;
    return own != NULL;
}

/* The machine can only wait for all loads at once. So one from before a loop is waited for there, and not in each
 * round, where the round's own loads would be caught too. */
static void need_ahead_of_loops(Arena *arena, Value *operand, const Block *user) {
    if (operand->operation != VALUE_LOAD && operand->operation != VALUE_MERGE && !is_copy(operand))
        return;
    const Loop *outermost = NULL;
    for (const Loop *loop = user->loop; loop && !is_inside(operand->block, loop); loop = loop->parent)
        outermost = loop;
    if (outermost)
        LIST_PUSH(arena, outermost->preheader->needed_ahead, operand);
}

static ValueList mark_live(Graph *graph) {
    ValueList live = {0};
    LIST_FOR (root, graph->roots) {
        root->is_live = true;
        LIST_PUSH(graph->arena, live, root);
    }
    LIST_FOR (value, live) {
        LIST_FOR (operand, value->operands) {
            operand->user_count++;
            need_ahead_of_loops(graph->arena, operand, value->block);
            if (!operand->is_live)
                LIST_PUSH(graph->arena, live, operand);
            operand->is_live = true;
        }
    }
    return live;
}

/* A multiplication is free if each of its uses is an addition that takes it in. */
static void fuse_products(ValueList live) {
    LIST_FOR (sum, live) {
        if (sum->operation != VALUE_ADD)
            continue;
        Value *product = NULL;
        LIST_FOR (operand, sum->operands) {
            if (operand->operation == VALUE_MULTIPLY && operand->block->loop == sum->block->loop &&
                (!product || operand->user_count < product->user_count))
                product = operand;
        }
        if (product && ++product->fused_count == product->user_count)
            product->cost.slots = 0;
    }
}

static void add_step(Scheduler *s, Point *point, StepKind kind, int count) {
    Step *last = point->count ? &point->items[point->count - 1] : NULL;
    if (s->pass < PASS_COUNT || !count)
        return;
    if (last && last->kind == kind && kind != STEP_REARM)
        last->count += count;
    else
        LIST_PUSH(s->arena, *point, ((Step){kind, count}));
}

static bool is_pending(const Scheduler *s, const Value *value) {
    return value->pending_in_epoch == s->epoch;
}

static void make_pending(Scheduler *s, Value *value) {
    if (!is_pending(s, value))
        LIST_PUSH(s->arena, s->pending, value);
    value->pending_in_epoch = s->epoch;
}

static bool is_put_off(const Scheduler *s, const Value *value) {
    return value->put_off_in_pass == s->pass;
}

static bool any_is_pending(const Scheduler *s, ValueList values) {
    LIST_FOR (value, values)
        if (is_pending(s, value))
            return true;
    return false;
}

static void charge(Scheduler *s, Value *value) {
    value->put_off_in_pass = 0;
    add_step(s, s->point, STEP_ISSUE, value->cost.slots);
    add_step(s, s->point, STEP_SPECIAL, value->cost.special);
    if (is_copy(value) && any_is_pending(s, value->operands))
        make_pending(s, value);
}

static void issue_what_is_ready(Scheduler *s) {
    int kept = 0;
    LIST_FOR (value, s->put_off) {
        bool is_ready = is_put_off(s, value) && (is_copy(value) || !any_is_pending(s, value->operands));
        LIST_FOR (operand, value->operands)
            is_ready &= !is_put_off(s, operand);
        if (is_ready)
            charge(s, value);
        else if (is_put_off(s, value))
            s->put_off.items[kept++] = value;
    }
    s->put_off.count = kept;
}

static void wait_for(Scheduler *s, ValueList values) {
    if (!any_is_pending(s, values))
        return;
    issue_what_is_ready(s);
    add_step(s, s->point, STEP_WAIT, 1);
    s->epoch++;
    s->pending.count = 0;
}

static void issue(Scheduler *s, Value *value) {
    LIST_FOR (operand, value->operands)
        if (is_put_off(s, operand))
            issue(s, operand);
    if (!is_copy(value))
        wait_for(s, value->operands);
    if (is_put_off(s, value) || value->point)
        charge(s, value);
}

static void issue_all(Scheduler *s) {
    issue_what_is_ready(s);
    while (s->put_off.count) {
        issue(s, s->put_off.items[0]);
        issue_what_is_ready(s);
    }
}

static void schedule_event(Scheduler *s, Value *event) {
    s->point = event->point;
    if (event->operation == VALUE_EFFECT)
        issue_all(s);
    issue(s, event);
    Loop *left = event->hoisted_from;
    if (!left && event->operation == VALUE_LOAD)
        make_pending(s, event);
    if (left && s->pass == PASS_COUNT) {
        event->flag = ++left->instance->flag_count;
        add_step(s, left->preheader->exit, STEP_REARM, event->flag);
    }
}

static void inherit_pending(Scheduler *s, const Block *block) {
    LIST_FOR (predecessor, block->predecessors) {
        LIST_FOR (value, predecessor->pending_at_exit) {
            if (predecessor->number < block->number)
                make_pending(s, value);
            LIST_FOR (merge, block->merges)
                if (merge->is_live && merge->operands.items[predecessor_index] == value)
                    make_pending(s, merge);
        }
    }
}

static void schedule_block(Scheduler *s, Block *block) {
    s->epoch++;
    s->pending = (ValueList){0};
    inherit_pending(s, block);
    LIST_FOR (value, block->values) {
        if (value->is_live && value->point) {
            schedule_event(s, value);
        } else if (value->is_live) {
            value->put_off_in_pass = s->pass;
            LIST_PUSH(s->arena, s->put_off, value);
        }
    }
    s->point = block->exit ? block->exit : &s->nowhere;
    issue_all(s);
    wait_for(s, block->needed_ahead);
    block->pending_at_exit = s->pending;
}

void schedule_graph(Graph *graph) {
    fuse_products(mark_live(graph));
    Scheduler scheduler = {.arena = graph->arena};
    for (scheduler.pass = 1; scheduler.pass <= PASS_COUNT; scheduler.pass++)
        LIST_FOR (block, graph->blocks)
            schedule_block(&scheduler, block);
}
