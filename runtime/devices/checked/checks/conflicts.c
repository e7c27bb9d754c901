#include "runtime/devices/checked/checks/conflicts.h"

#include "runtime/core/support/failure.h"

#include <string.h>

/* An open loop. Its iterations that are over ran from `start` to before `iteration`. */
typedef struct Level {
    uint64_t start, iteration;
    Site *site;
} Level;

static Level *levels; /* Outermost first. There are none between launches. */
static int level_count, level_capacity;

static void open_level(Site *site) {
    if (level_count == level_capacity)
        levels = reallocate(levels, (size_t)(level_capacity = 2 * level_capacity + 8), sizeof *levels);
    levels[level_count++] = (Level){current_time + 1, current_time + 1, site};
}

void conflicts_begin_launch(Site *region) {
    open_level(region);
}

void conflicts_end_launch(void) {
    level_count = 0;
}

void accc_check_loop(AcccSite *loop) {
    open_level(site_of_kernel(loop));
}

void accc_check_iteration(void) {
    levels[level_count - 1].iteration = ++current_time;
}

void accc_check_loop_end(void) {
    level_count--;
}

static inline const Level *level_parallel_to(uint64_t time) {
    const Level *level = levels + level_count - 1;
    while (level != levels && time < level->start)
        level--;
    return time >= level->start && time < level->iteration ? level : NULL;
}

/* A gang runs its iterations one at a time, so they can all use its own variables as work space. */
static inline bool takes_turns(const Level *level, const Access *access) {
    return !access->memory && (level->site->flags & ACCC_SITE_ONLY_GANGS);
}

static bool stores_same_value(const Access *access, Stamp write, uint64_t birth) {
    return access->value && stamp_time(write) >= (birth ? birth : levels->start) &&
           memcmp((void *)access->address, access->value, access->size) == 0;
}

/* Whether the two may come in either order. Programs count on a plain load seeing an atomic update whole or not at all.
 * A reduction is atomic only towards those of the other gangs. */
static bool may_interleave(const Site *first, const Site *second, bool is_one_launch) {
    if (first->is_reduction || second->is_reduction)
        return is_one_launch && (first->flags & second->flags & ACCC_SITE_ATOMIC);
    if (!is_one_launch)
        return first->flags & second->flags & ACCC_SITE_ATOMIC;
    return (!(first->flags & ACCC_SITE_WRITES) || (first->flags & ACCC_SITE_ATOMIC)) &&
           (!(second->flags & ACCC_SITE_WRITES) || (second->flags & ACCC_SITE_ATOMIC));
}

static Race describe_race(const Level *level, Stamps stamps, bool is_with_write, const Site *site) {
    Site *earlier = stamp_site(is_with_write ? stamps.write : stamps.read);
    bool is_in_one_nest = level_count > 1 && (earlier->nest == site->nest || earlier->nest == ACCC_ANY_NEST ||
                                              site->nest == ACCC_ANY_NEST);
    bool is_between_gangs = level == levels && !is_in_one_nest;
    return (Race){.earlier = earlier,
                  .earlier_writes = is_with_write,
                  .loop = level == levels && is_in_one_nest ? levels[1].site : level->site,
                  .is_between_gangs = is_between_gangs,
                  .was_read_back = stamp_time(stamps.read) >= levels->start};
}

static bool check_race(const Access *access, Stamps stamps, bool is_with_write, uint64_t birth) {
    Stamp earlier = is_with_write ? stamps.write : stamps.read;
    const Level *level = level_parallel_to(stamp_time(earlier));
    if (!level)
        return false;
    if (takes_turns(level, access)) {
        if (!is_with_write || !access->reads || !(access->site->flags & ACCC_SITE_MUST_NOT_CARRY))
            return false;
    } else if (may_interleave(access->site, stamp_site(earlier), true) ||
               stores_same_value(access, stamps.write, birth)) {
        return false;
    }
    if (!has_reported(access->site, MISTAKE_RACE))
        report_race(access, describe_race(level, stamps, is_with_write, access->site));
    return true;
}

static bool check_queues(const Access *access, uintptr_t address, Stamp stamp, bool is_with_write) {
    const Step *step = order_rival_at(stamp_time(stamp));
    Site *earlier = step ? stamp_site(stamp) : NULL;
    if (!earlier || may_interleave(access->site, earlier, false))
        return false;
    report_missing_wait_on_device(access, address, step, earlier, is_with_write);
    return true;
}

/* Of two loads, the one to keep is that which more of the later stores would conflict with. */
static inline bool outlasts(Stamp read, const Access *access, uint64_t launch_start) {
    if (stamp_time(read) < launch_start)
        return order_rival_at(stamp_time(read)) != NULL;
    const Level *level = level_parallel_to(stamp_time(read));
    return level && !takes_turns(level, access);
}

bool conflicts_check(Shadow *shadow, const Access *access, uint64_t birth, bool records) {
    if (!shadow->stamps && !records)
        return false;
    uint64_t launch_start = level_count ? levels->start : UINT64_MAX, unfinished = order_horizon();
    uint64_t horizon = birth ? birth : unfinished < launch_start ? unfinished : launch_start;
    Cells cells = cells_of(shadow, access->address, access->size);
    if (!shadow->stamps)
        shadow_add_stamps(shadow);
    Stamp now = stamp_from(current_time, access->site);
    bool has_conflict = false;
    for (size_t cell = cells.first; cell < cells.end; cell++) {
        Stamps *stamps = &shadow->stamps[cell];
        uint64_t written = stamp_time(stamps->write), read = stamp_time(stamps->read);
        if (written >= horizon && !has_conflict)
            has_conflict = written >= launch_start
                               ? check_race(access, *stamps, true, birth)
                               : check_queues(access, cell_address(shadow, cell), stamps->write, true);
        if (read >= horizon && access->writes && !has_conflict)
            has_conflict = read >= launch_start ? check_race(access, *stamps, false, birth)
                                                : check_queues(access, cell_address(shadow, cell), stamps->read, false);
        if (records && access->writes)
            stamps->write = now;
        else if (records && (read < horizon || !outlasts(stamps->read, access, launch_start)))
            stamps->read = now;
    }
    return has_conflict;
}

bool conflicts_are_settled(const Shadow *shadow, uintptr_t start, uintptr_t end) {
    uint64_t horizon = order_horizon();
    Cells cells = cells_around(shadow, start, end - start);
    for (size_t cell = cells.first; shadow->stamps && horizon != UINT64_MAX && cell < cells.end; cell++)
        if (stamp_time(shadow->stamps[cell].write) >= horizon && order_rival_at(stamp_time(shadow->stamps[cell].write)))
            return false;
    return true;
}
