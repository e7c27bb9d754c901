#include "frontend/tune/report/report.h"

#include "frontend/driver/support/words.h"
#include "frontend/tune/placements.h"
#include "frontend/tune/report/chart.h"
#include "frontend/tune/report/diff.h"
#include "frontend/tune/report/findings.h"
#include "frontend/tune/report/html.h"

#include <ctype.h>
#include <string.h>

/* For each table of candidates. The log has them all. */
enum { MOST_ROWS = 200 };

static const char head[] =
    "<!DOCTYPE html>\n<html lang=en>\n<head>\n<meta charset=utf-8>\n"
    "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<style>\n"
    "body { font: 15px/1.5 system-ui, sans-serif; color: #1d2430; background: #fff; max-width: 64em;\n"
    "       margin: 2em auto; padding: 0 1em }\n"
    "h1 { font-size: 1.6em; overflow-wrap: anywhere } h2 { font-size: 1.2em; margin-top: 2em }\n"
    ".headline { font-size: 1.2em; font-weight: 600 }\n"
    "table { border-collapse: collapse; width: 100%; font-size: 14px }\n"
    "th, td { text-align: left; vertical-align: top; padding: .25em .6em; border-bottom: 1px solid #e3e6ea }\n"
    ".number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }\n"
    "code, pre { font: 13px/1.5 ui-monospace, monospace; margin: 0 }\n"
    "td pre { white-space: pre-wrap; overflow-wrap: anywhere; color: #5b6472 }\n"
    "tr.chosen { background: #e9f7ee }\n"
    ".diff { border: 1px solid #e3e6ea; padding: .5em 0; overflow-x: auto }\n"
    ".diff > * { display: block; text-decoration: none; min-width: max-content }\n"
    ".diff i { font-style: normal; color: #6b7482 } ins { background: #d9f5e1 } del { background: #fde2e1 }\n"
    "svg text { font-size: 13px; fill: #5b6472 } .grid { stroke: #e3e6ea } .serial { stroke: #1d2430 }\n"
    ".key::before { content: '\\25a0  ' } .key { margin-right: 1.5em }\n"
    ".winner { fill: #1a7f45; color: #1a7f45 } .faster { fill: #3f79c0; color: #3f79c0 }\n"
    ".slower { fill: #c0651b; color: #c0651b } .stopped { fill: #c9ced6; color: #6b7482 }\n"
    "</style>\n";

static void put_sentence(Buffer *page, const char *element, const char *message) {
    html_put_element(page, element, arena_format(page->arena, "%c%s.", toupper((unsigned char)*message), message + 1));
}

static void put_summary(Buffer *page, const Search *search) {
    const Settings *settings = search->settings;
    StringList findings = findings_on_search(search);
    put_sentence(page, "p class=headline", findings.items[0]);
    buffer_puts(page, "\n<ul>");
    for (int i = 1; i < findings.count; i++)
        put_sentence(page, "li", findings.items[i]);
    const char *method =
        settings->is_exhaustive ? "exhaustive" : arena_format(page->arena, "genetic, with seed %d", settings->seed);
    put_sentence(page, "li",
                 arena_format(page->arena, "placements: %s. The search was %s",
                              placements_count(page->arena, search->space), method));
    buffer_puts(page, "<li>Options: ");
    html_put_element(page, "code", words_join_quoted(page->arena, settings->compiler_words));
    buffer_puts(page, "</li></ul>\n");
}

static void put_speed_ups(Buffer *page, const Search *search) {
    buffer_puts(page, "<h2>Speed-ups</h2>\n");
    chart_write(page, search->ledger);
    buffer_puts(page,
                "<p><span class=\"key winner\">chosen</span> <span class=\"key faster\">faster than serial</span> "
                "<span class=\"key slower\">slower</span> "
                "<span class=\"key stopped\">stopped, so its time is unknown</span></p>\n");
}

static int depth_of(const TuneLoop *loop) {
    return loop->parent ? 1 + depth_of(loop->parent) : 0;
}

static void put_loop(Buffer *page, const Search *search, const Candidate *winner, const TuneLoop *loop) {
    bool is_offloaded = choices_offload(search->space, winner->choices, loop);
    buffer_printf(page, "<tr%s><td class=number>%d</td><td style=\"padding-left: %.1fem\">",
                  is_offloaded ? " class=chosen" : "", loop->first_line, 0.6 + 1.5 * depth_of(loop));
    html_put_element(page, "code", loop->header);
    const LoopCost *costs = search->ledger->baseline->costs;
    if (costs)
        buffer_printf(page, "</td><td class=number>%.1f%%</td><td class=number>%.0f</td>",
                      100 * costs[loop->index].share, costs[loop->index].entries);
    else
        buffer_puts(page, "</td><td></td><td></td>");
    html_put_element(page, "td", findings_on_loop(search, winner, loop));
    buffer_puts(page, "</tr>\n");
}

