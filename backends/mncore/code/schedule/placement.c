/* A memory has one read port, so the inputs of a line must come from different ones. Where they do not, earlier steps
 * are changed to suit: an instruction writes its result to a second memory, or an idle ALU moves the value. */
#include "backends/mncore/code/schedule/placement.h"

enum {
    MOST_NEEDS = PE_INPUT_COUNT + 2, /* A second half reads both factors again. */
    MOST_MOVES = 3,
    FOR_A_MOVE = -1,    /* In place of a number of moves: the input of a move needs no other. */
    FARTHEST_MOVE = 12, /* In steps. */
};

/* An input on its way. */
typedef struct Need {
    int task, step;
    PeMemory first, last; /* The memories that it may come from. */
    int *source;
} Need;

typedef struct Needs {
    Need items[MOST_NEEDS];
    int count;
} Needs;

static Need need_for(int task, int step, int which, int *source) {
    PeMemory first = which == PE_MASK_INPUT ? PE_MASKS : which == PE_INDEX_INPUT ? PE_T : PE_GRF0;
    return (Need){task, step, first, which < PE_MAX_INPUTS ? PE_LM1 : first, source};
}

static bool is_data(const Need *need) {
    return need->first != need->last;
}

static bool meet_needs(PeTimetable *table, const Need *needs, int count, int moves);

/* The first need has been met since `mark`, which is undone if the others cannot be. */
static bool meet_rest(PeTimetable *table, const Need *needs, int count, int moves, int mark) {
    return meet_needs(table, needs + 1, count - 1, moves) || pe_undo(table, mark);
}

static bool by_forwarding(PeTimetable *table, const Need *need) {
    PeUnit unit = pe_unit_giving(table, need->step - 1, need->task);
    if (unit == PE_NO_UNIT || !is_data(need))
        return false;
    pe_set(table, need->source, PE_FORWARDED + (int)unit);
    return true;
}

static bool by_reading(PeTimetable *table, const Need *need, PeMemory memory) {
    if (!pe_fetch(table, need->step, memory, need->task))
        return false;
    pe_set(table, need->source, (int)memory);
    return true;
}

static bool could_use_copy(const PeTimetable *table, const Need *need, PeMemory memory) {
    int slot = table->values[need->task].slots[memory];
    return memory <= PE_T && !table->steps[need->step].reads[memory] && table->slots[memory][slot].task != need->task;
}

static bool by_copy_from(PeTimetable *table, const Need *need, PeMemory memory, int step) {
    PeUnit unit = pe_unit_giving(table, step, need->task);
    int mark = table->change_count;
    return (unit != PE_NO_UNIT && pe_keep(table, step, unit, memory, false) && by_reading(table, need, memory)) ||
           pe_undo(table, mark);
}

static bool by_copy(PeTimetable *table, const Need *need, PeMemory memory) {
    const PeValue *value = &table->values[need->task];
    return could_use_copy(table, need, memory) &&
           (by_copy_from(table, need, memory, value->moved) || by_copy_from(table, need, memory, value->step));
}

static bool add_move(PeTimetable *table, int task, int step) {
    if (step <= table->values[task].step || !pe_claim_unit(table, step, PE_ALU, task, PE_MOVE))
        return false;
    Need input = need_for(task, step, 0, table->steps[step].issues[PE_ALU].sources);
    if (!meet_needs(table, &input, 1, FOR_A_MOVE))
        return false;
    pe_set(table, &table->values[task].moved, step);
    return true;
}

static bool by_moving(PeTimetable *table, const Need *need, PeMemory memory) {
    int mark = table->change_count;
    if (!could_use_copy(table, need, memory))
        return false;
    for (int step = need->step - 2; step >= need->step - FARTHEST_MOVE && step >= 0; step--) {
        if (!table->steps[step].writes[memory] && add_move(table, need->task, step) &&
            by_copy_from(table, need, memory, step))
            return true;
        pe_undo(table, mark);
    }
    return false;
}

static bool by_move_just_before(PeTimetable *table, const Need *need) {
    int mark = table->change_count;
    return (is_data(need) && add_move(table, need->task, need->step - 1) && by_forwarding(table, need)) ||
           pe_undo(table, mark);
}

/* For a load whose home is a register. */
static bool by_avoiding_lm(PeTimetable *table, const Need *need) {
    PeMemory home = (PeMemory)table->choices->of_task[need->task].home;
    return home <= PE_T && table->program->tasks.items[need->task].opcode == OP_LOAD &&
           (by_reading(table, need, home) || by_copy(table, need, home) || by_moving(table, need, home) ||
            by_move_just_before(table, need));
}

/* Tries the ways for the first need from the cheapest on, each with all the ways for the others. */
static bool meet_needs(PeTimetable *table, const Need *needs, int count, int moves) {
    int mark = table->change_count;
    if (!count)
        return true;
    /* It takes no port, so no other way could leave more for the rest. */
    if (by_forwarding(table, needs))
        return meet_rest(table, needs, count, moves, mark);
    if (moves != FOR_A_MOVE && by_avoiding_lm(table, needs) && meet_rest(table, needs, count, moves, mark))
        return true;
    for (PeMemory memory = needs->first; memory <= needs->last; memory++)
        if (by_reading(table, needs, memory) && meet_rest(table, needs, count, moves, mark))
            return true;
    for (PeMemory memory = needs->first; memory <= PE_T; memory++)
        if (by_copy(table, needs, memory) && meet_rest(table, needs, count, moves, mark))
            return true;
    if (moves <= 0)
        return false;
    for (PeMemory memory = needs->first; memory <= PE_T; memory++)
        if (by_moving(table, needs, memory) && meet_rest(table, needs, count, moves - 1, mark))
            return true;
    return by_move_just_before(table, needs) && meet_rest(table, needs, count, moves - 1, mark);
}

