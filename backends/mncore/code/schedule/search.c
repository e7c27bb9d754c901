#include "backends/mncore/code/schedule/search.h"

#include "backends/mncore/code/schedule/scheduler.h"

#include <math.h>
#include <string.h>

enum {
    WIDEST_WINDOW = 512,
    ROUNDS_PER_TASK = 24,
    MOST_WORK = 300000, /* Rounds times tasks, which bounds the time. */
    NEIGHBOURHOOD = 6,  /* The steps around an idle one in which a change is made. */
};

static const double first_temperature = 0.4;

typedef struct Candidate {
    PeChoice *choices;
    int window;
    double cost;
} Candidate;

typedef struct Search {
    const PeProgram *program;
    PeScheduler *scheduler;
    Candidate best, current, trial;
    PeUnit busier;
    uint64_t random;
    /* Of the current candidate. */
    int *task_steps;
    int *idle_steps, idle_count;
} Search;

static void copy_candidate(const Search *search, Candidate *to, const Candidate *from) {
    memcpy(to->choices, from->choices, (size_t)search->program->tasks.count * sizeof *to->choices);
    to->window = from->window;
    to->cost = from->cost;
}

static const PeTimetable *evaluate(Search *search, Candidate *candidate) {
    const PeTimetable *table = pe_schedule(search->scheduler, candidate->choices, candidate->window);
    candidate->cost = table ? pe_period(table) : INFINITY;
    if (candidate->cost < search->best.cost)
        copy_candidate(search, &search->best, candidate);
    return table;
}

/* The task with the longest chain of work after it goes first; or else the one that comes first in the program. */
static void choose_greedily(const PeProgram *program, PeChoice *choices, bool by_chains, bool defers_stores) {
    for (int number = program->tasks.count - 1; number > 0; number--) {
        const PeTask *task = &program->tasks.items[number];
        int chain = 0;
        LIST_FOR (follower, task->followers)
            if (choices[follower].priority > chain)
                chain = choices[follower].priority;
        choices[number] = (PeChoice){.priority = by_chains ? chain + pe_steps_of(task) : -number,
                                     .home = PE_ANY_HOME,
                                     .is_deferred = defers_stores};
    }
}

/* A narrow window keeps fewer values alive. */
static void search_greedily(Search *search) {
    for (int window = WIDEST_WINDOW; window > 0 && isinf(search->best.cost); window /= 8)
        for (int variant = 0; variant < 4; variant++) {
            choose_greedily(search->program, search->trial.choices, variant & 1, variant & 2);
            search->trial.window = window;
            evaluate(search, &search->trial);
        }
}

static int random_below(Search *search, int bound) {
    search->random = search->random * 6364136223846793005 + 1442695040888963407;
    return (int)((search->random >> 33) % (uint64_t)bound);
}

static void accept(Search *search, const Candidate *candidate, const PeTimetable *table) {
    copy_candidate(search, &search->current, candidate);
    for (int number = 1; number < search->program->tasks.count; number++)
        search->task_steps[number] = table->values[number].step;
    search->idle_count = 0;
    for (int step = 0; step < candidate->cost && search->idle_count < search->program->tasks.count; step++)
        if (!table->steps[step].issues[search->busier].task)
            search->idle_steps[search->idle_count++] = step;
}

/* An instruction near that step, or any if there is none. */
static int task_near(Search *search, int step) {
    int chosen = 0, seen = 0;
    for (int number = 1; number < search->program->tasks.count; number++) {
        int distance = search->task_steps[number] - step;
        if (distance >= -NEIGHBOURHOOD && distance <= NEIGHBOURHOOD &&
            pe_steps_of(&search->program->tasks.items[number]) && random_below(search, ++seen) == 0)
            chosen = number;
    }
    return chosen ? chosen : 1 + random_below(search, search->program->tasks.count - 1);
}

/* A task can only go earlier if those that give its inputs do. */
static void hurry(Search *search, int number, int priority, int depth) {
    PeChoice *choice = &search->trial.choices[number];
    if (!number || choice->priority >= priority || depth == 0)
        return;
    choice->priority = priority;
    for (int which = 0; which < PE_INPUT_COUNT; which++)
        hurry(search, search->program->tasks.items[number].inputs[which].task, priority + 1, depth - 1);
}

static void change_a_choice(Search *search) {
    bool aims_at_idle = search->idle_count && random_below(search, 4);
    int step = aims_at_idle ? search->idle_steps[random_below(search, search->idle_count)]
                            : random_below(search, (int)search->current.cost);
    int number = task_near(search, step);
    const PeTask *task = &search->program->tasks.items[number];
    PeChoice *choices = search->trial.choices;
    int rival = choices[task_near(search, search->task_steps[number])].priority;
    switch (random_below(search, 4)) {
    case 0:
        hurry(search, number, rival + 1, 1 + random_below(search, NEIGHBOURHOOD));
        break;
    case 1:
        choices[number].priority = rival - 1;
        break;
    default:
        if (task->opcode == OP_STORE) {
            choices[number].is_deferred = !choices[number].is_deferred;
        } else {
            int input = task->inputs[random_below(search, PE_MAX_INPUTS)].task;
            static const int homes[] = {PE_GRF0, PE_GRF0, PE_GRF1, PE_GRF1, PE_T, PE_LM0, PE_LM1, PE_ANY_HOME};
            choices[input ? input : number].home = homes[random_below(search, COUNT_OF(homes))];
        }
    }
}

static bool takes_step_back(Search *search, double loss, double temperature) {
    enum { SCALE = 1 << 20 };
    return random_below(search, SCALE) < SCALE * exp(-loss / temperature);
}

static void anneal(Search *search) {
    int task_count = search->program->tasks.count, least = search->program->unit_steps[search->busier];
    int rounds =
        MOST_WORK / task_count < ROUNDS_PER_TASK * task_count ? MOST_WORK / task_count : ROUNDS_PER_TASK * task_count;
    accept(search, &search->best, evaluate(search, &search->best));
    for (int round = 0; round < rounds && search->best.cost > least; round++) {
        copy_candidate(search, &search->trial, &search->current);
        change_a_choice(search);
        const PeTimetable *table = evaluate(search, &search->trial);
        double loss = search->trial.cost - search->current.cost;
        if (table && (loss <= 0 || takes_step_back(search, loss, first_temperature * (rounds - round) / rounds)))
            accept(search, &search->trial, table);
    }
}

static Candidate candidate_new(Arena *arena, const PeProgram *program) {
    return (Candidate){arena_alloc(arena, (size_t)program->tasks.count * sizeof(PeChoice)), 0, INFINITY};
}

const PeTimetable *pe_search_schedule(Arena *arena, const PeProgram *program, bool anneals) {
    Search search = {.program = program,
                     .scheduler = pe_scheduler_new(arena, program),
                     .best = candidate_new(arena, program),
                     .current = candidate_new(arena, program),
                     .trial = candidate_new(arena, program),
                     .busier = program->unit_steps[PE_MAU] >= program->unit_steps[PE_ALU] ? PE_MAU : PE_ALU,
                     .task_steps = arena_alloc(arena, (size_t)program->tasks.count * sizeof(int)),
                     .idle_steps = arena_alloc(arena, (size_t)program->tasks.count * sizeof(int))};
    search_greedily(&search);
    if (isinf(search.best.cost))
        return NULL;
    if (anneals)
        anneal(&search);
    return evaluate(&search, &search.best);
}
