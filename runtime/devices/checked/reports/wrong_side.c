/* Reports of what belongs to the other side: its addresses, and loops that were meant for the device. */
#include "runtime/devices/checked/reports/phrases.h"

#include <string.h>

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
                     is_in_fortran(access->site) ? "" : "[0:n]");
    else
        finding_mend(site, "name its data in a clause such as copy, and attach any pointer that is stored in "
                           "mapped data; deviceptr takes only device addresses");
}

void report_host_pointer(const Access *access, HostPointer pointer) {
    /* What a Fortran kernel loads is a part of a descriptor, for which the user has no name. */
    Phrase array;
    const char *text = access->site->text, *subscripts = strrchr(text, '(');
    if (pointer.holder && is_in_fortran(access->site) && subscripts && !strchr(subscripts, '%')) {
        PHRASE(array, "%.*s", (int)(subscripts - text), text);
        pointer.text = array.text;
    }
    const char *name = pointer.text ? pointer.text : access->source->variable;
    if (!finding_is_new(access->site, MISTAKE_HOST_POINTER, name))
        return;
    const Copy *target = copy_in(pointer.address, pointer.address + 1);
    Shape shape = shape_of_elements(name, pointer.value, access->size, is_in_fortran(access->site));
    shape.is_flat = shape.is_fortran;
    Phrase what;
    if (target || pointer.text)
        PHRASE(what, "%s (as '%s')", element_text(target ? &target->shape : &shape, pointer.address).text,
               access->site->text);
    else
        PHRASE(what, "'%s'", access->site->text);
    finding_error(access->site, MISTAKE_HOST_POINTER, "the device %s %s through %s",
                  verb_for(access->reads, access->writes), what.text,
                  pointer.text && !pointer.value ? "a null pointer" : "a pointer to host memory");
    mend_host_pointer(access, pointer, target);
}

void report_device_pointer(Site *site, bool writes, const Memory *memory, uintptr_t address) {
    const Copy *copy = copy_at_device(memory, address);
    if (!finding_is_new(site, MISTAKE_DEVICE_POINTER, copy ? copy->shape.name : ""))
        return;
    if (copy) {
        finding_error(site, MISTAKE_DEVICE_POINTER, "the host %s the device's copy of %s", verb_for(false, writes),
                      element_of(copy, address).text);
        note_mapping(copy, "");
    } else {
        finding_error(site, MISTAKE_DEVICE_POINTER, "the host %s byte %zu of memory from acc_malloc",
                      verb_for(false, writes), (size_t)(address - memory->start));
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
