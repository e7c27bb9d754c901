/* What the environment asks of the simulators. */
#ifndef ACCC_SIMULATORS_COMMON_SETTINGS_H
#define ACCC_SIMULATORS_COMMON_SETTINGS_H

#include "simulators/common/error.h"

#include <stdint.h>

enum { SIM_MAX_DEVICES = 16 };

typedef struct SimSettings {
    bool is_timed;    /* ACCC_SIM */
    uint64_t seed;    /* ACCC_SIM_SEED */
    int device_count; /* ACCC_SIM_DEVICES */
} SimSettings;

bool sim_settings_read(SimSettings *settings, SimError *error);

#endif
