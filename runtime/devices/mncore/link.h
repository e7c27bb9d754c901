/* The host's link to one simulated MN-Core: the port that the backend's library writes to. */
#ifndef ACCC_RUNTIME_DEVICES_MNCORE_LINK_H
#define ACCC_RUNTIME_DEVICES_MNCORE_LINK_H

#include "backends/mncore/library/port.h"
#include "simulators/mncore/mncore.h"

typedef struct MncoreLink MncoreLink;

/* `number` is the device's. */
MncoreLink *mncore_link_open(const MncoreInterface *simulator, const MncoreOptions *options, int number);
void mncore_link_close(MncoreLink *link);
MnPort mncore_link_port(MncoreLink *link);

/* Adds what the machine has done since the last call to the profile. */
void mncore_link_report(MncoreLink *link, int64_t arithmetic_steps);

#endif
