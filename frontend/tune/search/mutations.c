#include "frontend/tune/search/mutations.h"

#include "frontend/tune/placements.h"
#include "frontend/tune/search/pruning.h"

/* A loop with this share of the time is a main one. Clauses matter down to the second. */
static const double main_share = 0.05, clause_share = 0.005;

typedef struct Style {
    bool wraps_sequential; /* A region may be around a loop that only contains parallel ones. */
    bool keeps_data;       /* Regions are joined, and their data stays on the device. */
    double least_share;
} Style;

static void choose(const Search *search, int *choices, const TuneLoop *loop, GeneKind kind, int choice) {
    int gene = gene_of(search->space, loop, kind);
    if (gene >= 0)
        choices[gene] = choice;
}

static void wrap_outermost(const Search *search, int *choices, const TuneLoop *loop, Style style) {
    if (loop_share(search, loop) < style.least_share)
        return;
    if (loop_is_searched(search, loop) && (loop->is_parallel || style.wraps_sequential)) {
        choose(search, choices, loop, GENE_REGION, 1);
        choose(search, choices, loop, GENE_JOIN, style.keeps_data);
        return;
    }
    choose(search, choices, loop, GENE_DATA, style.keeps_data);
    LIST_FOR (child, loop->children)
        wrap_outermost(search, choices, child, style);
}

CandidateList first_candidates(const Search *search) {
    const Style styles[] = {
        {.keeps_data = true},
        {.keeps_data = true, .least_share = main_share},
        {.wraps_sequential = true, .keeps_data = true},
        {.wraps_sequential = true, .least_share = main_share},
        {.wraps_sequential = true},
    };
    CandidateList candidates = {0};
    LIST_PUSH(search->arena, candidates, search->ledger->original);
    for (int i = 0; i < COUNT_OF(styles); i++) {
        int *choices = choices_new(search->arena, search->space, NULL);
        LIST_FOR (loop, search->space->loops)
            if (!loop->parent)
                wrap_outermost(search, choices, loop, styles[i]);
        LIST_PUSH(search->arena, candidates, ledger_get(search->ledger, choices));
    }
    return candidates;
}

/* A costly loop is likely to gain from a region and a cheap one to lose, and one inside a parallel loop seldom beats
 * that. */
static void add_placement_mutations(const Search *search, const TuneLoop *loop, MutationList *list) {
    double share = loop_share(search, loop), scale = loop_is_in_parallel_one(loop) ? 0.03 : 1;
    LIST_PUSH(search->arena, *list, ((Mutation){MUTATION_WRAP, loop, .weight = scale * (4 + 12 * share)}));
    LIST_PUSH(search->arena, *list, ((Mutation){MUTATION_LEAVE, loop, .weight = scale * (8 - 7 * share)}));
}

/* For all its choices together. */
static double gene_weight(const Search *search, Gene gene) {
    double share = loop_share(search, gene.loop);
    if (gene.kind == GENE_CLAUSE)
        return share >= clause_share ? 3 * share : 0;
    return gene.kind == GENE_DATA ? 2 + 6 * share : gene.kind == GENE_JOIN ? 1 : 0;
}

MutationList mutations_list(const Search *search) {
    MutationList list = {0};
    LIST_FOR (loop, search->space->loops)
        if (loop_is_searched(search, loop))
            add_placement_mutations(search, loop, &list);
    LIST_FOR (gene, search->space->genes) {
        double weight = gene_weight(search, gene) / gene.choice_count;
        for (int choice = 0; weight > 0 && choice < gene.choice_count; choice++)
            LIST_PUSH(search->arena, list, ((Mutation){MUTATION_CHOOSE, gene.loop, gene_index, choice, weight}));
    }
    return list;
}

/* Takes away the regions around `loop`. The loops beside it stay on the device, and so does their data. */
static void split_regions_around(const Search *search, int *choices, const TuneLoop *loop) {
    const TuneLoop *parent = loop->parent;
    if (!choices_offload(search->space, choices, parent))
        return;
    split_regions_around(search, choices, parent);
    choose(search, choices, parent, GENE_REGION, 0);
    choose(search, choices, parent, GENE_DATA, 1);
    LIST_FOR (child, parent->children)
        wrap_outermost(search, choices, child, (Style){.wraps_sequential = true, .keeps_data = true});
}

static void clear_regions(const Search *search, int *choices, const TuneLoop *loop) {
    choose(search, choices, loop, GENE_REGION, 0);
    LIST_FOR (child, loop->children)
        clear_regions(search, choices, child);
}

void mutation_apply(const Search *search, const Mutation *mutation, int *choices) {
    if (mutation->kind == MUTATION_CHOOSE) {
        choices[mutation->gene] = mutation->choice;
        return;
    }
    split_regions_around(search, choices, mutation->loop);
    clear_regions(search, choices, mutation->loop);
    choose(search, choices, mutation->loop, GENE_REGION, mutation->kind == MUTATION_WRAP);
}
