#include "backends/mncore/code/schedule/program.h"

enum {
    USUAL_UNIFORMS = 96, /* Beyond these, constants are made where they are used. */
    MOST_UNIFORMS = 208,
    MOST_LIVE_MASKS = 10,
};

typedef struct NodeState {
    int last_user; /* The last live node that reads it. A live store has itself. */
    int task;
    bool is_in_cell; /* Of a mask: its task holds 0 or 1, from which each user makes the mask again. */
} NodeState;

typedef struct Area {
    int last_store;
    PeTaskList readers; /* Since that store, */
    LIST(PeRef) loads;  /* like these. */
} Area;

typedef struct Lister {
    Arena *arena;
    const PeGraph *graph;
    PeProgram *program;
    NodeState *states;
    Area *areas;
    PeRef one;
    int constants_left, live_masks;
} Lister;

static PeRef magnitude_of(PeRef ref) {
    return ref < 0 ? -ref : ref;
}

/* The node that an instruction reads for one of its inputs, and how. */
static PeRef resolve_input(const PeGraph *graph, const PeNode *node, int which, PeInput *input) {
    PeRef ref = which == PE_MASK_INPUT ? node->mask : which == PE_INDEX_INPUT ? node->index : node->inputs[which];
    const PeNode *source = pe_node(graph, ref);
    *input = (PeInput){.is_negated = ref < 0, .is_widened = node->opcode == OP_WIDEN};
    if (source->opcode == OP_WIDEN && !source->is_uniform && pe_has_trait(node->opcode, PE_READS_DOUBLES)) {
        *input = (PeInput){.is_negated = (ref < 0) != (source->inputs[0] < 0), .is_widened = true};
        ref = source->inputs[0];
    }
    return magnitude_of(ref);
}

/* Returns how many of the uniform values that instructions read are not constants. */
static int find_users(Lister *lister) {
    int invariants = 0;
    LIST_FOR (store, lister->graph->stores)
        lister->states[store].last_user = store;
    for (PeRef ref = lister->graph->nodes.count - 1; ref > 0; ref--) {
        const PeNode *node = pe_node(lister->graph, ref);
        if (!lister->states[ref].last_user)
            continue;
        invariants += node->is_uniform && node->opcode != OP_CONSTANT;
        for (int which = 0; which < PE_INPUT_COUNT && !node->is_uniform; which++) {
            NodeState *input = &lister->states[resolve_input(lister->graph, node, which, &(PeInput){0})];
            if (!input->last_user)
                input->last_user = ref;
        }
    }
    return invariants;
}

static void keep_order(Lister *lister, int first, int second) {
    PeTask *tasks = lister->program->tasks.items;
    if (!first || first == second)
        return;
    LIST_PUSH(lister->arena, tasks[first].followers, second);
    tasks[second].wait_count++;
}

static int add_task(Lister *lister, PeTask task) {
    PeProgram *program = lister->program;
    int number = program->tasks.count;
    LIST_PUSH(lister->arena, program->tasks, task);
    for (int which = 0; which < PE_INPUT_COUNT; which++) {
        PeTask *input = &program->tasks.items[task.inputs[which].task];
        input->use_count++;
        keep_order(lister, task.inputs[which].task, number);
        if (input->opcode == OP_LOAD)
            LIST_PUSH(lister->arena, lister->areas[input->place.area].readers, number);
    }
    if (pe_steps_of(&task) && task.opcode != OP_STORE)
        program->unit_steps[pe_unit_of(&task)] += pe_steps_of(&task);
    program->has_index = program->has_index || task.inputs[PE_INDEX_INPUT].task;
    return number;
}

static int make_constant(Lister *lister, MnCell cell) {
    uint32_t high = (uint32_t)(cell >> PE_WORD_BITS), low = (uint32_t)cell;
    int change = add_task(lister, (PeTask){.opcode = OP_HIGH_WORD, .immediate = high ^ low});
    if (!low)
        return change;
    int both = add_task(lister, (PeTask){.opcode = OP_BOTH_WORDS, .immediate = low});
    return add_task(lister, (PeTask){.opcode = OP_XOR, .inputs = {{.task = change}, {.task = both}}});
}

