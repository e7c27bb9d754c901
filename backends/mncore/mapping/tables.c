#include "backends/mncore/mapping/tables.h"

#include "backends/mncore/mapping/host_values.h"
#include "backends/mncore/mapping/lanes.h"

#include <stdlib.h>
#include <string.h>

enum { CACHED_WORDS = 1 << 24, WORDS_PER_ENTRY = 64 };
enum { KEY_EXPRESSION, KEY_INDICES, KEY_COUNTER, KEY_TRIPS, KEY_LANES };

struct TableCache {
    Arena arena;
    Map by_key;
    LIST(Tabulation *) entries;
    int64_t words;
    uint64_t last_serial;
};

TableCache *table_cache_new(Arena *arena) {
    return ARENA_NEW(arena, TableCache);
}

void table_cache_clear(TableCache *cache) {
    LIST_FOR (entry, cache->entries)
        mn_table_release(entry->table);
    arena_free(&cache->arena);
    *cache = (TableCache){.last_serial = cache->last_serial};
}

void table_cache_trim(TableCache *cache) {
    if (cache->words > CACHED_WORDS)
        table_cache_clear(cache);
}

static void add_number(Buffer *key, int64_t number) {
    buffer_append(key, &number, sizeof number);
}

static Buffer key_of_pass(Launch *launch, int kind) {
    const Grid *grid = &launch->grid;
    Buffer key = buffer_new(&launch->brief);
    add_number(&key, kind);
    add_number(&key, grid->rank);
    for (int axis = 0; axis < grid->rank; axis++) {
        const GridAxis *along = &grid->axes[axis];
        const int64_t numbers[] = {along->loop, along->is_reversed, along->first, along->end, grid->origin[axis]};
        buffer_append(&key, numbers, sizeof numbers);
        buffer_append(&key, &grid->layout.axes[axis], sizeof(MnAxis));
    }
    return key;
}

/* Spelt out with the values that it stands for, so that other launches and other kernels find it too. */
static void add_expression(const Launch *launch, Buffer *key, const MnExpr *expr, Trips trips) {
    add_number(key, (expr->kind * 256 + expr->type) * 256 + (expr->kind == MN_OPERATION ? expr->operation : 0));
    if (expr->kind == MN_CONSTANT || expr->kind == MN_PARAMETER) {
        add_number(key, (int64_t)(expr->kind == MN_CONSTANT ? expr->constant : launch->arguments[expr->number].value));
    } else if (expr->kind == MN_COUNTER) {
        bool is_in_nest = expr->number < launch->kernel->counts.count;
        add_number(key, is_in_nest ? expr->number : expr->number == trips.counter ? -1 : -2);
        add_number(key, is_in_nest ? 0 : launch->counters[expr->number]);
    } else if (expr->kind == MN_OPERATION && expr->operation == IR_MATH) {
        buffer_append(key, expr->function, strlen(expr->function) + 1);
    }
    for (int i = 0; i < expr->operand_count; i++)
        add_expression(launch, key, expr->operands[i], trips);
}

static bool is_current(Launch *launch, const Tabulation *entry) {
    LIST_FOR (source, entry->sources) {
        const MnAllocation *allocation = mn_store_find(launch->store, source.start);
        if (!allocation || allocation->version != source.version)
            return false;
    }
    LIST_FOR (source, entry->sources)
        note_inspected(launch, mn_store_find(launch->store, source.start));
    return true;
}

/* The entry has no table if it is yet to be filled. */
static Tabulation *find_entry(Launch *launch, const Buffer *key) {
    TableCache *cache = launch->mapper->tables;
    Tabulation *entry = map_get_text(&cache->by_key, key->bytes, key->length);
    if (entry && is_current(launch, entry))
        return entry;
    entry = ARENA_NEW(&cache->arena, Tabulation);
    entry->serial = ++cache->last_serial;
    LIST_PUSH(&cache->arena, cache->entries, entry);
    map_put_text(&cache->arena, &cache->by_key, arena_copy(&cache->arena, key->bytes, key->length), key->length, entry);
    return entry;
}

