/* The lines that tuning changed. */
#ifndef ACCC_FRONTEND_TUNE_REPORT_DIFF_H
#define ACCC_FRONTEND_TUNE_REPORT_DIFF_H

#include "xcodeml/support/buffer.h"

/* As HTML, with a few lines around each change. */
void diff_write(Buffer *page, const Buffer *before, const Buffer *after);

#endif
