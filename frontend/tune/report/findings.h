/* The result of a search in words, for the terminal and the report. */
#ifndef ACCC_FRONTEND_TUNE_REPORT_FINDINGS_H
#define ACCC_FRONTEND_TUNE_REPORT_FINDINGS_H

#include "frontend/tune/search/search.h"

/* Sentences with no capital or full stop, as messages are. The first is the headline. */
StringList findings_on_search(const Search *search);

/* What became of a loop, and why. */
const char *findings_on_loop(const Search *search, const Candidate *winner, const TuneLoop *loop);

#endif
