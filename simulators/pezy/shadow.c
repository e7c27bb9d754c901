#include "simulators/pezy/shadow.h"

#include <stdlib.h>
#include <string.h>

bool shadow_cover(Shadow *shadow, uint64_t end) {
    size_t count = end / SHADOW_PAGE + 1;
    if (count <= shadow->page_count)
        return true;
    ShadowPage *pages = realloc(shadow->pages, count * sizeof *pages);
    if (!pages)
        return false;
    memset(pages + shadow->page_count, 0, (count - shadow->page_count) * sizeof *pages);
    shadow->pages = pages;
    shadow->page_count = count;
    return true;
}

void shadow_clear(Shadow *shadow) {
    for (size_t i = 0; i < shadow->page_count; i++) {
        free(shadow->pages[i].reads);
        shadow->pages[i] = (ShadowPage){0};
    }
    shadow->bytes = 0;
}

static size_t count_marks(int shift) {
    return 2 * (size_t)SHADOW_PAGE >> shift;
}

ShadowPage *shadow_page(Shadow *shadow, uint64_t address, size_t size) {
    ShadowPage *page = &shadow->pages[address / SHADOW_PAGE];
    if (shadow_page_if_ready(shadow, address, size))
        return page;
    int shift = __builtin_ctzll(address | size | PEZY_WIDEST_ACCESS);
    Mark *marks = calloc(count_marks(shift), sizeof *marks);
    if (!marks)
        return NULL;
    shadow->bytes += count_marks(shift) * sizeof *marks;
    if (page->reads) {
        for (size_t i = 0; i < count_marks(shift); i++)
            marks[i] = page->reads[i >> (page->shift - shift)];
        shadow->bytes -= count_marks(page->shift) * sizeof *marks;
        free(page->reads);
    }
    *page = (ShadowPage){marks, marks + count_marks(shift) / 2, page->last_store, shift};
    return page;
}
