/* Reports of accesses that nothing orders: races, updates that every gang repeats, and missing waits. */
#include "runtime/devices/checked/checks/privates.h"
#include "runtime/devices/checked/reports/phrases.h"

#include <string.h>

static void mend_race(const Access *access, Race race) {
    Subject subject = subject_of(access);
    const char *reduction = access->source->reduction;
    const char *name = *access->source->variable ? access->source->variable : subject.shape.name;
    bool is_number = subject.shape.rank == 0 && subject.shape.size <= access->size;
    bool overwrites = race.earlier_writes && !access->reads;
    if (*reduction && is_number)
        finding_mend(race.loop, "add reduction(%s:%s) here", reduction, name);
    else if (*reduction)
        finding_mend(race.loop, "put 'atomic update' before the statement, or add reduction(%s:%s) here", reduction,
                     name);
    else if (race.is_between_gangs)
        finding_mend(race.loop, "split the region between the two, or give it num_gangs(1)");
    else if (overwrites && (race.was_read_back || is_number))
        finding_mend(race.loop, "add private(%s) here if it is work space, or else seq", name);
    else if (overwrites || strcmp(site_place(race.earlier), site_place(access->site)) != 0 || is_number)
        finding_mend(race.loop, "make the accesses 'atomic' if any order will do, or else add seq here");
    else
        finding_mend(race.loop, "add seq here, or write the results to another array");
}

void report_race(const Access *access, Race race) {
    /* One clause on the loop mends all the races on a variable. */
    if (!is_news(access, MISTAKE_RACE) || !is_first_mention("racing loop", race.loop, subject_of(access).shape.name))
        return;
    const char *party = race.is_between_gangs ? "gang" : "iteration";
    finding_error(access->site, MISTAKE_RACE, "one %s %s, which another %s", party,
                  deed_of(access, access->address).text, verb_for(false, race.earlier_writes));
    finding_note(race.earlier, "the other %s %s it here", party, verb_for(false, race.earlier_writes));
    finding_note(race.loop, race.is_between_gangs ? "the gangs of this region do not wait for each other"
                                                  : "this loop declares its iterations parallel");
    mend_race(access, race);
}

void report_atomic_on_own_copy(const Access *access) {
    if (!is_news(access, MISTAKE_RACE))
        return;
    const Private *variable = access->variable;
    finding_error(access->site, MISTAKE_RACE, "one gang %s atomically, but the others do not see that",
                  deed_of(access, access->address).text);
    finding_note(variable->site, "no clause names '%s', so each gang has a copy of its own",
                 variable->source->variable);
    finding_mend(variable->site, "add copy(%s)", variable->source->variable);
}

void report_unfinished_reduction(const Access *access, Site *reduction) {
    if (!is_news(access, MISTAKE_RACE))
        return;
    finding_error(access->site, MISTAKE_RACE, "one gang %s, which holds only that gang's share of a reduction",
                  deed_of(access, access->address).text);
    finding_note(reduction, "the gangs share this loop out, and do not wait for each other");
    finding_mend(reduction, "end the region after this loop, and name the variable in its reduction clause");
}

void report_foreign_share(const Access *access, Site *store) {
    if (!is_news(access, MISTAKE_RACE))
        return;
    finding_error(access->site, MISTAKE_RACE, "one gang %s, which another has set only in its own copy",
                  deed_of(access, access->address).text);
    finding_note(store, "the other gang writes it here, in its share of a loop");
    finding_mend(store, "give that loop 'seq' or 'vector' and no 'gang', so that each gang runs all of it");
}

void report_last_value(const Access *access, Site *store) {
    if (!is_news(access, MISTAKE_RACE))
        return;
    const char *name = access->variable->source->variable;
    finding_error(access->site, MISTAKE_RACE, "one gang %s, whose value depends on the iteration that it ran last",
                  deed_of(access, access->address).text);
    finding_note(store, "the gangs share this loop out, and each sets a copy of its own");
    finding_mend(store, "add private(%s) here, and work out the value that is needed after the loop", name);
}

void report_repeated_update(Site *update, Site *region, Site *loop) {
    if (!finding_is_new(update, MISTAKE_GANG_COUNT, update->text))
        return;
    finding_error(update, MISTAKE_GANG_COUNT, "every gang repeats this update of '%s', which is in no gang loop",
                  update->text);
    finding_note(region, "no clause says how many gangs this region has, so the result depends on the device");
    if (loop)
        finding_mend(loop, "put a 'loop' directive before this loop, or give the region num_gangs(1)");
    else
        finding_mend(region, "move the update out of this region, or add num_gangs(1)");
}

static Phrase current_party(void) {
    Phrase party;
    int async = order_current_async();
    PHRASE(party, async == ACCC_ASYNC_SYNC ? "a synchronous directive" : "queue %d", async);
    return party;
}

static void mend_wait(Site *site, const Step *step, bool is_by_host) {
    if (is_by_host)
        finding_mend(site, "add 'wait(%d)' before this line", step->async);
    else
        finding_mend(site, "add wait(%d) to this directive, or a 'wait(%d)' directive before it", step->async,
                     step->async);
}

void report_missing_wait_on_device(const Access *access, uintptr_t address, const Step *step, Site *earlier,
                                   bool earlier_writes) {
    if (!is_news(access, MISTAKE_MISSING_WAIT))
        return;
    finding_error(access->site, MISTAKE_MISSING_WAIT, "%s %s, which queue %d may still be %s", current_party().text,
                  deed_of(access, address).text, step->async, earlier_writes ? "writing" : "reading");
    finding_note(earlier, "queue %d %s it here", step->async, verb_for(false, earlier_writes));
    /* Queued work can have used what a directive maps only if that is a data construct, and this its end. */
    if (!access->source && access->copy && access->copy->site == access->site)
        finding_mend(access->site, "add 'wait(%d)' before the end of this construct", step->async);
    else
        mend_wait(site_of_directive(), step, false);
}

void report_missing_wait_on_host(Site *site, int action, uintptr_t address, const Step *step, bool is_by_host) {
    const Shape *shape = step->shape;
    if (!finding_is_new(site, MISTAKE_MISSING_WAIT, shape->name))
        return;
    address = address > step->host_start ? address : step->host_start;
    finding_error(site, MISTAKE_MISSING_WAIT, "%s %s %s, which queue %d may still be copying %s the device",
                  is_by_host ? "the host" : current_party().text,
                  action == ACCC_HOST_FREES ? "frees" : verb_for(false, action == ACCC_HOST_WRITES),
                  element_text(shape, address).text, step->async, step->writes_host ? "from" : "to");
    finding_note(step->site, "the copy was queued here");
    mend_wait(site, step, is_by_host);
}
