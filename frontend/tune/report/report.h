/* The report of a search: one HTML page that has no script and loads nothing. */
#ifndef ACCC_FRONTEND_TUNE_REPORT_REPORT_H
#define ACCC_FRONTEND_TUNE_REPORT_REPORT_H

#include "frontend/tune/search/search.h"

/* `tuned` is the winner's text. */
void report_write(Buffer *page, const Search *search, const Buffer *tuned);

#endif
