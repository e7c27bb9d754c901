#include "runtime/devices/checked/reports.h"

#include "runtime/devices/checked/privates.h"

#include <stdio.h>
#include <string.h>

typedef struct Phrase {
    char text[3 * ELEMENT_TEXT_SIZE];
} Phrase;

#define PHRASE(phrase, ...) snprintf((phrase).text, sizeof(phrase).text, __VA_ARGS__)

/* What an access is to, and where its addresses lie in that. */
typedef struct Subject {
    Shape shape;
    uintptr_t shift;
} Subject;

static bool is_fortran(const Site *site) {
    return site->flags & ACCC_SITE_FORTRAN;
}

static Subject subject_of(const Access *access) {
    const Copy *copy = access->copy;
    if (copy)
        return (Subject){copy->shape, copy->host.start - copy->device};
    const Private *variable = access->variable;
    const char *name = variable ? variable->source->variable : access->source ? access->source->variable : "";
    name = *name ? name : "the memory from acc_malloc";
    uintptr_t start = variable ? variable->shadow.start : access->memory->start;
    size_t size = variable ? variable->shadow.size : access->memory->end - start;
    if (!access->source || size == access->source->size)
        return (Subject){shape_of_object(name, start, size), 0};
    return (Subject){shape_of_elements(name, start, access->source->size, is_fortran(access->site)), 0};
}

/* Whether it is to be printed. */
static bool is_news(const Access *access, Mistake mistake) {
    return !has_reported(access->site, mistake) && finding_is_new(access->site, mistake, subject_of(access).shape.name);
}

static const char *verb(bool reads, bool writes) {
    return !writes ? "reads" : reads ? "updates" : "writes";
}

/* Such as: reads 'a[7]' (as 'p[i + 1]') */
static Phrase deed(const Access *access, uintptr_t address) {
    Subject subject = subject_of(access);
    ElementText element = element_text(&subject.shape, address + subject.shift);
    const char *written = access->site->text;
    Phrase phrase, quoted;
    PHRASE(quoted, "'%s'", written ? written : "");
    bool adds_nothing =
        !written || !*written || strstr(element.text, quoted.text) || strcmp(written, subject.shape.name) == 0;
    PHRASE(phrase, adds_nothing ? "%s %s" : "%s %s (as '%s')", verb(access->reads, access->writes), element.text,
           written);
    return phrase;
}

static ElementText element_of(const Copy *copy, uintptr_t device) {
    return element_text(&copy->shape, host_address_in(copy, device));
}

static const char *clause_name(const Copy *copy) {
    static const char *const names[] = {
        [ACCC_COPY] = "copy", [ACCC_COPYIN] = "copyin", [ACCC_COPYOUT] = "copyout", [ACCC_CREATE] = "create"};
    return names[copy->action];
}

static void note_mapping(const Copy *copy, const char *rest) {
    if (copy->is_implicit || copy->site->caller)
        finding_note(copy->site, "'%s' was mapped here%s", copy->shape.name, rest);
    else
        finding_note(copy->site, "%s(%s) mapped it here%s", clause_name(copy), copy->operand, rest);
}

static void note_reuse(const Copy *copy) {
    if (copy->was_orphan)
        finding_note(copy->site,
                     "this mapping of '%s' has outlived its host memory; end it with 'exit data delete(%s)'",
                     copy->shape.name, copy->operand);
}

