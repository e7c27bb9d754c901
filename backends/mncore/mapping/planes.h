/* The planes of a segment, each added once. These return its number. */
#ifndef ACCC_BACKENDS_MNCORE_MAPPING_PLANES_H
#define ACCC_BACKENDS_MNCORE_MAPPING_PLANES_H

#include "backends/mncore/mapping/segment.h"
#include "backends/mncore/mapping/views.h"

Access access_to_plane(int plane);

Access plane_of_view(Segment *segment, ViewAccess access, IrTypeKind type, const char *name, bool is_store);
int plane_of_whole(Segment *segment, const MnView *view, IrTypeKind type, const char *name);

/* These two have a slot for each trip and cell. */
int plane_of_addresses(Segment *segment, MnTable *table, uintptr_t lowest, uintptr_t highest, IrTypeKind type,
                       const char *name);
int plane_of_cells(Segment *segment, MnTable *table);

/* Each makes sure that the segment can read what it names. */
void need_counter(Segment *segment, int counter);
void need_limit(Segment *segment);
void need_lanes(Segment *segment);

int plane_of_variable(Segment *segment, int variable);
int plane_of_array(Segment *segment, int array);
/* It lasts until segment_drop. */
int plane_of_temporary(Segment *segment, PlaneOrder order);

#endif
