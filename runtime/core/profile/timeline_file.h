/* Writes a timeline in the Trace Event Format, which Perfetto opens. The ranks of a job share one file. */
#ifndef ACCC_RUNTIME_CORE_PROFILE_TIMELINE_FILE_H
#define ACCC_RUNTIME_CORE_PROFILE_TIMELINE_FILE_H

#include "runtime/core/profile/timeline.h"
#include "runtime/core/support/ranks.h"

/* Returns false and sets errno if it fails. The file then has no part of this rank's events. */
bool write_timeline(const char *path, const Timeline *timeline, Rank rank);

#endif
