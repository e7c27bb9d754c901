#include "backends/mncore/code/schedule/scheduler.h"

#include "backends/mncore/code/schedule/placement.h"

#include <string.h>

enum {
    LONGEST_STALL = 10, /* By then every hazard has passed and every move has found a step. */
    MOST_TRIES = 6,     /* For one unit in one step. */
    /* What the first unfinished task alone may take, so that others do not leave it stuck. */
    RESERVED_SLOTS = 16,
    RESERVED_MASKS = 3,
};

enum { STORES = PE_UNIT_COUNT, QUEUE_COUNT };

typedef struct TaskState {
    int waits;
    int after; /* The last step of those that it has waited for. */
    bool is_done;
} TaskState;

/* Tasks that wait for no other, from the lowest priority to the highest. */
typedef struct Queue {
    int *tasks;
    int count;
} Queue;

struct PeScheduler {
    const PeTask *tasks;
    int task_count;
    PeTimetable *table;
    TaskState *states;
    Queue queues[QUEUE_COUNT];
    const PeChoice *choices;
    int first_unfinished, end_of_window;
    int reads_left[MN_BANK_COUNT];
    int steps_left[PE_UNIT_COUNT];
    int stalled_steps;
};

PeScheduler *pe_scheduler_new(Arena *arena, const PeProgram *program) {
    PeScheduler *scheduler = ARENA_NEW(arena, PeScheduler);
    int count = scheduler->task_count = program->tasks.count;
    scheduler->tasks = program->tasks.items;
    scheduler->table = pe_timetable_new(arena, program, (count + 1) * (LONGEST_STALL + 1));
    scheduler->states = arena_alloc(arena, (size_t)count * sizeof *scheduler->states);
    for (int queue = 0; queue < QUEUE_COUNT; queue++)
        scheduler->queues[queue].tasks = arena_alloc(arena, (size_t)count * sizeof(int));
    return scheduler;
}

static void count_reads(PeScheduler *scheduler, const PeTask *task, int change) {
    for (int which = 0; which < PE_MAX_INPUTS; which++) {
        const PeTask *input = &scheduler->tasks[task->inputs[which].task];
        if (input->opcode == OP_LOAD)
            scheduler->reads_left[input->place.bank] += change;
    }
    if (task->opcode == OP_GATHER)
        scheduler->reads_left[MN_LM0] += change;
}

static bool goes_before(const PeScheduler *scheduler, int a, int b) {
    int difference = scheduler->choices[a].priority - scheduler->choices[b].priority;
    return difference ? difference > 0 : a < b;
}

static void finish(PeScheduler *scheduler, int number);

static void make_ready(PeScheduler *scheduler, int number) {
    const PeTask *task = &scheduler->tasks[number];
    if (pe_unit_of(task) == PE_NO_UNIT) {
        scheduler->table->values[number].step = scheduler->states[number].after;
        finish(scheduler, number);
        return;
    }
    Queue *queue = &scheduler->queues[task->opcode == OP_STORE ? STORES : (int)pe_unit_of(task)];
    int at = queue->count++;
    for (; at > 0 && goes_before(scheduler, queue->tasks[at - 1], number); at--)
        queue->tasks[at] = queue->tasks[at - 1];
    queue->tasks[at] = number;
}

static void finish(PeScheduler *scheduler, int number) {
    int step = scheduler->table->values[number].step;
    scheduler->states[number].is_done = true;
    count_reads(scheduler, &scheduler->tasks[number], -1);
    LIST_FOR (follower, scheduler->tasks[number].followers) {
        TaskState *state = &scheduler->states[follower];
        if (step > state->after)
            state->after = step;
        if (!--state->waits)
            make_ready(scheduler, follower);
    }
}

/* Each task also waits for the window to reach it. */
static void move_window(PeScheduler *scheduler, int window) {
    while (scheduler->first_unfinished < scheduler->task_count) {
        int end = scheduler->end_of_window;
        if (scheduler->states[scheduler->first_unfinished].is_done) {
            scheduler->first_unfinished++;
        } else if (end < scheduler->task_count && end < scheduler->first_unfinished + window) {
            scheduler->end_of_window++;
            if (!--scheduler->states[end].waits)
                make_ready(scheduler, end);
        } else {
            return;
        }
    }
}

static void take_from_queue(PeScheduler *scheduler, Queue *queue, int at) {
    int number = queue->tasks[at];
    memmove(queue->tasks + at, queue->tasks + at + 1, (size_t)(--queue->count - at) * sizeof(int));
    scheduler->table->change_count = 0;
    scheduler->stalled_steps = -1;
    finish(scheduler, number);
}

