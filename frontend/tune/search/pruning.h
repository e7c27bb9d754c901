/* The loops that are not worth a region. */
#ifndef ACCC_FRONTEND_TUNE_SEARCH_PRUNING_H
#define ACCC_FRONTEND_TUNE_SEARCH_PRUNING_H

#include "frontend/tune/search/search.h"

/* Fills in `dropped`, from the analysis and the profile. */
void prune_loops(Search *search);

bool loop_is_searched(const Search *search, const TuneLoop *loop);

/* One around which a region can be written. */
bool loop_is_in_parallel_one(const TuneLoop *loop);

/* With no profile, all loops are taken to cost the same. */
double loop_share(const Search *search, const TuneLoop *loop);

#endif
