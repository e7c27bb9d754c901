/* Between two L1s, within one phase, these are errors:
 *   - a read or an atomic operation after a store that it is not sure to see;
 *   - a store after a read, with nothing to order them: the same mistake, in the threads' other order;
 *   - a store that a barrier orders after another, though the other may reach memory later.
 * Two stores in no order are none: either may win on any machine. */
#include "simulators/pezy/coherence.h"

#include <string.h>

/* Marks that outlive their phase only save the time to allocate them again. */
#define KEPT_SHADOW_BYTES ((size_t)256 << 20)
#define LAST_TICK_TO_START_AT (UINT32_MAX / 2)

static unsigned running_pe(const Coherence *coherence) {
    return (unsigned)coherence->processor->team.thread / PEZY_PE_THREADS;
}

static Mark new_mark(const Coherence *coherence, const AcccSimSite *site, unsigned detail) {
    AcccSimAddress number = ((AcccSimAddress)site - coherence->image) / _Alignof(AcccSimSite);
    return (Mark){coherence->visibility.now, running_pe(coherence), detail, number >> MARK_SITE_BITS ? 0 : number};
}

static const AcccSimSite *site_of(const Coherence *coherence, Mark mark) {
    return mark.site ? (const AcccSimSite *)(coherence->image + mark.site * _Alignof(AcccSimSite)) : NULL;
}

static bool is_of_this_phase(const Coherence *coherence, Tick time) {
    return time >= coherence->visibility.phase_start;
}

static bool barrier_since(Coherence *coherence, int level, Tick time) {
    return history_of(&coherence->visibility, running_pe(coherence))->met[level] > time;
}

static const char *flush_for(int level) {
    if (level == ACCC_PEZY_VILLAGE)
        return "flush_L1()";
    return level == ACCC_PEZY_CITY ? "flush_L2()" : "flush()";
}

static _Noreturn void report_conflict(Coherence *coherence, const char *deed, const AcccSimSite *site, Mark other,
                                      const char *other_deed, int level) {
    SimError text;
    sim_fail(&text, "%s", deed);
    sim_append_place(&text, site);
    if (common_level(other.pe, running_pe(coherence)) == SAME_L1) {
        sim_fail_append(&text, " what another PE %s", other_deed); /* Only the first of several readers is known. */
    } else {
        sim_fail_append(&text, " what PE %d %s", coherence->first_pe + (int)other.pe, other_deed);
        sim_append_place(&text, site_of(coherence, other));
    }
    sim_processor_abort(coherence->processor, "%s: missing flush; the caches are not coherent, so %s must come between",
                        text.text, flush_for(level));
}

static inline ShadowPage *page_of(Coherence *coherence, Access access) {
    ShadowPage *page = shadow_page_if_ready(&coherence->shadow, access.address, access.size);
    if (!page && !(page = shadow_page(&coherence->shadow, access.address, access.size)))
        sim_processor_abort(coherence->processor, OUT_OF_HOST_MEMORY);
    return page;
}

static size_t first_mark(const ShadowPage *page, Access access) {
    return access.address % SHADOW_PAGE >> page->shift;
}

static size_t end_mark(const ShadowPage *page, Access access) {
    return (access.address % SHADOW_PAGE + access.size) >> page->shift;
}

/* Returns whether the read may get its value from elsewhere than the reader's own L1. */
static bool check_read(Coherence *coherence, Mark store, const AcccSimSite *site) {
    if (!is_of_this_phase(coherence, store.time))
        return true;
    unsigned pe = running_pe(coherence);
    int level = common_level(store.pe, pe);
    if (level == SAME_L1 || store.detail == STORE_AGREED)
        return false;
    /* A guess for compare-and-exchange may be out of date. */
    if (store.detail == STORE_ATOMIC && !barrier_since(coherence, level, store.time))
        return false;
    if (!visibility_is_seen(&coherence->visibility, store.pe, store.time, pe))
        report_conflict(coherence, "read", site, store, "wrote", level);
    return true;
}

