/* The default search. Its population is the fastest few of all the candidates so far. Given the seed and the times, it
 * always takes the same course, however many processors build for it; that is what lets it resume from the log. */
#include "frontend/tune/placements.h"
#include "frontend/tune/search/mutations.h"
#include "frontend/tune/search/pruning.h"

#include <math.h>
#include <stdlib.h>

enum { POPULATION = 5, BREEDING_ATTEMPTS = 400 };
/* A candidate gets one run, and more only if it seems to be the best. It is stopped at this many times the best. */
enum { LEADER_RUN_COUNT = 3, LIMIT_FACTOR = 3 };

static const double crossover_rate = 0.15, further_mutation_rate = 0.15;
/* A mutation that has been tried gives way to those that have not. */
static const double used_weight = 0.03;

typedef struct Child {
    Candidate *candidate;
    const Candidate *parent;
} Child;

typedef LIST(Child) ChildList;

typedef struct Breeder {
    Search *search;
    uint64_t random;
    int generation_size;
    MutationList mutations;
    CandidateList population; /* Fastest first. */
} Breeder;

/* From 0 up to 1, by a linear congruence of which only the high bits are used. */
static double next_random(Breeder *breeder) {
    breeder->random = breeder->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return ldexp((double)(breeder->random >> 32), -32);
}

static bool measure_frugally(Ledger *ledger, Candidate *candidate) {
    const Candidate *leader = ledger_winner(ledger);
    double lead = ledger_seconds(ledger, leader);
    if (!ledger_measure(ledger, candidate, 1, isfinite(lead) ? leader : NULL, LIMIT_FACTOR))
        return false;
    return ledger_seconds(ledger, candidate) * ledger_margin(ledger) >= lead ||
           ledger_measure(ledger, candidate, LEADER_RUN_COUNT, NULL, FULL_LIMIT_FACTOR);
}

/* The leader most of the time. */
static const Candidate *pick_parent(Breeder *breeder) {
    return breeder->population.items[(int)(pow(next_random(breeder), 6) * breeder->population.count)];
}

static Mutation *pick_mutation(Breeder *breeder) {
    double total = 0;
    LIST_FOR (mutation, breeder->mutations)
        total += mutation.weight;
    double point = next_random(breeder) * total;
    int index = 0;
    while (index + 1 < breeder->mutations.count && (point -= breeder->mutations.items[index].weight) >= 0)
        index++;
    return &breeder->mutations.items[index];
}

static const TuneLoop *outermost_loop(const TuneLoop *loop) {
    return loop->parent ? outermost_loop(loop->parent) : loop;
}

/* The genes of a nest depend on each other, so each nest comes whole from one parent. */
static void cross(Breeder *breeder, int *choices) {
    const Space *space = breeder->search->space;
    const Candidate *mate = breeder->population.items[(int)(next_random(breeder) * breeder->population.count)];
    LIST_FOR (nest, space->loops)
        if (!nest->parent && next_random(breeder) < 0.5)
            LIST_FOR (gene, space->genes)
                if (outermost_loop(gene.loop) == nest)
                    choices[gene_index] = mate->choices[gene_index];
}

static bool adopt(const Breeder *breeder, ChildList *children, const Candidate *parent, const int *choices) {
    Candidate *candidate = ledger_get(breeder->search->ledger, choices);
    LIST_FOR (child, *children)
        if (child.candidate == candidate)
            return false;
    if (candidate_is_tried(candidate))
        return false;
    LIST_PUSH(breeder->search->arena, *children, ((Child){candidate, parent}));
    return true;
}

/* A mutation that changes nothing is not followed by another, or most children would have a needless second one. */
static void breed(Breeder *breeder, Arena *scratch, ChildList *children) {
    const Search *search = breeder->search;
    const Candidate *parent = pick_parent(breeder);
    int *choices = choices_new(scratch, search->space, parent->choices);
    if (next_random(breeder) < crossover_rate) {
        cross(breeder, choices);
        adopt(breeder, children, parent, choices);
        return;
    }
    Mutation *mutation = pick_mutation(breeder);
    mutation_apply(search, mutation, choices);
    const Candidate *mutant = ledger_get(search->ledger, choices);
    if (mutant == parent)
        return;
    if (!candidate_is_tried(mutant))
        while (next_random(breeder) < further_mutation_rate)
            mutation_apply(search, pick_mutation(breeder), choices);
    adopt(breeder, children, parent, choices);
    mutation->weight *= used_weight;
}