static MnTable *new_table(Launch *launch, int slot_count, int pe_count) {
    launch->mapper->tables->words += (int64_t)slot_count * pe_count + WORDS_PER_ENTRY;
    return mn_table_new(slot_count, pe_count);
}

static void note_value(Tabulation *entry, int64_t value) {
    if (entry->lowest <= entry->highest)
        entry->varying_bits |= (uint64_t)(value ^ entry->lowest);
    entry->lowest = value < entry->lowest ? value : entry->lowest;
    entry->highest = value > entry->highest ? value : entry->highest;
}

static bool lane_has_finished(const Launch *launch, int pe, int cell) {
    if (!launch->limit.counts)
        return false;
    const MnTable *counts = launch->limit.counts;
    return launch->counters[launch->limit.counter] >= (int64_t)counts->words[cell * counts->pe_count + pe];
}

static void fill_lane(Launch *launch, Tabulation *entry, const MnExpr *expr, Trips trips, int pe, int cell) {
    int64_t unused = 0, *counter = trips.counter == NO_LOOP ? &unused : &launch->counters[trips.counter];
    int64_t first = *counter;
    for (int trip = 0; trip < trips.count && !lane_has_finished(launch, pe, cell); trip++, ++*counter) {
        int64_t value = host_value(launch, expr);
        size_t slot = (size_t)trip * launch->grid.cell_count + cell;
        entry->table->words[slot * entry->table->pe_count + pe] = (uint64_t)value;
        note_value(entry, value);
    }
    *counter = first;
}

static void fill(Launch *launch, Tabulation *entry, const MnExpr *expr, Trips trips) {
    InspectedList earlier = launch->inspected;
    launch->inspected = (InspectedList){0};
    entry->table = new_table(launch, trips.count * launch->grid.cell_count, busy_pe_count(launch));
    entry->lowest = INT64_MAX;
    entry->highest = INT64_MIN;
    int64_t origin[MN_MAX_RANK];
    for (int pe = 0; pe < entry->table->pe_count; pe++)
        if (pe_origin(launch, pe, origin))
            for (int cell = 0; cell < launch->grid.cell_count; cell++)
                if (enter_lane(launch, origin, cell))
                    fill_lane(launch, entry, expr, trips, pe, cell);
    LIST_FOR (source, launch->inspected)
        LIST_PUSH(&launch->mapper->tables->arena, entry->sources, source);
    LIST_FOR (source, earlier)
        note_inspected(launch, mn_store_find(launch->store, source.start));
}

Tabulation *tabulate(Launch *launch, const MnExpr *expr, Trips trips) {
    Buffer key = key_of_pass(launch, KEY_EXPRESSION);
    const Limit *limit = &launch->limit;
    add_number(&key, trips.count);
    add_number(&key, limit->counts ? (int64_t)limit->serial : 0);
    add_number(&key, limit->counts ? launch->counters[limit->counter] * 2 + (limit->counter == trips.counter) : 0);
    add_expression(launch, &key, expr, trips);
    Tabulation *entry = find_entry(launch, &key);
    if (!entry->table)
        fill(launch, entry, expr, trips);
    return entry;
}

MnTable *table_of_indices(Launch *launch, Tabulation *addresses, uintptr_t base, int size) {
    const MnTable *table = addresses->table;
    Buffer key = buffer_new(&launch->brief);
    const int64_t numbers[] = {KEY_INDICES, (int64_t)addresses->serial, (int64_t)base, size};
    buffer_append(&key, numbers, sizeof numbers);
    Tabulation *entry = find_entry(launch, &key);
    if (entry->table)
        return entry->table;
    entry->table = new_table(launch, table->slot_count, table->pe_count);
    for (size_t i = 0; i < (size_t)table->slot_count * table->pe_count; i++)
        entry->table->words[i] = table->words[i] ? (table->words[i] - base) / size : 0;
    return entry->table;
}