/* The smallest unit that holds the readers and the running thread. */
static inline int level_with_readers(const Coherence *coherence, Mark read) {
    int level = common_level(read.pe, running_pe(coherence));
    return level > read.detail ? level : read.detail;
}

/* A barrier over all of them lets it forget the earlier readers. */
static inline void note_read(Coherence *coherence, Mark *read, const AcccSimSite *site) {
    Mark mark = *read;
    if (is_of_this_phase(coherence, mark.time)) {
        int level = level_with_readers(coherence, mark);
        if (!barrier_since(coherence, level, mark.time)) {
            *read = (Mark){coherence->visibility.now, mark.pe, level, mark.site};
            return;
        }
    }
    *read = new_mark(coherence, site, SAME_L1);
}

static __attribute__((noinline)) void check_load(Coherence *coherence, uint64_t address, size_t size,
                                                 const AcccSimSite *site) {
    coherence_settle(coherence); /* The thread may be reading back its own store. */
    Access access = {address, size, site};
    ShadowPage *page = page_of(coherence, access);
    bool has_stores = is_of_this_phase(coherence, page->last_store);
    for (size_t i = first_mark(page, access), end = end_mark(page, access); i < end; i++)
        if (!has_stores || check_read(coherence, page->stores[i], access.site))
            note_read(coherence, &page->reads[i], access.site);
}

/* Most loads are of one mark, in a page that this phase only reads. */
void coherence_load(Coherence *coherence, uint64_t address, size_t size, const AcccSimSite *site) {
    ShadowPage *page = shadow_page_if_ready(&coherence->shadow, address, size);
    if (page && size >> page->shift == 1 && !is_of_this_phase(coherence, page->last_store))
        note_read(coherence, &page->reads[address % SHADOW_PAGE >> page->shift], site);
    else
        check_load(coherence, address, size, site);
}

static void check_earlier_reads(Coherence *coherence, Mark read, const AcccSimSite *site) {
    unsigned pe = running_pe(coherence);
    int level = level_with_readers(coherence, read);
    if (is_of_this_phase(coherence, read.time) && level != SAME_L1 && !barrier_since(coherence, level, read.time) &&
        history_of(&coherence->visibility, pe)->last_atomic <= read.time)
        report_conflict(coherence, "wrote", site, read, "read", level);
}

/* Whether a store may still sit in a cache that the running thread does not share. */
static bool is_held_back(Coherence *coherence, Mark store) {
    unsigned pe = running_pe(coherence);
    return is_of_this_phase(coherence, store.time) && store.detail != STORE_ATOMIC &&
           common_level(store.pe, pe) != SAME_L1 &&
           !visibility_has_left(&coherence->visibility, store.pe, store.time, pe);
}

static void check_earlier_store(Coherence *coherence, Mark store, const AcccSimSite *site) {
    int level = common_level(store.pe, running_pe(coherence));
    if (is_held_back(coherence, store) && barrier_since(coherence, level, store.time))
        report_conflict(coherence, "overwrote", site, store, "wrote", level);
}

static void note_change(Coherence *coherence, Access access) {
    ShadowPage *page = page_of(coherence, access);
    page->last_store = coherence->visibility.now;
    for (size_t i = first_mark(page, access), end = end_mark(page, access); i < end; i++) {
        check_earlier_reads(coherence, page->reads[i], access.site);
        check_earlier_store(coherence, page->stores[i], access.site);
        page->stores[i] = new_mark(coherence, access.site, STORE_PLAIN);
    }
}

static void note_same_value(Coherence *coherence, Access access) {
    ShadowPage *page = page_of(coherence, access);
    if (!is_of_this_phase(coherence, page->last_store))
        return;
    for (size_t i = first_mark(page, access), end = end_mark(page, access); i < end; i++)
        if (is_held_back(coherence, page->stores[i]))
            page->stores[i].detail = STORE_AGREED;
}

