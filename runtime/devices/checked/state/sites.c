#include "runtime/devices/checked/state/sites.h"

#include "runtime/devices/checked/state/source_lines.h"

#include <dlfcn.h>
#include <execinfo.h>

enum { ADDRESS_BITS = 47, DEEPEST_RUNTIME_CALL = 24 };

static Site **numbered;
static unsigned last_number, capacity;
static IntervalMap by_key;

Site *site_numbered(unsigned number) {
    return number ? numbered[number] : NULL;
}

static Site *new_site(void) {
    if (last_number + 1 == 1U << SITE_NUMBER_BITS)
        fail("-fsanitize=acc cannot tell more than %u places in a program apart", last_number);
    if (last_number + 1 >= capacity)
        numbered = reallocate(numbered, capacity = 2 * capacity + 64, sizeof *numbered);
    Site *site = allocate_zeroed(1, sizeof *site);
    site->number = ++last_number;
    return numbered[last_number] = site;
}

static Site *site_with_key(uintptr_t key) {
    Interval *found = interval_starting_at(&by_key, key);
    if (found)
        return CONTAINER_OF(found, Site, key);
    Site *site = new_site();
    interval_insert(&by_key, &site->key, key, key);
    return site;
}

Site *site_of_host(const void *caller) {
    static Site *last;
    if (!last || last->caller != caller) {
        last = site_with_key((uintptr_t)caller);
        last->caller = caller;
    }
    return last;
}

static char *copy_of_place(Place place) {
    char text[PLACE_TEXT_SIZE];
    return copy_text(place_text(place, text));
}

static const void *caller_of_runtime(void) {
    void *frames[DEEPEST_RUNTIME_CALL];
    int count = backtrace(frames, DEEPEST_RUNTIME_CALL);
    Dl_info runtime, frame;
    if (!dladdr(&by_key, &runtime))
        return NULL;
    bool has_met_runtime = false; /* Another sanitizer's frame may come first. */
    for (int i = 0; i < count; i++) {
        bool is_runtime = dladdr(frames[i], &frame) && frame.dli_fbase == runtime.dli_fbase;
        if (has_met_runtime && !is_runtime)
            return frames[i];
        has_met_runtime |= is_runtime;
    }
    return NULL;
}

Site *site_at(Place place) {
    Site *site = site_with_key((uintptr_t)place.file ^ (uintptr_t)place.line << ADDRESS_BITS);
    if (!site->place)
        site->place = copy_of_place(place);
    return site;
}

Site *site_of_directive(void) {
    Place place = current_place();
    const void *caller = place.line ? NULL : caller_of_runtime();
    return caller ? site_of_host(caller) : site_at(place);
}

Site *new_site_of_kernel(AcccSite *site) {
    Site *own = site->state = new_site();
    own->place = copy_of_place((Place){site->file, site->line});
    own->text = copy_text(site->text);
    own->flags = site->flags;
    own->nest = site->nest;
    return own;
}

const char *site_place(Site *site) {
    if (!site->place)
        site->place = source_line_of_call(site->caller);
    return site->place;
}
