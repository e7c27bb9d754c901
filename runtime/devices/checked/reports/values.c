/* Reports of accesses that find no value or the wrong one: out of bounds, uninitialised and stale. */
#include "runtime/devices/checked/checks/privates.h"
#include "runtime/devices/checked/reports/phrases.h"

#include <string.h>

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
    finding_error(access->site, MISTAKE_OUT_OF_BOUNDS, "the device %s, which is outside %s",
                  deed_of(access, outside).text, copy ? "the mapped section" : "its allocation");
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
                  deed_of(access, access->address).text);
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
                  deed_of(access, access->address).text);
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
                  deed_of(access, address).text);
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
