#include "frontend/tune/report/findings.h"

#include "frontend/tune/command/messages.h"
#include "frontend/tune/placements.h"

#include <math.h>

static bool beats_serial(const Ledger *ledger, const Candidate *candidate) {
    return ledger_speed_up(ledger, candidate) > ledger_margin(ledger);
}

static const char *headline(const Search *search, const Candidate *winner) {
    const Ledger *ledger = search->ledger;
    const char *serial = arena_format(search->arena, "%.4g s%s", ledger_serial_seconds(ledger),
                                      ledger->is_modelled ? " of CPU time" : "");
    if (ledger->tried.count == 0 && (search->is_out_of_time || search->candidate_limit == 0))
        return arena_format(search->arena, "no candidate was tried; the serial program takes %s", serial);
    if (!beats_serial(ledger, winner))
        return arena_format(search->arena, "nothing beats the serial program, which takes %s", serial);
    return arena_format(search->arena, "the best takes %.4g s, and is %.3g times as fast as the serial program (%s)",
                        ledger_seconds(ledger, winner), ledger_speed_up(ledger, winner), serial);
}

static const char *comparison_with_original(const Search *search, const Candidate *winner) {
    const Ledger *ledger = search->ledger;
    const Run *failure = candidate_failure(ledger->original);
    if (failure)
        return arena_format(search->arena, "with its own directives the program %s", outcome_words[failure->outcome]);
    double seconds = ledger_seconds(ledger, ledger->original);
    if (winner == ledger->original)
        return arena_format(search->arena, "no change improves on the program's own directives (%.4g s)", seconds);
    return arena_format(search->arena, "the program's own directives take %.4g s, and the tuned ones %.4g s", seconds,
                        ledger_seconds(ledger, winner));
}

static const char *method_of_timing(const Search *search, const Candidate *winner) {
    const Run *run = runs_median(&winner->runs);
    if (run->is_modelled)
        return arena_format(search->arena,
                            "that is %.4g s of modelled time on %s, and the host's CPU time for the rest", run->seconds,
                            run->device);
    return arena_format(search->arena, "that is the median of %d run%s%s%s", winner->runs.count,
                        plural(winner->runs.count), *run->device ? " on " : "", run->device);
}

static bool has_used_device(const Ledger *ledger) {
    LIST_FOR (candidate, ledger->tried)
        if (*candidate->runs.items[0].device)
            return true;
    return false;
}

static void count_failures(const Ledger *ledger, int counts[OUTCOME_COUNT]) {
    LIST_FOR (candidate, ledger->tried)
        counts[candidate_failure(candidate) ? candidate_failure(candidate)->outcome : OUTCOME_GOOD]++;
}

static const char *effort(const Search *search, const int counts[OUTCOME_COUNT]) {
    const Ledger *ledger = search->ledger;
    int run_count = ledger->run_count + ledger->baseline->runs.count + (ledger->baseline->costs != NULL);
    Buffer text = buffer_new(search->arena);
    buffer_printf(&text, "%d candidate%s in %d runs", ledger->tried.count, plural(ledger->tried.count), run_count);
    for (int outcome = OUTCOME_GOOD + 1; outcome < OUTCOME_COUNT; outcome++)
        if (counts[outcome] > 0)
            buffer_printf(&text, "; %d %s", counts[outcome], outcome_words[outcome]);
    return text.bytes;
}

StringList findings_on_search(const Search *search) {
    const Ledger *ledger = search->ledger;
    const Candidate *winner = ledger_winner(ledger);
    int counts[OUTCOME_COUNT] = {0};
    count_failures(ledger, counts);
    StringList lines = {0};
    LIST_PUSH(search->arena, lines, headline(search, winner));
    if (!winner->is_serial && beats_serial(ledger, winner))
        LIST_PUSH(search->arena, lines, method_of_timing(search, winner));
    if (ledger->original->runs.count > 0)
        LIST_PUSH(search->arena, lines, comparison_with_original(search, winner));
    if (search->lead != LEAD_HOLDS)
        LIST_PUSH(search->arena, lines,
                  search->lead == LEAD_REFUTED ? "a candidate seemed faster, but was not when it was measured again"
                                               : "the lead may be noise, and there was no time to measure it again");
    LIST_PUSH(search->arena, lines, effort(search, counts));
    if (counts[OUTCOME_WRONG] > 0 && counts[OUTCOME_GOOD] == 0)
        LIST_PUSH(search->arena, lines, "if the differences in the output are harmless, see --tolerance and --ignore");
    if (counts[OUTCOME_GOOD] > 0 && search->settings->build && !has_used_device(ledger))
        LIST_PUSH(search->arena, lines,
                  "no candidate used a device through accc: check that --build uses the directives");
    if (search->is_out_of_time)
        LIST_PUSH(search->arena, lines, "the budget ended the search; the same command carries it on");
    return lines;
}

static const TuneLoop *region_around(const Space *space, const int *choices, const TuneLoop *loop) {
    while (loop && !choices_wrap(space, choices, loop))
        loop = loop->parent;
    return loop;
}

/* The fastest candidate that had it in a region, or else the first. */
static const Candidate *best_with_region(const Ledger *ledger, const TuneLoop *loop) {
    const Candidate *best = NULL;
    LIST_FOR (candidate, ledger->tried)
        if (region_around(ledger->space, candidate->choices, loop) &&
            (!best || ledger_seconds(ledger, candidate) < ledger_seconds(ledger, best)))
            best = candidate;
    return best;
}

static const char *why_left_alone(const Search *search, const TuneLoop *loop) {
    if (loop->exclusion || loop->obstacle)
        return loop->exclusion ? loop->exclusion : loop->obstacle;
    if (search->dropped[loop->index])
        return search->dropped[loop->index];
    const Candidate *best = best_with_region(search->ledger, loop);
    if (!best)
        return "the search ended before trying it";
    if (candidate_failure(best))
        return arena_format(search->arena, "with it in a region, no candidate passed; the first %s",
                            candidate_failure(best)->outcome == OUTCOME_STOPPED
                                ? "was too slow"
                                : outcome_words[candidate_failure(best)->outcome]);
    return arena_format(search->arena, "it gains nothing: with it in a region, the best took %.4g s",
                        ledger_seconds(search->ledger, best));
}

const char *findings_on_loop(const Search *search, const Candidate *winner, const TuneLoop *loop) {
    const TuneLoop *region = region_around(search->space, winner->choices, loop);
    if (region == loop)
        return loop->caveat ? arena_format(search->arena, "A new region, but %s", loop->caveat) : "A new region";
    if (region)
        return arena_format(search->arena, "In the region at line %d", region->first_line);
    if (loop->has_directives)
        return "In a region already";
    int data = gene_of(search->space, loop, GENE_DATA);
    const char *fate = data >= 0 && winner->choices[data] ? "Its data stays on the device. No region" : "Left alone";
    return arena_format(search->arena, "%s: %s", fate, why_left_alone(search, loop));
}
