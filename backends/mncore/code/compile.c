/* The stages from a block to its code, and the cache of their results. */
#include "backends/mncore/code/assembly.h"
#include "backends/mncore/code/schedule/search.h"
#include "backends/mncore/code/select/select.h"
#include "xcodeml/support/map.h"

#include <stdlib.h>

struct MnCodeCache {
    Arena arena;
    Map greedy, annealed; /* From the bytes of a block's operations to an Entry. */
};

typedef struct Entry {
    const MnCode *code;
} Entry;

MnCodeCache *mn_code_cache_new(void) {
    return mn_allocate(1, sizeof(MnCodeCache));
}

void mn_code_cache_free(MnCodeCache *cache) {
    arena_free(&cache->arena);
    free(cache);
}

static const MnCode *compile(Arena *arena, const MnBlock *block, bool anneals) {
    Arena scratch = {0};
    PeGraph *graph = pe_select(&scratch, block);
    const PeProgram *program = pe_program_new(&scratch, graph);
    const PeTimetable *table = program ? pe_search_schedule(&scratch, program, anneals) : NULL;
    const MnCode *code = table ? pe_assemble(arena, &scratch, graph, table) : NULL;
    arena_free(&scratch);
    return code;
}

const MnCode *mn_block_compile(MnCodeCache *cache, const MnBlock *block, bool anneals) {
    Map *entries = anneals ? &cache->annealed : &cache->greedy;
    const char *key = block->operations.records;
    size_t size = (size_t)block->operations.count * sizeof(PeOperation);
    Entry *entry = map_get_text(entries, key, size);
    if (!entry) {
        entry = ARENA_NEW(&cache->arena, Entry);
        entry->code = compile(&cache->arena, block, anneals);
        map_put_text(&cache->arena, entries, arena_copy(&cache->arena, key, size), size, entry);
    }
    return entry->code;
}
