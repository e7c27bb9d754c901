#include "frontend/tune/report/chart.h"

#include <math.h>

enum { WIDTH = 900, HEIGHT = 300, LEFT = 56, TOP = 12, BOTTOM = 268, WIDEST_BAR = 48, MOST_GRID_LINES = 8 };

/* Speed-ups run from small fractions to hundreds, so the scale is in powers of two, and bars start at 1. */
typedef struct Chart {
    Buffer *page;
    int lowest, highest;
    double bar_width;
    int bar_count;
} Chart;

static double height_of(const Chart *chart, double power) {
    return BOTTOM - (power - chart->lowest) / (chart->highest - chart->lowest) * (BOTTOM - TOP);
}

static void put_grid(const Chart *chart) {
    int step = 1 + (chart->highest - chart->lowest) / MOST_GRID_LINES;
    for (int power = chart->lowest / step * step; power <= chart->highest; power += step) {
        double y = height_of(chart, power);
        buffer_printf(chart->page, "<line class=\"%s\" x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"/>",
                      power == 0 ? "serial" : "grid", LEFT, WIDTH, y, y);
        buffer_printf(chart->page, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%s%.0f</text>\n", LEFT - 8, y + 4,
                      power < 0 ? "1/" : "", exp2(fabs((double)power)));
    }
}

static void put_bar(Chart *chart, const char *class, double power, const char *title) {
    double base = height_of(chart, 0), end = height_of(chart, power), gap = chart->bar_width > 4 ? 1 : 0;
    buffer_printf(chart->page,
                  "<rect class=\"%s\" x=\"%.2f\" y=\"%.1f\" width=\"%.2f\" height=\"%.1f\"><title>%s</title></rect>\n",
                  class, LEFT + chart->bar_count++ * chart->bar_width + gap, fmin(base, end),
                  chart->bar_width - 2 * gap, fmax(fabs(end - base), 1), title);
}

static bool was_stopped(const Candidate *candidate) {
    return candidate_failure(candidate) && candidate_failure(candidate)->outcome == OUTCOME_STOPPED;
}

static double power_of(const Ledger *ledger, const Candidate *candidate) {
    enum { FARTHEST = 20 };
    return fmax(-FARTHEST, fmin(log2(ledger_speed_up(ledger, candidate)), FARTHEST));
}

void chart_write(Buffer *page, const Ledger *ledger) {
    CandidateList ranking = ledger_ranking(page->arena, ledger);
    int stopped_count = 0;
    LIST_FOR (candidate, ledger->tried)
        stopped_count += was_stopped(candidate);
    Chart chart = {.page = page, .lowest = stopped_count > 0 ? -3 : -1, .highest = 1};
    chart.bar_width = fmin(WIDEST_BAR, (WIDTH - LEFT) / fmax(1, ranking.count + stopped_count));
    LIST_FOR (candidate, ranking) {
        chart.lowest = (int)fmin(chart.lowest, floor(power_of(ledger, candidate)));
        chart.highest = (int)fmax(chart.highest, ceil(power_of(ledger, candidate)));
    }
    buffer_printf(page, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Speed-ups, sorted\">\n", WIDTH, HEIGHT);
    put_grid(&chart);
    const Candidate *winner = ledger_winner(ledger);
    LIST_FOR (candidate, ranking) {
        double power = power_of(ledger, candidate);
        const char *title = arena_format(page->arena, "%.3g times as fast as serial: %.4g s",
                                         ledger_speed_up(ledger, candidate), ledger_seconds(ledger, candidate));
        put_bar(&chart, candidate == winner ? "winner" : power >= 0 ? "faster" : "slower", power, title);
    }
    for (int i = 0; i < stopped_count; i++)
        put_bar(&chart, "stopped", chart.lowest, outcome_words[OUTCOME_STOPPED]);
    buffer_printf(page,
                  "<text x=\"%d\" y=\"%d\">Candidates, fastest first. The line at 1 is the serial program.</text>",
                  LEFT, HEIGHT - 8);
    buffer_puts(page, "</svg>\n");
}
