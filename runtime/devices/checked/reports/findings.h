/* Prints each mistake once for its place, and makes the program fail at its end if there was any. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_REPORTS_FINDINGS_H
#define ACCC_RUNTIME_DEVICES_CHECKED_REPORTS_FINDINGS_H

#include "runtime/devices/checked/state/sites.h"

#define MISTAKES(X)                     \
    X(OUT_OF_BOUNDS, "out of bounds")   \
    X(UNSET, "uninitialised read")      \
    X(STALE, "stale data")              \
    X(RACE, "race")                     \
    X(GANG_COUNT, "gang count")         \
    X(MISSING_WAIT, "missing wait")     \
    X(HOST_POINTER, "host pointer")     \
    X(DEVICE_POINTER, "device pointer") \
    X(MISSING_REGION, "missing region")

#define AS_ENUM(id, name) MISTAKE_##id,
typedef enum Mistake { MISTAKES(AS_ENUM) } Mistake;
#undef AS_ENUM

#define FINDING_FORMAT(index) __attribute__((format(printf, index, (index) + 1)))

static inline bool has_reported(const Site *site, Mistake mistake) {
    return site->reported >> mistake & 1;
}

/* True only once for each matter, line and variable. */
bool is_first_mention(const char *matter, Site *site, const char *variable);
/* Whether this is the first such mistake with the variable on the site's line. Then the caller prints it. */
bool finding_is_new(Site *site, Mistake mistake, const char *variable);

/* A report is an error, any notes, and what would mend it. A note may also stand alone. A site may be NULL. */
void finding_error(Site *site, Mistake mistake, const char *format, ...) FINDING_FORMAT(3);
void finding_note(Site *site, const char *format, ...) FINDING_FORMAT(2);
void finding_mend(Site *site, const char *format, ...) FINDING_FORMAT(2);

/* Arranges what happens when the program forks and ends. */
void findings_start(void);

#endif