static int compare_words(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

bool has_duplicates(Launch *launch, Tabulation *addresses) {
    if (!addresses->duplicates) {
        size_t count = (size_t)addresses->table->slot_count * addresses->table->pe_count;
        uint64_t *sorted = arena_alloc(&launch->brief, count * sizeof *sorted);
        memcpy(sorted, addresses->table->words, count * sizeof *sorted);
        qsort(sorted, count, sizeof *sorted, compare_words);
        addresses->duplicates = -1;
        for (size_t i = 1; i < count; i++)
            if (sorted[i] && sorted[i] == sorted[i - 1])
                addresses->duplicates = 1;
    }
    return addresses->duplicates > 0;
}

MnTable *table_of_counter(Launch *launch, int axis) {
    Buffer key = key_of_pass(launch, KEY_COUNTER);
    add_number(&key, axis);
    Tabulation *entry = find_entry(launch, &key);
    if (entry->table)
        return entry->table;
    MnTable *table = new_table(launch, (int)launch->grid.layout.axes[axis].block, busy_pe_count(launch));
    int64_t origin[MN_MAX_RANK];
    for (int pe = 0; pe < table->pe_count; pe++)
        if (pe_origin(launch, pe, origin))
            for (int slot = 0; slot < table->slot_count; slot++)
                table->words[slot * table->pe_count + pe] = counter_at(&launch->grid, axis, origin[axis] + slot);
    return entry->table = table;
}

MnTable *table_of_trips(Launch *launch, Trips trips) {
    Buffer key = buffer_new(&launch->brief);
    const int64_t first = launch->counters[trips.counter], numbers[] = {KEY_TRIPS, first, trips.count};
    buffer_append(&key, numbers, sizeof numbers);
    Tabulation *entry = find_entry(launch, &key);
    if (entry->table)
        return entry->table;
    entry->table = new_table(launch, trips.count, 1);
    entry->table->is_broadcast = true;
    for (int trip = 0; trip < trips.count; trip++)
        entry->table->words[trip] = first + trip;
    return entry->table;
}

/* Along an axis, a block's cells differ only in lying before or after the two places where the iterations start and
 * end in their blocks. */
static int pattern_along(const Grid *grid, int axis, int64_t within) {
    int64_t block = grid->layout.axes[axis].block;
    int64_t start = active_first(grid, axis) % block, end = active_end(grid, axis) % block;
    return (start && within >= start) + (end && end != start && within >= end);
}

int slot_in_table_of_lanes(const Grid *grid, int cell) {
    int within[MN_MAX_NEST], slot = 0;
    cell_coordinates(grid, cell, within);
    for (int axis = 0; axis < grid->rank; axis++)
        slot = slot * (pattern_along(grid, axis, grid->layout.axes[axis].block - 1) + 1) +
               pattern_along(grid, axis, within[axis]);
    return slot + 1;
}

MnTable *table_of_lanes(Launch *launch) {
    const Grid *grid = &launch->grid;
    Buffer key = key_of_pass(launch, KEY_LANES);
    Tabulation *entry = find_entry(launch, &key);
    if (entry->table)
        return entry->table;
    int slot_count = slot_in_table_of_lanes(grid, grid->cell_count - 1) + 1;
    int *cell_of_slot = arena_alloc(&launch->brief, slot_count * sizeof *cell_of_slot);
    for (int cell = 0; cell < grid->cell_count; cell++)
        cell_of_slot[slot_in_table_of_lanes(grid, cell)] = cell;
    MnTable *table = new_table(launch, slot_count, busy_pe_count(launch));
    int64_t origin[MN_MAX_RANK];
    for (int pe = 0; pe < table->pe_count; pe++)
        if (pe_origin(launch, pe, origin))
            for (int slot = 1; slot < slot_count; slot++)
                table->words[slot * table->pe_count + pe] = enter_lane(launch, origin, cell_of_slot[slot]);
    return entry->table = table;
}
