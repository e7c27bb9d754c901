/* A kernel reaches all members of a struct from one address, but clauses may map them one by one. So the first gets a
 * room, a block with space for the whole struct, and the others take their places in it. Each stays a mapping with
 * counts of its own, and the block lasts until the last has ended. */
#ifndef ACCC_RUNTIME_CORE_DATA_ROOMS_H
#define ACCC_RUNTIME_CORE_DATA_ROOMS_H

#include "runtime/core/context.h"
#include "runtime/core/data/section.h"

/* Maps a part of `record` in its room, which is made if nothing of it is present. Returns NULL if there is no room. */
Mapping *room_add(Context *context, const Section *record, const Section *part);

/* Whether some of the bytes are present, and all that are lie in one room which has space for the rest. */
bool room_holds(const PresentTable *table, uintptr_t start, uintptr_t end);

/* Visits each stretch of a contiguous section that is not present. */
void room_for_each_gap(const PresentTable *table, const Section *section,
                       void (*visit)(void *argument, const Section *gap), void *argument);

#endif
