/* A rank's timeline as events of the Trace Event Format. */
#ifndef ACCC_RUNTIME_CORE_PROFILE_TIMELINE_EVENTS_H
#define ACCC_RUNTIME_CORE_PROFILE_TIMELINE_EVENTS_H

#include "runtime/core/profile/timeline.h"
#include "runtime/core/support/ranks.h"

#include <stdio.h>

/* Prints at least one, with commas between them. Wall time is counted from `origin`. */
void print_timeline_events(FILE *out, const Timeline *timeline, Rank rank, double origin);

#endif