static bool meet_with_few_moves(PeTimetable *table, const Needs *needs) {
    return meet_needs(table, needs->items, needs->count, 0) ||
           meet_needs(table, needs->items, needs->count, MOST_MOVES);
}

/* The inputs before `end`. Uniform values have the most ways, so they come last. */
static void add_needs(const PeTimetable *table, Needs *needs, const PeTask *task, int step, int end) {
    PeIssue *issue = &table->steps[step].issues[pe_unit_of(task)];
    for (int takes_uniforms = 0; takes_uniforms <= 1; takes_uniforms++)
        for (int which = end - 1; which >= 0; which--) {
            int input = task->inputs[which].task;
            if (input && (table->program->tasks.items[input].opcode == OP_INVARIANT) == takes_uniforms)
                needs->items[needs->count++] = need_for(input, step, which, &issue->sources[which]);
        }
}

static void count_uses(PeTimetable *table, const PeTask *task) {
    for (int which = 0; which < PE_INPUT_COUNT; which++)
        if (task->inputs[which].task)
            pe_count_use(table, task->inputs[which].task);
}

/* The half of the GRF that has fewer of the values which this one will be read with. */
static PeMemory likely_home(const PeTimetable *table, int task) {
    const PeTask *tasks = table->program->tasks.items;
    int partners[PE_MEMORY_COUNT] = {0};
    LIST_FOR (user, tasks[task].followers)
        for (int which = 0; which < PE_MAX_INPUTS; which++) {
            int partner = tasks[user].inputs[which].task;
            if (partner != task && table->values[partner].step >= 0 && tasks[partner].opcode != OP_LOAD)
                partners[table->values[partner].home]++;
        }
    const int *counts = partners[PE_GRF0] != partners[PE_GRF1] ? partners : table->home_counts;
    return counts[PE_GRF0] <= counts[PE_GRF1] ? PE_GRF0 : PE_GRF1;
}

static bool keep_result(PeTimetable *table, int step, int number) {
    const PeTask *task = &table->program->tasks.items[number];
    if (pe_has_trait(task->opcode, PE_GIVES_MASK))
        return pe_keep(table, step, pe_unit_of(task), PE_MASKS, true);
    int home = table->choices->of_task[number].home;
    const PeMemory homes[] = {home == PE_ANY_HOME ? likely_home(table, number) : (PeMemory)home, PE_GRF0, PE_GRF1,
                              PE_LM1, PE_LM0};
    for (int i = 0; i < COUNT_OF(homes); i++) {
        bool would_block_index = homes[i] == PE_T && table->program->has_index;
        if (!would_block_index && pe_keep(table, step, pe_unit_of(task), homes[i], true))
            return true;
    }
    return false;
}

static bool claim_store(PeTimetable *table, int step, PeUnit unit, const PeTask *store) {
    PeMemory memory = pe_memory_of(store->place.bank);
    if (!pe_claim_write(table, step, memory, pe_address_of_place(store), unit))
        return false;
    pe_set(table, &table->steps[step].is_masked[memory], store->inputs[PE_MASK_INPUT].task != 0);
    return true;
}

/* The bits of an immediate take the place of LM0's address. */
static bool claim_own_port(PeTimetable *table, int step, const PeTask *task) {
    if (task->opcode == OP_STORE)
        return claim_store(table, step, PE_ALU, task);
    if (task->opcode == OP_GATHER)
        return pe_claim_read(table, step, PE_LM0, pe_address_of_place(task));
    return !pe_has_trait(task->opcode, PE_IS_IMMEDIATE) || pe_claim_read(table, step, PE_LM0, PE_IMMEDIATE);
}

bool pe_place_task(PeTimetable *table, int step, int number) {
    const PeTask *task = &table->program->tasks.items[number];
    int mark = table->change_count, last = step + pe_steps_of(task) - 1;
    PeUnit unit = pe_unit_of(task);
    Needs needs;
    needs.count = 0;
    add_needs(table, &needs, task, step, PE_INPUT_COUNT);
    if (last > step)
        add_needs(table, &needs, task, last, 2);
    if (!pe_claim_unit(table, step, unit, number, last > step ? PE_FIRST_HALF : PE_WHOLE) ||
        (last > step && !pe_claim_unit(table, last, unit, number, PE_SECOND_HALF)) ||
        !claim_own_port(table, step, task) || !meet_with_few_moves(table, &needs))
        return pe_undo(table, mark);
    count_uses(table, task);
    pe_set(table, &table->values[number].step, last);
    return task->opcode == OP_STORE || keep_result(table, last, number) || pe_undo(table, mark);
}

bool pe_attach_store(PeTimetable *table, int step, int number) {
    const PeTask *store = &table->program->tasks.items[number];
    PeUnit unit = pe_unit_giving(table, step, store->inputs[0].task);
    int mark = table->change_count;
    if (unit == PE_NO_UNIT || !claim_store(table, step, unit, store))
        return false;
    Needs needs = {0};
    for (int which = PE_MASK_INPUT; which < PE_INPUT_COUNT; which++)
        if (store->inputs[which].task)
            needs.items[needs.count++] =
                need_for(store->inputs[which].task, step, which, &table->steps[step].issues[unit].sources[which]);
    if (!meet_with_few_moves(table, &needs))
        return pe_undo(table, mark);
    count_uses(table, store);
    pe_set(table, &table->values[number].step, step);
    return true;
}
