#include "runtime/core/profile/records.h"

#include "runtime/core/context.h"

#include <stdlib.h>
#include <string.h>

Record *records_find(Records *records, RecordKind kind, const Context *context, Place place, const char *name) {
    const Target *target = context ? context->target : NULL;
    const char *file = place.file ? place.file : "accc";
    IntervalMap *by_line = &records->by_line[kind];
    Interval *found = interval_starting_at(by_line, place.line);
    Record *first = found ? CONTAINER_OF(found, Record, line) : NULL;
    for (Record *record = first; record; record = record->next_on_line)
        if (record->target == target && strcmp(record->name, name) == 0 && strcmp(record->file, file) == 0)
            return record;
    Record *record = allocate_zeroed(1, sizeof *record);
    *record = (Record){.next_on_line = first,
                       .kind = kind,
                       .target = target,
                       .context = context,
                       .file = copy_text(file),
                       .name = copy_text(name)};
    if (first)
        interval_remove(by_line, &first->line);
    interval_insert(by_line, &record->line, place.line, place.line);
    *(records->last[kind] ? &records->last[kind]->next : &records->first[kind]) = record;
    records->last[kind] = record;
    return record;
}

void record_add_seconds(Record *record, double seconds) {
    record->seconds += seconds;
    record->longest = seconds > record->longest ? seconds : record->longest;
}

Place record_place(const Record *record) {
    return (Place){record->file, (int)record->line.start};
}

/* A device that takes no time for a copy leaves only the sizes to go by. */
static int compare_costs(const void *first, const void *second) {
    const Record *a = *(const Record *const *)first, *b = *(const Record *const *)second;
    if (a->seconds != b->seconds)
        return a->seconds > b->seconds ? -1 : 1;
    return (a->bytes < b->bytes) - (a->bytes > b->bytes);
}

const Record **records_by_cost(const Records *records, unsigned kinds, int *count) {
    const Record **sorted = reallocate(NULL, 0, sizeof *sorted);
    *count = 0;
    for (int kind = 0; kind < RECORD_KIND_COUNT; kind++) {
        for (const Record *record = records->first[kind]; record && (kinds >> kind & 1); record = record->next) {
            sorted = reallocate(sorted, *count + 1, sizeof *sorted);
            sorted[(*count)++] = record;
        }
    }
    qsort(sorted, *count, sizeof *sorted, compare_costs);
    return sorted;
}
