/* The fastest of many candidates is also likely to be the luckiest. Where noise could explain its lead over the file as
 * it is, the two are run again, side by side. */
#ifndef ACCC_FRONTEND_TUNE_SEARCH_CONFIRMATION_H
#define ACCC_FRONTEND_TUNE_SEARCH_CONFIRMATION_H

#include "frontend/tune/search/search.h"

/* Settles the ledger's winner, and sets the search's `lead`. */
void confirm_winner(Search *search);

#endif