/* The usual sizes stand apart, since a copy of unknown length is a call. */
static inline uint64_t read_number(const void *bytes, size_t size) {
    uint64_t number = 0;
    if (size == sizeof(uint64_t))
        memcpy(&number, bytes, sizeof(uint64_t));
    else if (size == sizeof(uint32_t))
        memcpy(&number, bytes, sizeof(uint32_t));
    else
        memcpy(&number, bytes, size);
    return number;
}

void coherence_judge_pending(Coherence *coherence) {
    PendingStore *store = &coherence->pending;
    bool changed = read_number(store->bytes, store->access.size) != store->before;
    store->bytes = NULL;
    if (changed)
        note_change(coherence, store->access);
    else
        note_same_value(coherence, store->access);
}

void coherence_store(Coherence *coherence, uint64_t address, size_t size, const AcccSimSite *site, const void *bytes) {
    Access access = {address, size, site};
    int thread = coherence->processor->team.thread;
    coherence_settle(coherence);
    coherence->last_stores[thread / PEZY_VILLAGE_THREADS] = (LastStore){coherence->visibility.now, thread, access.site};
    if (!bytes || access.size > sizeof coherence->pending.before) {
        note_change(coherence, access);
        return;
    }
    coherence->pending.bytes = bytes;
    coherence->pending.access = access;
    coherence->pending.before = read_number(bytes, access.size);
}

void coherence_atomic(Coherence *coherence, Access access, bool changes) {
    ShadowPage *page = page_of(coherence, access);
    visibility_note_atomic(&coherence->visibility, running_pe(coherence));
    for (size_t i = first_mark(page, access), end = end_mark(page, access); i < end; i++) {
        Mark *store = &page->stores[i];
        if (is_held_back(coherence, *store))
            report_conflict(coherence, "accessed atomically", access.site, *store, "wrote", ACCC_PEZY_CHIP);
        if (changes) {
            *store = new_mark(coherence, access.site, STORE_ATOMIC);
            page->last_store = store->time;
        }
    }
}

static void start_phase(Coherence *coherence) {
    bool is_late = coherence->visibility.now > LAST_TICK_TO_START_AT;
    if (is_late || coherence->shadow.bytes > KEPT_SHADOW_BYTES)
        shadow_clear(&coherence->shadow);
    if (is_late) {
        memset(&coherence->visibility, 0, sizeof coherence->visibility);
        memset(coherence->last_stores, 0, sizeof coherence->last_stores);
    }
    visibility_start_phase(&coherence->visibility);
}

void coherence_barrier(Coherence *coherence, int level, PezyUnit unit, bool flushes) {
    if (flushes && level == ACCC_PEZY_CHIP)
        start_phase(coherence);
    else
        visibility_note_barrier(&coherence->visibility, level, unit, flushes);
}

bool coherence_begin(Coherence *coherence, SimProcessor *processor, int first_pe, uint64_t end) {
    coherence->processor = processor;
    coherence->image = processor->call->program->image.start;
    coherence->first_pe = first_pe;
    coherence->pending.bytes = NULL;
    start_phase(coherence);
    return shadow_cover(&coherence->shadow, end);
}

bool coherence_end(Coherence *coherence, SimError *error) {
    for (int village = 0; village < PEZY_CHIP_THREADS / PEZY_VILLAGE_THREADS; village++) {
        const LastStore *store = &coherence->last_stores[village];
        if (!is_of_this_phase(coherence, store->time) ||
            store->time < coherence->visibility.villages[village].flushed[ACCC_PEZY_CHIP])
            continue;
        sim_fail(error, "%s", "");
        coherence->processor->machine->name_thread(error, store->thread);
        sim_fail_append(error, " wrote");
        sim_append_place(error, store->site);
        return sim_fail_append(error, " what never left the caches: missing flush; the kernel must end in flush()");
    }
    return true;
}