/* The times of separate loops add up, so the changes that each helped are tried together. */
static void combine_gains(const Breeder *breeder, Arena *scratch, ChildList elders, ChildList *children) {
    const Search *search = breeder->search;
    const Ledger *ledger = search->ledger;
    const Candidate *leader = breeder->population.items[0];
    int *choices = choices_new(scratch, search->space, leader->choices);
    LIST_FOR (elder, elders) {
        if (ledger_seconds(ledger, elder.candidate) * ledger_margin(ledger) >= ledger_seconds(ledger, elder.parent))
            continue;
        for (int gene = 0; gene < search->space->genes.count; gene++)
            if (leader->choices[gene] == elder.parent->choices[gene] &&
                elder.candidate->choices[gene] != elder.parent->choices[gene])
                choices[gene] = elder.candidate->choices[gene];
    }
    adopt(breeder, children, leader, choices);
}

static void select_population(Breeder *breeder) {
    const Search *search = breeder->search;
    Candidate *winner = ledger_winner(search->ledger);
    CandidateList ranking = ledger_ranking(search->arena, search->ledger);
    breeder->population.count = 0;
    LIST_PUSH(search->arena, breeder->population, winner);
    LIST_FOR (candidate, ranking)
        if (candidate != winner && breeder->population.count < POPULATION)
            LIST_PUSH(search->arena, breeder->population, candidate);
}

/* Empty if nothing new can be found. */
static ChildList next_generation(Breeder *breeder, ChildList elders) {
    Arena scratch = {0};
    ChildList children = {0};
    select_population(breeder);
    combine_gains(breeder, &scratch, elders, &children);
    for (int i = 0; i < BREEDING_ATTEMPTS && breeder->mutations.count > 0 && children.count < breeder->generation_size;
         i++)
        breed(breeder, &scratch, &children);
    arena_free(&scratch);
    return children;
}

static void try_children(Search *search, ChildList children) {
    CandidateList candidates = {0};
    LIST_FOR (child, children)
        LIST_PUSH(search->arena, candidates, child.candidate);
    search_try(search, candidates, measure_frugally);
}

/* Where placements are many, the search is to cost a fifth of trying them all, its serial runs and profile included.
 * Where they are few, its work is in the clauses. */
static double usual_limit(const Search *search) {
    enum { MANY_PLACEMENTS = 100, PART = 5, BASELINE_RUNS = 3, LEAST = 6, MOST = 120, FOR_CLAUSES = 40 };
    if (strtod(placements_count_writable(search->arena, search->space), NULL) < MANY_PLACEMENTS)
        return FOR_CLAUSES;
    return fmax(LEAST, fmin(floor(search_distinct_placements(search) / PART) - BASELINE_RUNS, MOST));
}

/* A generation is built side by side, but a short search must be able to learn from several. */
static int generation_size(double candidate_limit) {
    enum { LEAST = 4, MOST = 8, GENERATIONS = 5 };
    return (int)fmax(LEAST, fmin(candidate_limit / GENERATIONS, MOST));
}

/* How many candidates may pass with no gain. */
static int patience(const Breeder *breeder) {
    enum { LEAST = 16, MOST = 32, MUTATIONS_FOR_ONE_MORE = 10 };
    return (int)fmin(LEAST + (double)breeder->mutations.count / MUTATIONS_FOR_ONE_MORE, MOST);
}

void search_genetically(Search *search) {
    const Ledger *ledger = search->ledger;
    prune_loops(search);
    double limit = usual_limit(search);
    search_set_limit(search, limit);
    search_try(search, first_candidates(search), measure_frugally);
    Breeder breeder = {.search = search,
                       .random = hash_bytes(HASH_SEED, &search->settings->seed, sizeof search->settings->seed),
                       .generation_size = generation_size(limit),
                       .mutations = mutations_list(search)};
    ChildList children = {0};
    for (int idle = 0; idle < patience(&breeder) && !search_is_over(search);) {
        double before = ledger_seconds(ledger, ledger_winner(ledger));
        children = next_generation(&breeder, children);
        try_children(search, children);
        bool has_gained = ledger_seconds(ledger, ledger_winner(ledger)) * ledger_margin(ledger) < before;
        idle = has_gained ? 0 : idle + breeder.generation_size;
    }
}