void report_out_of_bounds(const Access *access) {
    if (!is_news(access, MISTAKE_OUT_OF_BOUNDS))
        return;
    const Memory *memory = access->memory;
    const Copy *copy = access->copy;
    uintptr_t outside =
        access->address < memory->start || access->address > memory->end ? access->address : memory->end;
    finding_error(access->site, MISTAKE_OUT_OF_BOUNDS, "the device %s, which is outside %s", deed(access, outside).text,
                  copy ? "the mapped section" : "its allocation");
    if (!copy) {
        finding_note(memory->site, "it has %zu bytes", (size_t)(memory->end - memory->start));
        finding_mend(memory->site, "correct the subscript, or %s",
                     memory->site ? "ask acc_malloc for more here" : "widen the section in the clause that copies it");
        return;
    }
    Phrase extent;
    PHRASE(extent, ", from %s to %s", element_of(copy, memory->start).text, element_of(copy, memory->end - 1).text);
    note_mapping(copy, extent.text);
    note_reuse(copy);
    if (copy->site->caller)
        finding_mend(copy->site, "correct the subscript, or map more bytes here");
    else if (copy->shape.is_distributed && !strchr(copy->operand, ':'))
        finding_mend(access->site, "widen the shadow of '%s', or correct the subscript", copy->shape.name);
    else if (!strchr(copy->operand, ':'))
        finding_mend(access->site, "correct the subscript or the bounds of its loop");
    else
        finding_mend(copy->site, "widen the section in %s(%s) to hold %s, or correct the subscript", clause_name(copy),
                     copy->operand, element_of(copy, outside).text);
}

void report_unset_on_device(const Access *access) {
    if (!is_news(access, MISTAKE_UNSET))
        return;
    const Copy *copy = access->copy;
    finding_error(access->site, MISTAKE_UNSET, "the device %s, which nothing has written",
                  deed(access, access->address).text);
    if (!copy) {
        finding_note(access->memory->site, "it was allocated here");
        finding_mend(access->memory->site, "fill it first, as with acc_memcpy_to_device");
        return;
    }
    note_mapping(copy, ", and this element was not copied in");
    if (copy->action == ACCC_COPY || copy->action == ACCC_COPYIN || copy->is_implicit)
        finding_mend(copy->site, "name the element in a copyin clause or in 'update device'");
    else
        finding_mend(copy->site, "write %s(%s) for %s, or add 'update device(%s)' before the region",
                     copy->action == ACCC_COPYOUT ? "copy" : "copyin", copy->operand, clause_name(copy), copy->operand);
}

void report_unset_private(const Access *access) {
    if (!is_news(access, MISTAKE_UNSET))
        return;
    const Private *variable = access->variable;
    finding_error(access->site, MISTAKE_UNSET, "the device %s, which nothing has written",
                  deed(access, access->address).text);
    finding_note(variable->site, "private(%s) made a copy here, which starts with no value",
                 variable->source->variable);
    finding_mend(variable->site, "set it first, or write firstprivate(%s) on the compute construct",
                 variable->source->variable);
}

void report_unset_on_host(const Copy *copy, uintptr_t address, Site *reader, Site *transfer) {
    if (!finding_is_new(reader, MISTAKE_UNSET, copy->shape.name))
        return;
    finding_error(reader, MISTAKE_UNSET, "the host reads %s, which came from device memory that nothing had written",
                  element_of(copy, address).text);
    finding_note(transfer, "it was copied to the host here");
    finding_mend(copy->site, "write %s(%s) for %s, or copy back only what the device sets",
                 copy->action == ACCC_COPYOUT ? "copy" : "copyin", copy->operand, clause_name(copy));
}

void report_stale_on_device(const Access *access, uintptr_t address, Site *writer) {
    if (!is_news(access, MISTAKE_STALE))
        return;
    const Copy *copy = access->copy;
    finding_error(access->site, MISTAKE_STALE, "the device %s, which the host has since changed",
                  deed(access, address).text);
    if (writer)
        finding_note(writer, "the host wrote it here");
    else if (copy->shape.is_distributed)
        note_mapping(copy, "; what changed it is a library, or a directive such as 'reflect' without 'acc'");
    else
        note_mapping(copy, "; what changed it is a library, or a file that was built without -fsanitize=acc");
    note_reuse(copy);
    finding_mend(writer ? writer : access->site, "add 'update device(%s)' between the change and the region",
                 copy->operand);
}

