#include "backends/mncore/code/schedule/search.h"

#include "backends/mncore/code/schedule/scheduler.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDEST_WINDOW = 512,
    ROUNDS_PER_TASK = 12,
    MOST_WORK = 100000, /* Rounds times tasks, which bounds the time. */
    NEIGHBOURHOOD = 4,  /* The steps on either side of an idle one in which a change is made. */
    DEPTH_BITS = 7,     /* Of how far back a change of priority reaches. */
};

static const double first_temperature = 0.4; /* In steps. */

typedef struct Candidate {
    PeChoices choices;
    int steps;
} Candidate;

typedef struct Search {
    const PeProgram *program;
    PeScheduler *scheduler;
    Candidate best, current, trial;
    uint64_t random;
    /* Of the current candidate. */
    int *task_steps;
    int *idle_steps, idle_count;
} Search;

static void copy_candidate(const Search *search, Candidate *to, const Candidate *from) {
    PeChoice *own = to->choices.of_task;
    *to = *from;
    to->choices.of_task = memcpy(own, from->choices.of_task, (size_t)search->program->tasks.count * sizeof *own);
}

/* Returns NULL unless it takes at most so many steps. */
static const PeTimetable *evaluate(Search *search, Candidate *candidate, int most_steps) {
    const PeTimetable *table = pe_schedule(search->scheduler, &candidate->choices, most_steps);
    if (!table)
        return NULL;
    candidate->steps = pe_period(table);
    if (candidate->steps < search->best.steps)
        copy_candidate(search, &search->best, candidate);
    return candidate->steps <= most_steps ? table : NULL;
}

/* A greedy schedule follows any set of these. */
enum {
    LONGEST_CHAIN_FIRST = 1, /* Otherwise tasks go in the program's order. */
    DEFERS_STORES = 2,
    MOVES_LOADS = 4, /* To the two halves of the GRF in turn. */
    ALL_HABITS = 7,
};

static void choose_greedily(const PeProgram *program, PeChoice *choices, unsigned habits) {
    int loads = 0;
    for (int number = program->tasks.count - 1; number > 0; number--) {
        const PeTask *task = &program->tasks.items[number];
        int chain = 0;
        LIST_FOR (follower, task->followers)
            if (choices[follower].priority > chain)
                chain = choices[follower].priority;
        bool is_moved = habits & MOVES_LOADS && task->opcode == OP_LOAD;
        choices[number] = (PeChoice){.priority = habits & LONGEST_CHAIN_FIRST ? chain + pe_steps_of(task) : -number,
                                     .home = is_moved ? PE_GRF0 + loads++ % 2 : PE_ANY_HOME,
                                     .is_deferred = habits & DEFERS_STORES};
    }
}

/* A narrow window keeps fewer values alive. */
static void search_greedily(Search *search) {
    PeChoices *choices = &search->trial.choices;
    for (choices->window = WIDEST_WINDOW; choices->window && search->best.steps == INT_MAX; choices->window /= 8)
        for (unsigned habits = 0; habits <= ALL_HABITS; habits++) {
            choose_greedily(search->program, choices->of_task, habits);
            evaluate(search, &search->trial, search->best.steps);
        }
}

static int random_below(Search *search, int bound) {
    search->random = search->random * 6364136223846793005 + 1442695040888963407;
    return (int)((search->random >> 33) % (uint64_t)bound);
}

static void make_current(Search *search, const Candidate *candidate, const PeTimetable *table) {
    const PeProgram *program = search->program;
    copy_candidate(search, &search->current, candidate);
    for (int number = 1; number < program->tasks.count; number++)
        search->task_steps[number] = table->values[number].step;
    search->idle_count = 0;
    for (int step = 0; step < candidate->steps && search->idle_count < program->tasks.count; step++) {
        const PeIssue *issue = &table->steps[step].issues[pe_busier_unit(program)];
        if (!issue->task || issue->role == PE_MOVE)
            search->idle_steps[search->idle_count++] = step;
    }
}

/* An instruction near that step, in this repetition or a neighbouring one; or 0. */
static int task_near(Search *search, int step) {
    int chosen = 0, seen = 0;
    for (int number = 1; number < search->program->tasks.count; number++) {
        int distance = abs(search->task_steps[number] - step);
        if ((distance <= NEIGHBOURHOOD || search->current.steps - distance <= NEIGHBOURHOOD) &&
            pe_steps_of(&search->program->tasks.items[number]) && random_below(search, ++seen) == 0)
            chosen = number;
    }
    return chosen;
}

