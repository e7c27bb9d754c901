#include "runtime/xmp/communication/plans.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A plan for cyclic(n) can be larger than its array, and a loop over sections makes a new one in each step. */
enum { KEPT_PLANS = 64, PLANS_KEPT_AT_ANY_SIZE = 4, KEPT_BYTES = 1 << 24 };

typedef struct Entry {
    PlanKey key;
    Plan *plan;
} Entry;

static Entry entries[KEPT_PLANS]; /* The most recently used first. */

void key_add(PlanKey *key, Word word) {
    key->words = with_room(key->words, key->count, sizeof word);
    key->words[key->count++] = word;
}

static void key_add_dimension(PlanKey *key, const Dimension *dimension) {
    const Word words[] = {dimension->bounds.lower,   dimension->bounds.upper, dimension->dealt.lower,
                          dimension->dealt.upper,    dimension->format,       dimension->node_axis,
                          dimension->width,          dimension->shadow_below, dimension->shadow_above,
                          dimension->has_full_shadow};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        key_add(key, words[i]);
    for (int part = 1; dimension->format == FORMAT_GBLOCK && part < dimension->parts; part++)
        key_add(key, dimension->starts[part]);
}

void key_add_mapping(PlanKey *key, const Object *array) {
    const Object *nodes = array->nodes;
    key_add(key, nodes ? (intptr_t)nodes->group : 0);
    key_add(key, nodes ? nodes->axis_count : 0);
    for (int axis = 0; nodes && axis < nodes->axis_count; axis++)
        key_add(key, nodes->dimensions[axis].parts);
    key_add(key, array->rank);
    for (int d = 0; d < array->rank; d++)
        key_add_dimension(key, &array->dimensions[d]);
}

static bool is_same_key(const PlanKey *a, const PlanKey *b) {
    return a->count == b->count && memcmp(a->words, b->words, a->count * sizeof(Word)) == 0;
}

static void clear(Entry *entry) {
    free(entry->key.words);
    if (entry->plan)
        plan_release(entry->plan);
    *entry = (Entry){0};
}

static size_t batch_bytes(const Batch *batch) {
    size_t bytes = batch->count * sizeof(Piece);
    for (const Piece *piece = batch->pieces; piece < batch->pieces + batch->count; piece++)
        for (int a = 0; a < piece->selection.rank; a++)
            bytes += piece->selection.axes[a].count * sizeof(Run);
    return bytes;
}

static size_t plan_bytes(const Plan *plan) {
    size_t bytes = 0;
    for (const Stage *stage = plan->stages; stage < plan->stages + plan->stage_count; stage++)
        bytes += batch_bytes(&stage->sends) + batch_bytes(&stage->receives) + batch_bytes(&stage->own_from) +
                 batch_bytes(&stage->own_to) + batch_bytes(&stage->remote_writes) + batch_bytes(&stage->remote_reads);
    return bytes;
}

static void clear_those_over_budget(void) {
    size_t bytes = 0;
    for (int age = 0; age < KEPT_PLANS && entries[age].plan; age++) {
        bytes += plan_bytes(entries[age].plan);
        if (age >= PLANS_KEPT_AT_ANY_SIZE && bytes > KEPT_BYTES)
            clear(&entries[age]);
    }
}

Plan *plan_for(PlanKey *key) {
    int age = 0;
    while (age < KEPT_PLANS - 1 && entries[age].plan && !is_same_key(&entries[age].key, key))
        age++;
    Entry entry = entries[age];
    if (entry.plan && is_same_key(&entry.key, key)) {
        free(key->words);
    } else {
        clear(&entry);
        entry = (Entry){.key = *key, .plan = new_zeroed(1, sizeof(Plan))};
        plan_retain(entry.plan);
    }
    memmove(entries + 1, entries, age * sizeof entry);
    entries[0] = entry;
    if (entry.plan->stage_count == 0)
        clear_those_over_budget();
    return entry.plan;
}

Stage *plan_add_stage(Plan *plan) {
    plan->stages = with_room(plan->stages, plan->stage_count, sizeof(Stage));
    return memset(&plan->stages[plan->stage_count++], 0, sizeof(Stage));
}

void plan_retain(Plan *plan) {
    plan->references++;
}

void plan_release(Plan *plan) {
    if (--plan->references > 0)
        return;
    for (Stage *stage = plan->stages; stage < plan->stages + plan->stage_count; stage++) {
        batch_free(&stage->sends);
        batch_free(&stage->receives);
        batch_free(&stage->own_from);
        batch_free(&stage->own_to);
        batch_free(&stage->remote_writes);
        batch_free(&stage->remote_reads);
    }
    free(plan->stages);
    free(plan);
}

void plans_free(void) {
    for (int i = 0; i < KEPT_PLANS; i++)
        clear(&entries[i]);
}
