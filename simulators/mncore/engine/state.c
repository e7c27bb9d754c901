#include "simulators/mncore/engine/state.h"

#include <stdlib.h>
#include <sys/mman.h>

/* One mapping holds every memory but DRAM. Its pages are zeros, and cost nothing until they are touched. */
Engine *engine_open(const Shape *shape) {
    Engine *engine = calloc(1, sizeof *engine);
    if (!engine)
        return NULL;
    size_t l2bs = shape_l2bs(shape), l1bs = l2bs * L2B_L1BS;
    size_t long_words = l1bs * L1BM_LONG_WORDS + l2bs * L2BM_LONG_WORDS + (size_t)GROUPS * PDM_LONG_WORDS;
    engine->shape = shape;
    engine->mapped_bytes = long_words * sizeof(uint64_t) + rows_memory_size(l1bs, sizeof(PeState) / sizeof(Row *));
    engine->l1bm =
        mmap(NULL, engine->mapped_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (engine->l1bm == MAP_FAILED) {
        free(engine);
        return NULL;
    }
    engine->l2bm = engine->l1bm + l1bs * L1BM_LONG_WORDS;
    engine->pdm = engine->l2bm + l2bs * L2BM_LONG_WORDS;
    rows_init(&engine->rows, l1bs, engine->l1bm + long_words);
    row_store(&engine->rows, &engine->pes.ones, row_constant(&engine->rows, UINT64_MAX));
    return engine;
}

void engine_close(Engine *engine) {
    if (!engine)
        return;
    for (int group = 0; engine->has_dram_pages && group < GROUPS; group++)
        for (int page = 0; page < DRAM_LONG_WORDS / DRAM_PAGE; page++)
            free(engine->dram_pages[group][page]);
    munmap(engine->l1bm, engine->mapped_bytes);
    free(engine);
}

uint64_t *engine_host_pdm(Engine *engine) {
    return engine->pdm;
}

/* Returns NULL for a page of DRAM that was never written. */
static uint64_t *locate(const Engine *engine, Place place, int owner, uint32_t address) {
    if (place == PLACE_L1BM)
        return l1bm_at(engine, owner, address);
    if (place == PLACE_L2BM)
        return l2bm_at(engine, owner, address);
    if (place == PLACE_PDM)
        return engine->pdm + owner * PDM_LONG_WORDS + address % PDM_LONG_WORDS;
    uint64_t *page = engine->dram_pages[owner][address % DRAM_LONG_WORDS / DRAM_PAGE];
    return page ? page + address % DRAM_PAGE : NULL;
}

const uint64_t *memory_to_read(const Engine *engine, Place place, int owner, uint32_t address) {
    const uint64_t *words = locate(engine, place, owner, address);
    return words ? words : row_lanes(NULL, 0);
}

uint64_t *memory_to_write(Engine *engine, Place place, int owner, uint32_t address) {
    uint64_t *words = locate(engine, place, owner, address);
    if (words)
        return words;
    engine->dram_pages[owner][address % DRAM_LONG_WORDS / DRAM_PAGE] = calloc(DRAM_PAGE, sizeof(uint64_t));
    engine->has_dram_pages = true;
    return locate(engine, place, owner, address);
}
