/* The candidates that a genetic search starts from, and the changes that it makes. Runs are few, so both follow the
 * loop tree and the profile: flipping genes blindly would mostly give what is known to be slow. */
#ifndef ACCC_FRONTEND_TUNE_SEARCH_MUTATIONS_H
#define ACCC_FRONTEND_TUNE_SEARCH_MUTATIONS_H

#include "frontend/tune/search/search.h"

typedef enum MutationKind {
    MUTATION_WRAP,   /* The loop becomes a region. One that was around it is split. */
    MUTATION_LEAVE,  /* It goes back to the host, with all that is in it. */
    MUTATION_CHOOSE, /* The gene takes the choice. */
} MutationKind;

typedef struct Mutation {
    MutationKind kind;
    const TuneLoop *loop;
    int gene, choice;
    double weight; /* How promising it is. */
} Mutation;

typedef LIST(Mutation) MutationList;

/* The placements that a programmer would try first, the likeliest first. Some may be equal. */
CandidateList first_candidates(const Search *search);

MutationList mutations_list(const Search *search);
void mutation_apply(const Search *search, const Mutation *mutation, int *choices);

#endif
