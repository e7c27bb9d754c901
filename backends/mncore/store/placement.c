#include "backends/mncore/store/placement.h"

#include <stdlib.h>
#include <string.h>

/* A write keeps a bank from being read for two more steps. */
enum { WRITE_DELAY = 2 };

/* What becomes of the planes in LM that are not needed. */
typedef enum Others {
    OTHERS_STAY,
    OTHERS_SPARED, /* It looks for the room that is cheapest to clear, at the risk of leaving gaps. */
    OTHERS_IGNORED,
} Others;

typedef struct Strategy {
    Others others;
    bool keeps_places;  /* Of the needed planes that are in LM. */
    bool packs_tightly; /* It balances the banks by size and not by accesses, and gives no halo that is not needed. */
} Strategy;

/* Each disturbs more than the one before. Free room comes before balance, or planes that would all fit could push each
 * other out for ever. */
static const Strategy strategies[] = {{OTHERS_STAY, .keeps_places = true},     {OTHERS_SPARED, .keeps_places = true},
                                      {OTHERS_STAY, .keeps_places = false},    {OTHERS_SPARED, .keeps_places = false},
                                      {OTHERS_IGNORED, .keeps_places = false}, {OTHERS_IGNORED, .packs_tightly = true}};

typedef struct Bank {
    bool is_taken[MN_BANK_QUADS];
    uint64_t clearing_costs[MN_BANK_QUADS];
    int64_t load;
} Bank;

typedef struct Entry {
    MnNeed *need;
    int64_t quads, load;
    bool stays;
} Entry;

/* Returns its first quad, or -1. */
static int cheapest_window(const Bank *bank, int64_t quads) {
    int best = -1;
    uint64_t cost = 0, best_cost = UINT64_MAX;
    for (int quad = 0, length = 0; quad < MN_BANK_QUADS && best_cost; quad++) {
        if (bank->is_taken[quad]) {
            cost = length = 0;
            continue;
        }
        cost += bank->clearing_costs[quad];
        if (++length > quads)
            cost -= bank->clearing_costs[quad - quads];
        if (length >= quads && cost < best_cost) {
            best = (int)(quad + 1 - quads);
            best_cost = cost;
        }
    }
    return best;
}

static void take(Bank *banks, const Entry *entry, MnBank bank, int first_quad) {
    memset(banks[bank].is_taken + first_quad, true, entry->quads);
    banks[bank].load += entry->load;
    entry->need->bank = bank;
    entry->need->start = first_quad * MN_CYCLES;
}

/* Equal requests should get equal banks, so that they can share their code. */
static bool place(Bank *banks, const Entry *entry) {
    MnBank lighter = banks[MN_LM1].load < banks[MN_LM0].load ? MN_LM1 : MN_LM0;
    for (int i = 0; i < MN_BANK_COUNT; i++) {
        MnBank bank = (lighter + i) % MN_BANK_COUNT;
        int first_quad = bank == MN_LM0 || !entry->need->needs_lm0 ? cheapest_window(&banks[bank], entry->quads) : -1;
        if (first_quad >= 0) {
            take(banks, entry, bank, first_quad);
            return true;
        }
    }
    return false;
}

static MnHalo ample_room(const MnNeed *need) {
    const MnView *view = &need->plane->view;
    MnHalo room = need->surround.halo;
    mn_halo_widen(&room, &view->halo);
    const MnWish *wish = view->allocation ? &view->allocation->wish : NULL;
    if (wish && wish->has_shadow && wish->rank == view->layout.rank)
        mn_halo_widen(&room, &wish->shadow);
    return room;
}

static Entry entry_for(MnNeed *need, const Strategy *strategy) {
    const MnPlane *plane = need->plane;
    Entry entry = {need,
                   .stays = strategy->keeps_places && plane->is_in_lm && (plane->bank == MN_LM0 || !need->needs_lm0)};
    need->room = entry.stays ? plane->view.halo : strategy->packs_tightly ? need->surround.halo : ample_room(need);
    entry.quads = mn_plane_quads(plane, &need->room);
    entry.load = strategy->packs_tightly ? entry.quads : need->accesses + (need->is_written ? WRITE_DELAY : 0);
    return entry;
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    if (a->stays != b->stays)
        return b->stays - a->stays;
    if (a->need->needs_lm0 != b->need->needs_lm0)
        return b->need->needs_lm0 - a->need->needs_lm0;
    if (a->load != b->load)
        return a->load < b->load ? 1 : -1;
    return (a->need > b->need) - (a->need < b->need);
}

/* The planes that were used last are the dearest to lose. */
static void price_tenants(const MnStore *store, Bank *banks, const Entry *entries, int count) {
    for (MnBank bank = MN_LM0; bank < MN_BANK_COUNT; bank++)
        for (int quad = 0; quad < MN_BANK_QUADS; quad++)
            banks[bank].clearing_costs[quad] = store->tenants[bank][quad] ? store->tenants[bank][quad]->last_use : 0;
    for (int i = 0; i < count; i++) {
        const MnPlane *plane = entries[i].need->plane;
        if (plane->is_in_lm)
            memset(banks[plane->bank].clearing_costs + plane->start / MN_CYCLES, 0,
                   mn_plane_quads(plane, &plane->view.halo) * sizeof *banks->clearing_costs);
    }
}

static bool try_strategy(const MnStore *store, const Strategy *strategy, MnNeed *needs, Entry *entries, int count) {
    Bank banks[MN_BANK_COUNT] = {0};
    for (int i = 0; i < count; i++) {
        /* A halo grows once, when the stencil that matters most first runs. That is the time to balance the banks. */
        if (strategy->keeps_places && needs[i].plane->is_in_lm &&
            !mn_halo_covers(&needs[i].plane->view.halo, &needs[i].surround.halo))
            return false;
        entries[i] = entry_for(&needs[i], strategy);
    }
    if (strategy->others != OTHERS_IGNORED)
        price_tenants(store, banks, entries, count);
    for (Bank *bank = banks; strategy->others == OTHERS_STAY && bank < banks + MN_BANK_COUNT; bank++)
        for (int quad = 0; quad < MN_BANK_QUADS; quad++)
            bank->is_taken[quad] = bank->clearing_costs[quad] > 0;
    qsort(entries, count, sizeof *entries, compare_entries);
    for (const Entry *entry = entries; entry < entries + count; entry++)
        if (entry->stays)
            take(banks, entry, entry->need->plane->bank, entry->need->plane->start / MN_CYCLES);
        else if (!place(banks, entry))
            return false;
    return true;
}

bool mn_choose_places(const MnStore *store, MnNeed *needs, int count) {
    Entry *entries = mn_allocate(count, sizeof *entries);
    bool fits = false;
    for (int i = 0; i < COUNT_OF(strategies) && !fits; i++)
        fits = try_strategy(store, &strategies[i], needs, entries, count);
    free(entries);
    return fits;
}
