/* Gang loops of one length can be shared out alike. So two phases that reach an element by the same subscripts, each of
 * which tells the iteration, reach it from the same gang.
 *     loop gang (i) { q[i] = ...; }   loop gang (j) { ... = q[j]; } */
#include "translator/analysis/launch_values.h"
#include "translator/analysis/strides.h"
#include "translator/ir/values.h"
#include "translator/kernel/merging/merging.h"

/* The step of the path whose index moves with one dimension of the gang loop. */
typedef struct Axis {
    int step;
    IrExpr *first, *next, *count; /* That index in the first two iterations, and how many there are. */
} Axis;

struct Owner {
    bool is_first_gang;
    IrLoop *loop;
    Base base;
    Path path;
    LIST(Axis) axes;
};

typedef struct Position {
    const IrVar *index;
    IrExpr *value;
} Position;

Ownership ownership_in(Merger *merger, IrStmt *phase) {
    IrBuilder b = builder_for(merger->translation, phase->body, phase->loc);
    return (Ownership){merger, map_get(&merger->phases, phase), ir_find_all(b.module->arena, phase->body, IR_LOOP),
                       temporaries_of(b, phase->body)};
}

/* In terms that mean the same in every phase, or NULL. */
static IrExpr *steady_value(const Ownership *ownership, IrExpr *value) {
    return estimated_launch_value(ownership->temporaries.b, ownership->merger->merged,
                                  resolve_temporaries(&ownership->temporaries, value));
}

static IrExpr *value_of_index(IrBuilder b, IrVar *variable, void *state) {
    (void)b;
    const Position *position = state;
    return variable == position->index ? position->value : NULL;
}

static IrExpr *subscript_at(const Ownership *ownership, IrExpr *subscript, const IrDimension *dimension, int at) {
    IrBuilder b = ownership->temporaries.b;
    Position position = {dimension->index, ir_index_value(b, dimension, ir_i64(b, at))};
    return steady_value(ownership, ir_replace_variables(b, subscript, value_of_index, &position));
}

static bool find_axis(const Ownership *ownership, const Path *path, const IrDimension *dimension, Axis *axis) {
    IrBuilder b = ownership->temporaries.b;
    LIST_FOR (step, path->steps) {
        IrExpr *subscript = step.kind == STEP_ROW ? row_number(b, step) : step.index;
        IrExpr *growth = growth_with(b, subscript, dimension->index);
        /* The offsets from one pointer add up, so one of several tells nothing. */
        bool is_alone = true;
        LIST_FOR (other, path->steps)
            is_alone &= step.kind != STEP_OFFSET || other.kind != STEP_OFFSET || other_index == step_index;
        if (!is_alone || !growth || growth->kind != IR_CONSTANT || !growth->integer)
            continue;
        *axis = (Axis){step_index, subscript_at(ownership, subscript, dimension, 0),
                       subscript_at(ownership, subscript, dimension, 1), steady_value(ownership, dimension->count)};
        if (axis->first && axis->next && axis->count)
            return true;
    }
    return false;
}

static IrLoop *gang_loop_around(const Ownership *ownership, const Access *access) {
    LIST_FOR (statement, ownership->loops) {
        IrLoop *loop = statement->loop;
        if ((loop->levels & LEVEL_GANG) && loop->dimensions.count &&
            scope_of_index(access->scope, loop->dimensions.items[0]->index))
            return loop;
    }
    return NULL;
}

static bool has_steady_rows(const Ownership *ownership, const Path *path) {
    LIST_FOR (step, path->steps)
        if (step.kind == STEP_ROW && !steady_value(ownership, step.node->row_size))
            return false;
    return true;
}

const Owner *owning_gang(const Ownership *ownership, const Access *access) {
    IrBuilder b = ownership->temporaries.b;
    if (!access->place || access->statement->kind == IR_ATOMIC)
        return NULL;
    Owner *owner = ARENA_NEW(b.module->arena, Owner);
    owner->is_first_gang = ownership->phase->is_first_gang_only;
    if (owner->is_first_gang)
        return owner;
    const IrLoop *loop = owner->loop = gang_loop_around(ownership, access);
    if (!loop || loop->chunk || loop->gangs)
        return NULL;
    IrExpr *place = resolve_temporaries(&ownership->temporaries, access->place);
    owner->base = base_of(place);
    owner->path = path_to(b, place);
    if (owner->base.pointer)
        owner->base.pointer = steady_value(ownership, owner->base.pointer);
    if (!owner->path.is_plain || !has_steady_rows(ownership, &owner->path) ||
        (!owner->base.object && !owner->base.pointer))
        return NULL;
    LIST_FOR (dimension, loop->dimensions) {
        Axis axis;
        if (!find_axis(ownership, &owner->path, dimension, &axis))
            return NULL;
        LIST_PUSH(b.module->arena, owner->axes, axis);
    }
    return owner;
}

static bool is_same_step(Step a, Step b) {
    return a.kind == b.kind && a.size == b.size && (a.kind != STEP_FIELD || ir_same_expression(a.index, b.index)) &&
           (a.kind != STEP_ROW || ir_same_expression(a.node->row_size, b.node->row_size));
}

bool is_same_owner(const Owner *a, const Owner *b) {
    if (!a || !b || a->is_first_gang || b->is_first_gang)
        return a && b && a->is_first_gang && b->is_first_gang;
    if (!is_same_base(a->base, b->base) || a->axes.count != b->axes.count || a->path.steps.count != b->path.steps.count)
        return false;
    LIST_FOR (step, a->path.steps)
        if (!is_same_step(step, b->path.steps.items[step_index]))
            return false;
    LIST_FOR (axis, a->axes) {
        Axis other = b->axes.items[axis_index];
        if (axis.step != other.step || !ir_same_expression(axis.first, other.first) ||
            !ir_same_expression(axis.next, other.next) || !ir_same_expression(axis.count, other.count))
            return false;
    }
    return true;
}

IrLoop *loop_of_owner(const Owner *owner) {
    return owner->loop;
}

/* Where a gang runs one iteration at a time, taking turns is taking them singly. */
static IrSharing sharing_of(const IrLoop *loop) {
    bool has_lanes = loop->body_team == TEAM_THREAD && loop->team != TEAM_THREAD;
    return loop->sharing == SHARE_IN_TURN && !has_lanes ? SHARE_SINGLY : loop->sharing;
}

bool are_alike(LoopPair loops) {
    return sharing_of(loops.first) == sharing_of(loops.second);
}

void share_alike(LoopPairList pairs) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        LIST_FOR (pair, pairs) {
            IrSharing first = sharing_of(pair.first), second = sharing_of(pair.second);
            pair.first->sharing = pair.second->sharing = first > second ? first : second;
            has_changed |= first != second;
        }
    }
}
