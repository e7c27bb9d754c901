/* The candidates that have been tried, and how they did. */
#ifndef ACCC_FRONTEND_TUNE_MEASURE_LEDGER_H
#define ACCC_FRONTEND_TUNE_MEASURE_LEDGER_H

#include "frontend/tune/measure/baseline.h"

typedef struct Candidate {
    const char *key;
    const int *choices; /* Normalised. */
    bool is_serial;     /* It has no directive, so the baseline's runs stand for it. */
    RunList runs;       /* All are good but perhaps the last. */
    double host_share;  /* Of the serial time, outside its regions. Set only if its runs are modelled. */
} Candidate;

typedef LIST(Candidate *) CandidateList;

typedef struct Ledger {
    Arena *arena;
    const Space *space;
    Baseline *baseline;
    Map known;
    Candidate *original;          /* The file as it is. */
    CandidateList tried;          /* Those that have runs, in the order of their first. */
    Candidate *settled_winner;    /* Once it is set, the times no longer decide. */
    bool is_modelled;             /* A run was on a timed simulator. */
    int run_count, new_run_count; /* The second leaves out those from the log. */
} Ledger;

Ledger *ledger_new(Arena *arena, Baseline *baseline);

/* Choices that give the same text give the same candidate. */
Candidate *ledger_get(Ledger *ledger, const int *choices);

/* Builds the first few that will need it side by side. */
void ledger_prepare(Ledger *ledger, CandidateList upcoming);

/* Runs it until it has `run_count` runs or fails; once, if its time is modelled. It is stopped at `factor` times the
 * time of `rival`, or if that is NULL, of the program that the search started from.
 * Returns false if the deadline came first, or after reporting an error. */
bool ledger_measure(Ledger *ledger, Candidate *candidate, int run_count, const Candidate *rival, double factor);

bool candidate_is_tried(const Candidate *candidate);
/* The run in which it failed, or NULL. */
const Run *candidate_failure(const Candidate *candidate);

/* Its own, or the baseline's. */
const RunList *ledger_runs(const Ledger *ledger, const Candidate *candidate);
/* Infinite unless it has been tried and has not failed. */
double ledger_seconds(const Ledger *ledger, const Candidate *candidate);
double ledger_serial_seconds(const Ledger *ledger);
double ledger_speed_up(const Ledger *ledger, const Candidate *candidate);

/* A time that is smaller by less than this factor is no better. */
double ledger_margin(const Ledger *ledger);

/* Those with a finite time, the original included, fastest first. */
CandidateList ledger_ranking(Arena *arena, const Ledger *ledger);

/* Of those within the margin of the fastest, the one that changes least. The original if all failed. */
Candidate *ledger_winner(const Ledger *ledger);

#endif