static void mend_lost_value(const Copy *copy) {
    const char *operand = copy->operand;
    if (copy->is_firstprivate) {
        finding_note(copy->site, "no clause names '%s', so the region changed only a copy of its own", operand);
        finding_mend(copy->site, "add copy(%s) or a reduction clause", operand);
    } else if (copy->end_site == copy->site) {
        note_mapping(copy, ", and nothing copied it back");
        finding_mend(copy->site, "write %s(%s) for %s, or add 'update self(%s)' while it is mapped",
                     copy->action == ACCC_CREATE ? "copyout" : "copy", operand, clause_name(copy), operand);
    } else {
        finding_note(copy->end_site, "the device's copy ended here, and was not copied back");
        finding_mend(copy->end_site, "end it with copyout(%s), or add 'update self(%s)' before", operand, operand);
    }
}

void report_stale_on_host(const Copy *copy, uintptr_t address, Site *reader, Site *writer) {
    if (!finding_is_new(reader, MISTAKE_STALE, copy->shape.name))
        return;
    finding_error(reader, MISTAKE_STALE, "the host reads %s, which the device has since changed",
                  element_of(copy, address).text);
    finding_note(writer, "the device wrote it here");
    note_reuse(copy);
    if (copy->end_site)
        mend_lost_value(copy);
    else
        finding_mend(reader, "add 'update self(%s)' before the host reads it", copy->operand);
}

void report_undone_change(const Copy *copy, uintptr_t address, Site *reader, Site *writer) {
    if (!finding_is_new(reader, MISTAKE_STALE, copy->shape.name))
        return;
    finding_error(reader, MISTAKE_STALE, "the host reads %s, where the device's older value has replaced the host's",
                  element_of(copy, address).text);
    finding_note(writer, "the host wrote it here");
    finding_note(copy->end_site, "it was copied back here");
    finding_mend(writer, "add 'update device(%s)' after the change", copy->operand);
}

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
    finding_error(access->site, MISTAKE_RACE, "one %s %s, which another %s", party, deed(access, access->address).text,
                  verb(false, race.earlier_writes));
    finding_note(race.earlier, "the other %s %s it here", party, verb(false, race.earlier_writes));
    finding_note(race.loop, race.is_between_gangs ? "the gangs of this region do not wait for each other"
                                                  : "this loop declares its iterations parallel");
    mend_race(access, race);
}

void report_atomic_on_own_copy(const Access *access) {
    if (!is_news(access, MISTAKE_RACE))
        return;
    const Private *variable = access->variable;
    finding_error(access->site, MISTAKE_RACE, "one gang %s atomically, but the others do not see that",
                  deed(access, access->address).text);
    finding_note(variable->site, "no clause names '%s', so each gang has a copy of its own",
                 variable->source->variable);
    finding_mend(variable->site, "add copy(%s)", variable->source->variable);
}

void report_unfinished_reduction(const Access *access, Site *reduction) {
    if (!is_news(access, MISTAKE_RACE))
        return;
    finding_error(access->site, MISTAKE_RACE, "one gang %s, which holds only that gang's share of a reduction",
                  deed(access, access->address).text);
    finding_note(reduction, "the gangs share this loop out, and do not wait for each other");
    finding_mend(reduction, "end the region after this loop, and name the variable in its reduction clause");
}

void report_foreign_share(const Access *access, Site *store) {
    if (!is_news(access, MISTAKE_RACE))
        return;
    finding_error(access->site, MISTAKE_RACE, "one gang %s, which another has set only in its own copy",
                  deed(access, access->address).text);
    finding_note(store, "the other gang writes it here, in its share of a loop");
    finding_mend(store, "give that loop 'seq' or 'vector' and no 'gang', so that each gang runs all of it");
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
                  deed(access, address).text, step->async, earlier_writes ? "writing" : "reading");
    finding_note(earlier, "queue %d %s it here", step->async, verb(false, earlier_writes));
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
                  action == ACCC_HOST_FREES ? "frees" : verb(false, action == ACCC_HOST_WRITES),
                  element_text(shape, address).text, step->async, step->writes_host ? "from" : "to");
    finding_note(step->site, "the copy was queued here");
    mend_wait(site, step, is_by_host);
}

