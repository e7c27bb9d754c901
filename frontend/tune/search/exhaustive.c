/* The method of Tanaka et al.: every placement, with nothing but `kernels`. */
#include "frontend/tune/placements.h"
#include "frontend/tune/search/search.h"

static bool measure_fully(Ledger *ledger, Candidate *candidate) {
    return ledger_measure(ledger, candidate, FULL_RUN_COUNT, NULL, FULL_LIMIT_FACTOR);
}

void search_exhaustively(Search *search) {
    Ledger *ledger = search->ledger;
    search_set_limit(search, search_distinct_placements(search) - ledger->original->is_serial);
    int *choices = choices_new(search->arena, search->space, NULL);
    int width = builder_width(ledger->baseline->runner->builder);
    CandidateList batch = {0};
    for (bool has_more = true; has_more && !search_is_over(search);) {
        for (batch.count = 0; has_more && batch.count < width; has_more = placements_next(search->space, choices))
            LIST_PUSH(search->arena, batch, ledger_get(ledger, choices));
        search_try(search, batch, measure_fully);
    }
}
