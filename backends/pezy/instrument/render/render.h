/* Writes the text again, with the calls that the notes ask for. */
#ifndef ACCC_BACKENDS_PEZY_INSTRUMENT_RENDER_RENDER_H
#define ACCC_BACKENDS_PEZY_INSTRUMENT_RENDER_RENDER_H

#include "backends/pezy/instrument/model/graph.h"

/* Unless `is_timed`, it makes no events but those of frames. */
Obstacle render_unit(const Unit *unit, const Survey *survey, InstanceList instances, bool is_timed, Buffer *out);

#endif