static void mend_host_pointer(const Access *access, HostPointer pointer, const Copy *target) {
    const char *name = pointer.text ? pointer.text : access->site->text;
    if (pointer.holder)
        note_mapping(pointer.holder, ", with the host's value of the pointer");
    else if (pointer.text)
        finding_note(pointer.region, "this region was given the host's value of '%s'", name);
    else
        finding_note(pointer.region, "this region did not get the pointer from a data clause");
    Site *site = pointer.holder ? pointer.holder->site : pointer.region;
    if (pointer.holder && target && !target->is_implicit)
        finding_mend(site, "add attach(%s) once both are mapped", name);
    else if (pointer.holder)
        finding_mend(site, "also map its target, as with copyin(%s%s), which does an attach", name,
                     is_fortran(access->site) ? "" : "[0:n]");
    else
        finding_mend(site, "name its data in a clause such as copy, and attach any pointer that is stored in "
                           "mapped data; deviceptr takes only device addresses");
}

void report_host_pointer(const Access *access, HostPointer pointer) {
    /* What a Fortran kernel loads is a part of a descriptor, for which the user has no name. */
    Phrase array;
    const char *text = access->site->text, *subscripts = strrchr(text, '(');
    if (pointer.holder && is_fortran(access->site) && subscripts && !strchr(subscripts, '%')) {
        PHRASE(array, "%.*s", (int)(subscripts - text), text);
        pointer.text = array.text;
    }
    const char *name = pointer.text ? pointer.text : access->source->variable;
    if (!finding_is_new(access->site, MISTAKE_HOST_POINTER, name))
        return;
    const Copy *target = copy_in(pointer.address, pointer.address + 1);
    Shape shape = shape_of_elements(name, pointer.value, access->size, is_fortran(access->site));
    shape.is_flat = shape.is_fortran;
    Phrase what;
    if (target || pointer.text)
        PHRASE(what, "%s (as '%s')", element_text(target ? &target->shape : &shape, pointer.address).text,
               access->site->text);
    else
        PHRASE(what, "'%s'", access->site->text);
    finding_error(access->site, MISTAKE_HOST_POINTER, "the device %s %s through %s",
                  verb(access->reads, access->writes), what.text,
                  pointer.text && !pointer.value ? "a null pointer" : "a pointer to host memory");
    mend_host_pointer(access, pointer, target);
}

void report_device_pointer(Site *site, bool writes, const Memory *memory, uintptr_t address) {
    const Copy *copy = copy_at_device(memory, address);
    if (!finding_is_new(site, MISTAKE_DEVICE_POINTER, copy ? copy->shape.name : ""))
        return;
    if (copy) {
        finding_error(site, MISTAKE_DEVICE_POINTER, "the host %s the device's copy of %s", verb(false, writes),
                      element_of(copy, address).text);
        note_mapping(copy, "");
    } else {
        finding_error(site, MISTAKE_DEVICE_POINTER, "the host %s byte %zu of memory from acc_malloc",
                      verb(false, writes), (size_t)(address - memory->start));
        finding_note(memory->site, "it was allocated here");
    }
    finding_mend(site, "do this in a region with a deviceptr clause, or %s",
                 copy ? "use the host's address, outside host_data" : "copy the bytes with an acc_memcpy routine");
}

void report_stray_loop(Site *loop, const char *function) {
    if (!finding_is_new(loop, MISTAKE_MISSING_REGION, ""))
        return;
    finding_error(loop, MISTAKE_MISSING_REGION, "the host runs this loop itself, in order and with the host's data");
    finding_note(loop, "its directive is in no compute construct, and '%s' is not a routine", function);
    finding_mend(loop, "write 'parallel loop', or put a 'parallel' or 'kernels' construct around it");
}
