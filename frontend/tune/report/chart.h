/* The speed-up of every candidate, sorted. */
#ifndef ACCC_FRONTEND_TUNE_REPORT_CHART_H
#define ACCC_FRONTEND_TUNE_REPORT_CHART_H

#include "frontend/tune/measure/ledger.h"

/* As an SVG element. It uses the page's classes. */
void chart_write(Buffer *page, const Ledger *ledger);

#endif
