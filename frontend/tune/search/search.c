#include "frontend/tune/search/search.h"

#include "frontend/tune/command/messages.h"
#include "frontend/tune/placements.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FINALISTS = 3 };

/* A lead smaller than this may be noise. */
static const double close_factor = 1.25;

Search *search_new(Arena *arena, const Settings *settings, Ledger *ledger) {
    Search *search = ARENA_NEW(arena, Search);
    *search = (Search){.arena = arena,
                       .settings = settings,
                       .space = ledger->space,
                       .ledger = ledger,
                       .dropped = arena_alloc(arena, (size_t)ledger->space->loops.count * sizeof *search->dropped),
                       .start = clock_now()};
    return search;
}

double search_distinct_placements(const Search *search) {
    enum { MOST_COMPARED = 1000 };
    double writable = strtod(placements_count_writable(search->arena, search->space), NULL);
    if (writable > MOST_COMPARED)
        return writable;
    Map seen = {0};
    int *choices = choices_new(search->arena, search->space, NULL);
    do {
        Candidate *candidate = ledger_get(search->ledger, choices);
        map_put(search->arena, &seen, candidate, candidate);
    } while (placements_next(search->space, choices));
    return (double)seen.count;
}

void search_set_limit(Search *search, double usual_limit) {
    search->candidate_limit = search->settings->candidate_limit >= 0 ? search->settings->candidate_limit : usual_limit;
}

bool search_is_over(const Search *search) {
    return search->is_out_of_time || search->ledger->tried.count >= search->candidate_limit;
}

static double seconds_left(const Search *search) {
    return search->ledger->baseline->runner->deadline - clock_now();
}

/* What search_settle is likely to need. */
static double reserved_seconds(const Search *search) {
    const Candidate *winner = ledger_winner(search->ledger);
    if (winner->runs.count == 0 || search->ledger->is_modelled || search->settings->is_exhaustive)
        return 0;
    double needed = FINALISTS * (FULL_RUN_COUNT - 1) * runs_median(&winner->runs)->wall_seconds;
    return fmin(needed, search->settings->budget / 5);
}

static const char *duration_text(Arena *arena, double seconds) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"years", 365 * 86400.0}, {"days", 86400}, {"hours", 3600}, {"min", 60}};
    for (int i = 0; i < COUNT_OF(units); i++)
        if (seconds >= 2 * units[i].seconds)
            return arena_format(arena, "%.3g %s", round(seconds / units[i].seconds), units[i].name);
    return arena_format(arena, "%.0f s", seconds);
}

static void show_progress(const Search *search, const Candidate *candidate) {
    Arena arena = {0};
    const Ledger *ledger = search->ledger;
    const Run *failure = candidate_failure(candidate);
    const char *result = failure ? arena_format(&arena, "%s (%.*s)", outcome_words[failure->outcome],
                                                (int)strcspn(failure->text, "\n"), failure->text)
                                 : arena_format(&arena, "%.4g s", ledger_seconds(ledger, candidate));
    double best = fmin(ledger_serial_seconds(ledger), ledger_seconds(ledger, ledger_winner(ledger)));
    double pace = (clock_now() - search->start) / search->new_count;
    double left = fmin(pace * (search->candidate_limit - ledger->tried.count), fmax(seconds_left(search), 0));
    tell("[%d/%.15g] %s; best %.4g s; about %s remaining", ledger->tried.count, search->candidate_limit, result, best,
         duration_text(&arena, left));
    arena_free(&arena);
}

/* Those from `first` on that are untried, and within the limit. */
static CandidateList upcoming(Arena *arena, const Search *search, CandidateList candidates, int first) {
    CandidateList list = {0};
    for (int i = first; i < candidates.count && search->ledger->tried.count + list.count < search->candidate_limit; i++)
        if (!candidate_is_tried(candidates.items[i]))
            LIST_PUSH(arena, list, candidates.items[i]);
    return list;
}

static void try_one(Search *search, Candidate *candidate, Measure *measure) {
    int earlier_count = search->ledger->new_run_count;
    search->is_out_of_time = !measure(search->ledger, candidate);
    if (search->ledger->new_run_count == earlier_count)
        return;
    search->new_count++;
    show_progress(search, candidate);
    search->is_out_of_time |= seconds_left(search) <= reserved_seconds(search);
}

void search_try(Search *search, CandidateList candidates, Measure *measure) {
    int width = builder_width(search->ledger->baseline->runner->builder), started = 0;
    LIST_FOR (candidate, candidates) {
        if (search_is_over(search) || candidate_is_tried(candidate))
            continue;
        if (started++ % width == 0) {
            CandidateList next = upcoming(search->arena, search, candidates, candidate_index);
            next.count = next.count < width ? next.count : width;
            ledger_prepare(search->ledger, next);
        }
        try_one(search, candidate, measure);
    }
}

/* The winner, or else one of the fastest that are close to it. */
static Candidate *unsettled_finalist(const Search *search) {
    Candidate *winner = ledger_winner(search->ledger);
    if (winner->runs.count > 0 && winner->runs.count < FULL_RUN_COUNT && !candidate_failure(winner))
        return winner;
    CandidateList ranking = ledger_ranking(search->arena, search->ledger);
    double bound = close_factor * ledger_seconds(search->ledger, winner);
    LIST_FOR (candidate, ranking)
        if (candidate_index < FINALISTS && !candidate->is_serial && candidate->runs.count < FULL_RUN_COUNT &&
            ledger_seconds(search->ledger, candidate) <= bound)
            return candidate;
    return NULL;
}

void search_settle(Search *search) {
    Ledger *ledger = search->ledger;
    if (ledger->is_modelled)
        return;
    /* As the lucky fall back, others move up. */
    Candidate *candidate;
    for (int i = 0; i < 2 * FINALISTS && (candidate = unsettled_finalist(search)); i++)
        if (!ledger_measure(ledger, candidate, FULL_RUN_COUNT, NULL, FULL_LIMIT_FACTOR))
            return;
    const Candidate *winner = ledger_winner(ledger);
    if (!winner->is_serial && ledger_seconds(ledger, winner) * close_factor > ledger_serial_seconds(ledger))
        baseline_measure(ledger->baseline, FULL_RUN_COUNT);
}