static int task_for_value(Lister *lister, PeRef ref) {
    const PeNode *node = pe_node(lister->graph, ref);
    NodeState *state = &lister->states[ref];
    if (state->task || !ref)
        return state->task;
    if (node->opcode == OP_CONSTANT && lister->constants_left-- <= 0)
        return make_constant(lister, node->cell);
    state->task = add_task(lister, (PeTask){.opcode = OP_INVARIANT, .uniform = lister->program->uniforms.count});
    state->is_in_cell = true;
    LIST_PUSH(lister->arena, lister->program->uniforms, ref);
    return state->task;
}

static int task_for_mask(Lister *lister, PeRef mask, PeRef user) {
    int task = task_for_value(lister, mask);
    if (lister->states[mask].is_in_cell)
        return add_task(lister, (PeTask){.opcode = OP_IS_POSITIVE, .inputs = {{.task = task}}});
    lister->live_masks -= mask && lister->states[mask].last_user == user;
    return task;
}

static void place_mask(Lister *lister, NodeState *state) {
    state->is_in_cell = lister->live_masks == MOST_LIVE_MASKS;
    if (!state->is_in_cell) {
        lister->live_masks++;
        return;
    }
    PeInput one = {.task = task_for_value(lister, lister->one)};
    state->task = add_task(lister, (PeTask){.opcode = OP_COPY, .inputs = {one, [PE_MASK_INPUT] = {state->task}}});
}

/* Users read a load's place itself, so those that come after a store to its area need a copy. */
static void save_loads(Lister *lister, Area *area, PeRef store) {
    LIST_FOR (load, area->loads) {
        NodeState *state = &lister->states[load];
        if (state->last_user > store)
            state->task = add_task(lister, (PeTask){.opcode = OP_COPY, .inputs = {{.task = state->task}}});
    }
    area->loads.count = 0;
}

static void order_access(Lister *lister, Area *area, PeRef ref) {
    PeOpcode opcode = pe_node(lister->graph, ref)->opcode;
    int task = lister->states[ref].task;
    keep_order(lister, area->last_store, task);
    if (opcode == OP_LOAD) {
        LIST_PUSH(lister->arena, area->loads, ref);
    } else if (opcode == OP_GATHER) {
        LIST_PUSH(lister->arena, area->readers, task);
    } else {
        LIST_FOR (reader, area->readers)
            keep_order(lister, reader, task);
        area->readers.count = 0;
        area->last_store = task;
    }
}

static void list_node(Lister *lister, PeRef ref) {
    const PeNode *node = pe_node(lister->graph, ref);
    Area *area = &lister->areas[node->place.area];
    if (node->opcode == OP_STORE)
        save_loads(lister, area, ref);
    PeTask task = {.opcode = node->opcode, .place = node->place};
    for (int which = 0; which < PE_INPUT_COUNT; which++) {
        PeRef input = resolve_input(lister->graph, node, which, &task.inputs[which]);
        task.inputs[which].task =
            which == PE_MASK_INPUT ? task_for_mask(lister, input, ref) : task_for_value(lister, input);
    }
    lister->states[ref].task = add_task(lister, task);
    if (pe_has_trait(node->opcode, PE_GIVES_MASK))
        place_mask(lister, &lister->states[ref]);
    if (pe_is_access(node->opcode))
        order_access(lister, area, ref);
}

PeProgram *pe_program_new(Arena *arena, PeGraph *graph) {
    Lister lister = {.arena = arena, .graph = graph, .program = ARENA_NEW(arena, PeProgram), .one = pe_cell(graph, 1)};
    lister.states = arena_alloc(arena, (size_t)graph->nodes.count * sizeof *lister.states);
    lister.areas = arena_alloc(arena, (size_t)graph->area_count * sizeof *lister.areas);
    int invariants = find_users(&lister);
    if (invariants > MOST_UNIFORMS)
        return NULL;
    lister.constants_left = USUAL_UNIFORMS - invariants;
    LIST_PUSH(arena, lister.program->tasks, (PeTask){.opcode = OP_NOTHING});
    for (PeRef ref = 1; ref < graph->nodes.count; ref++)
        if (lister.states[ref].last_user && !pe_node(graph, ref)->is_uniform)
            list_node(&lister, ref);
    return lister.program;
}
