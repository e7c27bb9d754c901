/* What the two methods of searching share: the limits, the progress and the final check. */
#ifndef ACCC_FRONTEND_TUNE_SEARCH_SEARCH_H
#define ACCC_FRONTEND_TUNE_SEARCH_SEARCH_H

#include "frontend/tune/measure/ledger.h"

/* A time is the median of this many runs, and a run is stopped at this many times the serial program's. */
enum { FULL_RUN_COUNT = 5, FULL_LIMIT_FACTOR = 5 };

/* What became of the fastest candidate's lead over the file as it is. */
typedef enum Lead { LEAD_HOLDS, LEAD_REFUTED, LEAD_UNCONFIRMED } Lead;

typedef struct Search {
    Arena *arena;
    const Settings *settings;
    const Space *space;
    Ledger *ledger;
    double candidate_limit;
    const char **dropped; /* For each loop, why it is not searched, or NULL. */
    bool is_out_of_time;
    Lead lead;
    double start;
    int new_count; /* Of the candidates that were not in the log. */
} Search;

Search *search_new(Arena *arena, const Settings *settings, Ledger *ledger);

/* Placements give the same text if they differ only in a procedure that a region calls. Where there are too many to
 * compare, this is an upper bound. */
double search_distinct_placements(const Search *search);

/* The limit is the method's own, unless --candidates gives one. */
void search_set_limit(Search *search, double usual_limit);

bool search_is_over(const Search *search);

/* Returns false as ledger_measure does. */
typedef bool Measure(Ledger *ledger, Candidate *candidate);

/* Tries those that have not been tried, for as long as the search is not over. */
void search_try(Search *search, CandidateList candidates, Measure *measure);

/* Gives the best few their full number of runs, so that none wins by luck. */
void search_settle(Search *search);

void search_exhaustively(Search *search);
void search_genetically(Search *search);

#endif
