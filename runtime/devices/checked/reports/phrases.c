#include "runtime/devices/checked/reports/phrases.h"

#include "runtime/devices/checked/checks/privates.h"

#include <string.h>

bool is_in_fortran(const Site *site) {
    return site->flags & ACCC_SITE_FORTRAN;
}

Subject subject_of(const Access *access) {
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
    return (Subject){shape_of_elements(name, start, access->source->size, is_in_fortran(access->site)), 0};
}

bool is_news(const Access *access, Mistake mistake) {
    return !has_reported(access->site, mistake) && finding_is_new(access->site, mistake, subject_of(access).shape.name);
}

const char *verb_for(bool reads, bool writes) {
    return !writes ? "reads" : reads ? "updates" : "writes";
}

Phrase deed_of(const Access *access, uintptr_t address) {
    Subject subject = subject_of(access);
    ElementText element = element_text(&subject.shape, address + subject.shift);
    const char *written = access->site->text;
    Phrase phrase, quoted;
    PHRASE(quoted, "'%s'", written ? written : "");
    bool adds_nothing =
        !written || !*written || strstr(element.text, quoted.text) || strcmp(written, subject.shape.name) == 0;
    PHRASE(phrase, adds_nothing ? "%s %s" : "%s %s (as '%s')", verb_for(access->reads, access->writes), element.text,
           written);
    return phrase;
}

ElementText element_of(const Copy *copy, uintptr_t device) {
    return element_text(&copy->shape, host_address_in(copy, device));
}

const char *clause_name(const Copy *copy) {
    static const char *const names[] = {
        [ACCC_COPY] = "copy", [ACCC_COPYIN] = "copyin", [ACCC_COPYOUT] = "copyout", [ACCC_CREATE] = "create"};
    return names[copy->action];
}

void note_mapping(const Copy *copy, const char *rest) {
    if (copy->is_implicit || copy->site->caller)
        finding_note(copy->site, "'%s' was mapped here%s", copy->shape.name, rest);
    else
        finding_note(copy->site, "%s(%s) mapped it here%s", clause_name(copy), copy->operand, rest);
}