static void put_loop_tree(Buffer *page, const Search *search, const Candidate *winner) {
    buffer_puts(page, "<h2>Loop tree</h2>\n<table><tr><th class=number>Line</th><th style=\"width: 34%\">Loop</th>"
                      "<th class=number>Serial time</th><th class=number>Entries</th><th>Result</th></tr>\n");
    const char *function = NULL;
    LIST_FOR (loop, search->space->loops) {
        if (!function || strcmp(function, loop->function) != 0) {
            function = loop->function;
            buffer_puts(page, "<tr><td></td>");
            html_put_element(page, "th colspan=4", function);
            buffer_puts(page, "</tr>\n");
        }
        put_loop(page, search, winner, loop);
    }
    buffer_puts(page, "</table>\n");
}

static const char *describe_choices(Arena *arena, const Space *space, const Candidate *candidate) {
    Buffer text = buffer_new(arena);
    LIST_FOR (loop, space->loops) {
        StringList parts = {0};
        LIST_FOR (gene, space->genes)
            if (gene.loop == loop && candidate->choices[gene_index])
                LIST_PUSH(arena, parts, space_describe(space, gene_index, candidate->choices[gene_index]));
        if (parts.count > 0)
            buffer_printf(&text, "%s%d: %s", text.length ? "; " : "", loop->first_line, words_join(arena, parts, " "));
    }
    return text.length ? text.bytes : "The file as it is";
}

static void put_timed_candidates(Buffer *page, const Ledger *ledger, const Candidate *winner) {
    buffer_puts(page, "<h2>Candidates</h2>\n<table><tr><th class=number>Speed-up</th><th class=number>Seconds</th>"
                      "<th class=number>Runs</th><th>Directives, by line</th></tr>\n");
    CandidateList ranking = ledger_ranking(page->arena, ledger);
    LIST_FOR (candidate, ranking) {
        if (candidate_index >= MOST_ROWS && candidate != winner)
            continue;
        buffer_printf(page, "<tr%s><td class=number>%.3g</td><td class=number>%.4g</td><td class=number>%d</td>",
                      candidate == winner ? " class=chosen" : "", ledger_speed_up(ledger, candidate),
                      ledger_seconds(ledger, candidate), ledger_runs(ledger, candidate)->count);
        html_put_element(page, "td", describe_choices(page->arena, ledger->space, candidate));
        buffer_puts(page, "</tr>\n");
    }
    buffer_puts(page, "</table>\n");
    if (ranking.count > MOST_ROWS)
        buffer_printf(page, "<p>These are the fastest %d of %d.</p>\n", MOST_ROWS, ranking.count);
}

static void put_failures(Buffer *page, const Ledger *ledger) {
    int count = 0;
    LIST_FOR (candidate, ledger->tried) {
        const Run *failure = candidate_failure(candidate);
        if (!failure || count++ >= MOST_ROWS)
            continue;
        if (count == 1)
            buffer_puts(page, "<h2>Passed over</h2>\n<table><tr><th>Directives, by line</th><th>Why</th></tr>\n");
        buffer_puts(page, "<tr>");
        html_put_element(page, "td", describe_choices(page->arena, ledger->space, candidate));
        buffer_puts(page, "<td>");
        put_sentence(page, "span", outcome_words[failure->outcome]);
        html_put_element(page, "pre", failure->text);
        buffer_puts(page, "</td></tr>\n");
    }
    if (count > 0)
        buffer_puts(page, "</table>\n");
    if (count > MOST_ROWS)
        buffer_printf(page, "<p>These are the first %d of %d.</p>\n", MOST_ROWS, count);
}

void report_write(Buffer *page, const Search *search, const Buffer *tuned) {
    const Candidate *winner = ledger_winner(search->ledger);
    const char *title = arena_format(page->arena, "Tuning %s", search->space->path);
    buffer_puts(page, head);
    html_put_element(page, "title", title);
    buffer_puts(page, "\n</head>\n<body>\n");
    html_put_element(page, "h1", title);
    put_summary(page, search);
    put_speed_ups(page, search);
    buffer_puts(page, "<h2>Winning diff</h2>\n");
    if (winner == search->ledger->original)
        buffer_puts(page, "<p>The file is unchanged.</p>\n");
    else
        diff_write(page, &search->space->text, tuned);
    put_loop_tree(page, search, winner);
    put_timed_candidates(page, search->ledger, winner);
    put_failures(page, search->ledger);
    buffer_puts(page, "</body>\n</html>\n");
}
