/* An ordered set of address ranges: an AVL tree whose nodes are members of the caller's structs. */
#ifndef ACCC_RUNTIME_CORE_SUPPORT_INTERVAL_MAP_H
#define ACCC_RUNTIME_CORE_SUPPORT_INTERVAL_MAP_H

#include <stddef.h>
#include <stdint.h>

#define CONTAINER_OF(pointer, Type, member) ((Type *)((char *)(pointer)-offsetof(Type, member)))

/* From `start` up to but without `end`. */
typedef struct Interval {
    uintptr_t start, end;
    struct Interval *children[2];
    int height;
} Interval;

typedef struct IntervalMap {
    Interval *root;
} IntervalMap;

void interval_insert(IntervalMap *map, Interval *interval, uintptr_t start, uintptr_t end);
void interval_remove(IntervalMap *map, Interval *interval);

/* The lowest interval that overlaps the range, or NULL. For maps whose intervals are disjoint. */
Interval *interval_overlapping(const IntervalMap *map, uintptr_t start, uintptr_t end);
Interval *interval_containing(const IntervalMap *map, uintptr_t address);

/* Of the intervals with this start, the one with the lowest end, or NULL. For any map. */
Interval *interval_starting_at(const IntervalMap *map, uintptr_t start);

#endif
