/* Who last read and who last wrote each piece of memory. A page keeps one mark of each kind for every 8 bytes, and for
 * smaller pieces once it has seen a smaller access. */
#ifndef ACCC_SIMULATORS_PEZY_SHADOW_H
#define ACCC_SIMULATORS_PEZY_SHADOW_H

#include "simulators/pezy/visibility.h"

#include <stddef.h>

enum { SHADOW_PAGE = 4096, MARK_SITE_BITS = 19 };

typedef enum StoreKind {
    STORE_PLAIN,
    STORE_AGREED, /* Several L1s have stored the same value. */
    STORE_ATOMIC
} StoreKind;

typedef struct Mark {
    Tick time;
    unsigned pe : 10;
    /* Of a store, its StoreKind. Of reads, the level of the unit that holds `pe` and all later readers. */
    unsigned detail : 3;
    unsigned site : MARK_SITE_BITS;
} Mark;

typedef struct ShadowPage {
    Mark *reads, *stores; /* One allocation, or NULL. */
    Tick last_store;
    int shift; /* A mark stands for 1 << shift bytes. */
} ShadowPage;

/* Starts zeroed. */
typedef struct Shadow {
    ShadowPage *pages;
    size_t page_count;
    size_t bytes; /* In marks. */
} Shadow;

/* Makes addresses below `end` usable. Fails if the host's memory is exhausted. */
bool shadow_cover(Shadow *shadow, uint64_t end);
void shadow_clear(Shadow *shadow);

/* The page of bytes that lie in one, if its marks are fine enough for them. */
static inline ShadowPage *shadow_page_if_ready(const Shadow *shadow, uint64_t address, size_t size) {
    ShadowPage *page = &shadow->pages[address / SHADOW_PAGE];
    return page->reads && ((address | size) & ((1U << page->shift) - 1)) == 0 ? page : NULL;
}

/* Makes them fine enough. Returns NULL if the host's memory is exhausted. */
ShadowPage *shadow_page(Shadow *shadow, uint64_t address, size_t size);

#endif
