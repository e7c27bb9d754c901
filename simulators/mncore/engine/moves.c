/* MVs. Each run of a memory on the near side pairs with one run on the far side. In a broadcast or a reduction
 * several pair with the same. */
#include "simulators/mncore/engine/reduce.h"
#include "simulators/mncore/engine/state.h"

#include <string.h>

typedef struct Run {
    const Operand *side;
    int owner;
    uint32_t number;
} Run;

static Run far_run(const Move *move, const Shape *shape, Run near) {
    const Operand *far = move_far_side(move);
    int in_group = near.side->place == PLACE_L2BM ? shape->group_l2bs : 1;
    Run striped = {far, (int)(near.number % GROUPS), near.number / GROUPS};
    switch (move->kind) {
    case MOVE_ALL:
        return far->place == PLACE_DRAM ? striped : (Run){far, far->group, near.number};
    case MOVE_ACROSS:
        return (Run){far, striped.owner, striped.number * in_group + near.owner % in_group};
    case MOVE_DEAL:
        return far->place == PLACE_DRAM ? striped
                                        : (Run){far, far->group, near.number * shape_l2bs(shape) + near.owner};
    default:
        return (Run){far, far->group == UNSPECIFIED ? near.owner / in_group : far->group, near.number};
    }
}

static uint32_t run_address(const Engine *engine, const Move *move, Run run) {
    uint32_t start = run.side->address[0], per_entry = move->runs_per_entry;
    if (!run.side->indexed)
        return start + RUN * run.number;
    uint32_t entry = start + (per_entry ? run.number / per_entry : 0);
    return RUN *
           (engine->dar.entries[run.owner][entry % DAR_ENTRIES] + (per_entry ? run.number % per_entry : run.number));
}

/* A run that is not aligned may wrap or leave its page, and is collected in `buffer`. */
static const uint64_t *load(const Engine *engine, const Move *move, Run run, uint64_t buffer[RUN]) {
    uint32_t address = run_address(engine, move, run);
    if (address % RUN == 0)
        return memory_to_read(engine, run.side->place, run.owner, address);
    for (int i = 0; i < RUN; i++)
        buffer[i] = *memory_to_read(engine, run.side->place, run.owner, address + i);
    return buffer;
}

static bool store(Engine *engine, const Move *move, Run run, const uint64_t values[RUN]) {
    uint32_t address = run_address(engine, move, run);
    bool aligned = address % RUN == 0;
    for (int i = 0; i < (aligned ? 1 : RUN); i++) {
        uint64_t *stored = memory_to_write(engine, run.side->place, run.owner, address + i);
        if (!stored)
            return false;
        if (aligned)
            memcpy(stored, values, RUN * sizeof *values);
        else
            *stored = values[i];
    }
    return true;
}

static Reduction reduction_of(const Move *move) {
    return (Reduction){move->reducer, type_bits(move->type), ROUND_TO_NEAREST};
}

/* Over `count` L2BMs that are `step` apart. */
static void reduce_l2bms(const Engine *engine, const Move *move, Run first, int count, int step, uint64_t out[RUN]) {
    uint64_t buffers[GROUPS][RUN];
    const uint64_t *sources[GROUPS];
    for (int i = 0; i < count; i++)
        sources[i] = load(engine, move, (Run){first.side, first.owner + i * step, first.number}, buffers[i]);
    reduce_stage(reduction_of(move), sources, count, out);
}

/* The whole machine is reduced in two stages: within the groups, and across them. */
static void reduce(const Engine *engine, const Move *move, Run first, uint64_t out[RUN]) {
    int in_group = engine->shape->group_l2bs;
    if (move->kind != MOVE_ALL) {
        bool across = move->kind == MOVE_ACROSS;
        reduce_l2bms(engine, move, first, across ? GROUPS : in_group, across ? in_group : 1, out);
        return;
    }
    uint64_t groups[GROUPS][RUN];
    for (int group = 0; group < GROUPS; group++)
        reduce_l2bms(engine, move, (Run){first.side, group * in_group, first.number}, in_group, 1, groups[group]);
    reduce_stage(reduction_of(move), (const uint64_t *[]){groups[0], groups[1], groups[2], groups[3]}, GROUPS, out);
}

/* Whether the L2B is the first of those that a reduction combines. */
static bool leads(const Move *move, const Shape *shape, int l2b) {
    return move->kind == MOVE_PAIRS    ? l2b % shape->group_l2bs == 0
           : move->kind == MOVE_ACROSS ? l2b < shape->group_l2bs
                                       : l2b == 0;
}

static bool move_run(Engine *engine, const Move *move, Run near) {
    Run far = far_run(move, engine->shape, near);
    uint64_t buffer[RUN];
    if (near.side == &move->to)
        return store(engine, move, near, load(engine, move, far, buffer));
    if (!move->reducer)
        return store(engine, move, far, load(engine, move, near, buffer));
    reduce(engine, move, near, buffer);
    return store(engine, move, far, buffer);
}

bool engine_move(Engine *engine, const Move *move) {
    const Operand *near = move_near_side(move);
    unsigned owners = move_memories(near, engine->shape);
    for (int owner = 0; owner < MAX_L2BS; owner++) {
        if (!(owners >> owner & 1) || (move->reducer && !leads(move, engine->shape, owner)))
            continue;
        for (uint32_t number = 0; number < move->size / RUN; number++)
            if (!move_run(engine, move, (Run){near, owner, number}))
                return false;
    }
    return true;
}