/* A task can only go earlier if those that give its inputs do. */
static void hurry(Search *search, int number, int priority, int depth) {
    PeChoice *choice = &search->trial.choices.of_task[number];
    if (!number || choice->priority >= priority || depth == 0)
        return;
    choice->priority = priority;
    for (int which = 0; which < PE_INPUT_COUNT; which++)
        hurry(search, search->program->tasks.items[number].inputs[which].task, priority, depth - 1);
}

static void change_priority(Search *search, int number) {
    PeChoice *choices = search->trial.choices.of_task;
    int rival = choices[task_near(search, search->task_steps[number])].priority;
    if (random_below(search, 2))
        hurry(search, number, rival + 1, 1 << random_below(search, DEPTH_BITS));
    else
        choices[number].priority = rival - 1;
}

/* Of one of the task's inputs, or of its result. */
static void change_home(Search *search, int number) {
    static const int homes[] = {PE_GRF0, PE_GRF0, PE_GRF1, PE_GRF1, PE_T, PE_LM0, PE_LM1, PE_ANY_HOME};
    int input = search->program->tasks.items[number].inputs[random_below(search, PE_MAX_INPUTS)].task;
    bool has_home = input && search->program->tasks.items[input].opcode != OP_INVARIANT;
    search->trial.choices.of_task[has_home ? input : number].home = homes[random_below(search, COUNT_OF(homes))];
}

/* Mostly near a step that the busier unit loses. */
static void change_a_choice(Search *search) {
    PeChoices *choices = &search->trial.choices;
    bool aims_at_idle = search->idle_count && random_below(search, 8);
    int number = task_near(search, aims_at_idle ? search->idle_steps[random_below(search, search->idle_count)]
                                                : random_below(search, search->current.steps));
    int kind = random_below(search, 16);
    if (kind == 0) {
        int bank = random_below(search, MN_BANK_COUNT);
        choices->first_reads[bank] = choices->first_reads[bank] ? 0 : 1 + random_below(search, PE_LM_WRITE_STEPS);
    } else if (kind < 7) {
        change_priority(search, number);
    } else if (search->program->tasks.items[number].opcode == OP_STORE) {
        choices->of_task[number].is_deferred = !choices->of_task[number].is_deferred;
    } else {
        change_home(search, number);
    }
}

/* Metropolis's rule. The loss is drawn before the trial, which can then stop as soon as it is sure to exceed it. */
static int bearable_loss(Search *search, double temperature) {
    enum { SCALE = 1 << 20 };
    return (int)(-temperature * log((1.0 + random_below(search, SCALE)) / SCALE));
}

static void anneal(Search *search) {
    const PeProgram *program = search->program;
    int rounds = ROUNDS_PER_TASK * program->tasks.count, least = program->unit_steps[pe_busier_unit(program)];
    if (rounds > MOST_WORK / program->tasks.count)
        rounds = MOST_WORK / program->tasks.count;
    make_current(search, &search->best, evaluate(search, &search->best, INT_MAX));
    for (int round = 0; round < rounds && search->best.steps > least; round++) {
        copy_candidate(search, &search->trial, &search->current);
        change_a_choice(search);
        int loss = bearable_loss(search, first_temperature * (rounds - round) / rounds);
        const PeTimetable *table = evaluate(search, &search->trial, search->current.steps + loss);
        if (table)
            make_current(search, &search->trial, table);
    }
}

static Candidate candidate_new(Arena *arena, const PeProgram *program) {
    return (Candidate){{.of_task = arena_alloc(arena, (size_t)program->tasks.count * sizeof(PeChoice))}, INT_MAX};
}

const PeTimetable *pe_search_schedule(Arena *arena, const PeProgram *program, bool anneals) {
    Search *search = ARENA_NEW(arena, Search);
    *search = (Search){.program = program,
                       .scheduler = pe_scheduler_new(arena, program),
                       .best = candidate_new(arena, program),
                       .current = candidate_new(arena, program),
                       .trial = candidate_new(arena, program),
                       .task_steps = arena_alloc(arena, (size_t)program->tasks.count * sizeof(int)),
                       .idle_steps = arena_alloc(arena, (size_t)program->tasks.count * sizeof(int))};
    search_greedily(search);
    if (search->best.steps == INT_MAX)
        return NULL;
    if (anneals)
        anneal(search);
    return evaluate(search, &search->best, INT_MAX);
}