static int free_slots(const PeTimetable *table, PeMemory memory) {
    return table->slot_counts[memory] - table->home_counts[memory];
}

static bool would_take_reserve(const PeScheduler *scheduler, int number) {
    const PeTimetable *table = scheduler->table;
    const PeTask *task = &scheduler->tasks[number];
    if (number == scheduler->first_unfinished)
        return false;
    if (pe_has_trait(task->opcode, PE_GIVES_MASK))
        return free_slots(table, PE_MASKS) <= RESERVED_MASKS;
    if (free_slots(table, PE_GRF0) + free_slots(table, PE_GRF1) > RESERVED_SLOTS)
        return false;
    for (int which = 0; which < PE_MAX_INPUTS; which++) {
        int input = task->inputs[which].task;
        if (pe_steps_of(&scheduler->tasks[input]) && table->values[input].uses_left == 1)
            return false;
    }
    return true;
}

static void fill_unit(PeScheduler *scheduler, int step, PeUnit unit) {
    Queue *queue = &scheduler->queues[unit];
    int tries = scheduler->stalled_steps > 0 ? queue->count : MOST_TRIES;
    if (scheduler->table->steps[step].issues[unit].task)
        return;
    for (int at = queue->count - 1; at >= 0 && tries > 0; at--) {
        int number = queue->tasks[at];
        if (scheduler->states[number].after >= step || would_take_reserve(scheduler, number))
            continue;
        if (pe_place_task(scheduler->table, step, number)) {
            scheduler->steps_left[unit] -= pe_steps_of(&scheduler->tasks[number]);
            take_from_queue(scheduler, queue, at);
            return;
        }
        tries--;
    }
}

static bool place_store(PeScheduler *scheduler, int step, int number) {
    PeTimetable *table = scheduler->table;
    const PeTask *store = &scheduler->tasks[number];
    const PeTask *input = &scheduler->tasks[store->inputs[0].task];
    PeMemory memory = pe_memory_of(store->place.bank);
    int own_reads = input->opcode == OP_LOAD && input->place.bank == store->place.bank;
    bool is_closed = step > 0 && table->steps[step - 1].writes[memory];
    bool is_due = !scheduler->choices[number].is_deferred || is_closed || scheduler->stalled_steps > 0 ||
                  scheduler->reads_left[store->place.bank] == own_reads;
    int given = table->values[store->inputs[0].task].step, after = scheduler->states[number].after;
    if (given >= after && (is_due || given + PE_LM_WRITE_STEPS <= step) && pe_attach_store(table, given, number))
        return true;
    return is_due && step >= after && pe_place_task(table, step, number);
}

static void place_stores(PeScheduler *scheduler, int step) {
    Queue *queue = &scheduler->queues[STORES];
    for (int at = queue->count - 1; at >= 0; at--)
        if (place_store(scheduler, step, queue->tasks[at])) {
            take_from_queue(scheduler, queue, at);
            at = queue->count;
        }
}

static void start_over(PeScheduler *scheduler, const PeChoices *choices) {
    pe_timetable_clear(scheduler->table, choices);
    scheduler->choices = choices->of_task;
    memcpy(scheduler->steps_left, scheduler->table->program->unit_steps, sizeof scheduler->steps_left);
    scheduler->first_unfinished = scheduler->end_of_window = 1;
    scheduler->stalled_steps = 0;
    memset(scheduler->reads_left, 0, sizeof scheduler->reads_left);
    for (int queue = 0; queue < QUEUE_COUNT; queue++)
        scheduler->queues[queue].count = 0;
    for (int number = 1; number < scheduler->task_count; number++) {
        scheduler->states[number] = (TaskState){.waits = scheduler->tasks[number].wait_count + 1, .after = -1};
        count_reads(scheduler, &scheduler->tasks[number], 1);
    }
}

const PeTimetable *pe_schedule(PeScheduler *scheduler, const PeChoices *choices, int most_steps) {
    PeUnit busier = pe_busier_unit(scheduler->table->program);
    start_over(scheduler, choices);
    move_window(scheduler, choices->window);
    for (int step = 0; scheduler->first_unfinished < scheduler->task_count; step++) {
        fill_unit(scheduler, step, busier);
        fill_unit(scheduler, step, busier == PE_MAU ? PE_ALU : PE_MAU);
        place_stores(scheduler, step);
        if (++scheduler->stalled_steps > LONGEST_STALL || step + scheduler->steps_left[busier] >= most_steps)
            return NULL;
        move_window(scheduler, choices->window);
    }
    return scheduler->table;
}
