#include "frontend/tune/search/confirmation.h"

#include <math.h>

/* Of two programs that are equally fast, one passes less than once in 50 times. */
enum { PAIRS_TO_WIN = 8, PAIRS_TO_LOSE = 2 };
/* A busy moment of the machine can delay several runs in a row by this much. */
static const double delay_seconds = 0.01;

static bool is_plainly_faster(const Ledger *ledger, const Candidate *winner) {
    double slowest = 0, rival = INFINITY;
    LIST_FOR (run, winner->runs)
        slowest = fmax(slowest, run.seconds);
    LIST_FOR (run, *ledger_runs(ledger, ledger->original))
        rival = fmin(rival, run.seconds);
    return slowest * ledger_margin(ledger) + delay_seconds < rival;
}

/* The time is infinite if the run fails. Returns false as ledger_measure does. */
static bool run_again(Ledger *ledger, Candidate *candidate, double *seconds) {
    const RunList *runs = ledger_runs(ledger, candidate);
    if (candidate->is_serial ? !baseline_measure(ledger->baseline, runs->count + 1)
                             : !ledger_measure(ledger, candidate, runs->count + 1, NULL, FULL_LIMIT_FACTOR))
        return false;
    *seconds = candidate_failure(candidate) ? (double)INFINITY : runs->items[runs->count - 1].seconds;
    return true;
}

/* They take turns at going first, which also halves the builds under --build. */
static Lead run_pairs(Ledger *ledger, Candidate *winner) {
    Candidate *pair[] = {winner, ledger->original};
    int won = 0, lost = 0;
    while (won < PAIRS_TO_WIN && lost < PAIRS_TO_LOSE) {
        int first = (won + lost) % 2;
        double seconds[2];
        if (!run_again(ledger, pair[first], &seconds[first]) || !run_again(ledger, pair[!first], &seconds[!first]))
            return LEAD_UNCONFIRMED;
        ++*(seconds[0] * ledger_margin(ledger) < seconds[1] ? &won : &lost);
    }
    return won == PAIRS_TO_WIN ? LEAD_HOLDS : LEAD_REFUTED;
}

void confirm_winner(Search *search) {
    Ledger *ledger = search->ledger;
    Candidate *winner = ledger_winner(ledger), *original = ledger->original;
    if (ledger->is_modelled || winner == original || !isfinite(ledger_seconds(ledger, original)) ||
        is_plainly_faster(ledger, winner))
        return;
    search->lead = run_pairs(ledger, winner);
    search->is_out_of_time |= search->lead == LEAD_UNCONFIRMED;
    if (ledger_seconds(ledger, winner) * ledger_margin(ledger) >= ledger_seconds(ledger, original))
        search->lead = LEAD_REFUTED;
    ledger->settled_winner = search->lead == LEAD_REFUTED ? original : winner;
}
