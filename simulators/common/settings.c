#include "simulators/common/settings.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Not 0, so that a missing barrier shows without being looked for. */
enum { DEFAULT_SEED = 1 };

/* Leaves `*value` as it is if the variable is unset or empty. */
static bool read_number(const char *name, uint64_t least, uint64_t most, uint64_t *value, SimError *error) {
    const char *text = getenv(name);
    if (!text || !*text)
        return true;
    char *end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    if (isdigit((unsigned char)*text) && !*end && !errno && *value >= least && *value <= most)
        return true;
    return sim_fail(error, "%s is '%s', but must be a number from %" PRIu64 " to %" PRIu64, name, text, least, most);
}

static bool read_mode(bool *is_timed, SimError *error) {
    const char *text = getenv("ACCC_SIM");
    *is_timed = !text || !*text || strcmp(text, "timed") == 0;
    return *is_timed || strcmp(text, "fast") == 0 ||
           sim_fail(error, "ACCC_SIM is '%s', but must be 'timed' or 'fast'", text);
}

bool sim_settings_read(SimSettings *settings, SimError *error) {
    uint64_t seed = DEFAULT_SEED, device_count = 1;
    bool is_timed = true;
    if (!read_mode(&is_timed, error) || !read_number("ACCC_SIM_SEED", 0, UINT64_MAX, &seed, error) ||
        !read_number("ACCC_SIM_DEVICES", 1, SIM_MAX_DEVICES, &device_count, error))
        return false;
    *settings = (SimSettings){.is_timed = is_timed, .seed = seed, .device_count = (int)device_count};
    return true;
}
