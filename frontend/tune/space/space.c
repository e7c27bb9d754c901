#include "frontend/tune/space/detail.h"

#include <string.h>

Space *space_load(const Driver *driver, Input *input) {
    Space *space = ARENA_NEW(driver->arena, Space);
    *space = (Space){
        .path = input_name(input), .text = buffer_new(driver->arena), .detail = ARENA_NEW(driver->arena, SpaceDetail)};
    if (!load_sketch(space, driver, input))
        return NULL;
    space->digest = hash_bytes(HASH_SEED, space->text.bytes, space->text.length);
    LIST_FOR (line, space->detail->sketch.source.expansion.lines)
        space->digest = hash_bytes(space->digest, line.begin, (size_t)line.length);
    space->files = listing_marked_paths(driver->arena, &space->detail->sketch.source.expansion);
    list_loops(space);
    list_genes(space);
    return space;
}

void space_normalise(const Space *space, int *choices) {
    Arena scratch = {0};
    draft_candidate(&scratch, space, choices);
    arena_free(&scratch);
}

void space_write(const Space *space, const int *choices, Buffer *out) {
    Arena scratch = {0};
    int *normal = arena_alloc(&scratch, (size_t)space->genes.count * sizeof *normal);
    for (int i = 0; i < space->genes.count; i++)
        normal[i] = choices[i];
    Draft draft = draft_candidate(&scratch, space, normal);
    Edits edits = draft_edits(&draft);
    edits_apply(&edits, &space->detail->sketch.source.file, out);
    arena_free(&scratch);
}

const char *space_describe(const Space *space, int gene, int choice) {
    static const char *const titles[] = {[GENE_REGION] = "kernels", [GENE_JOIN] = "joined", [GENE_DATA] = "data"};
    GeneKind kind = space->genes.items[gene].kind;
    return kind == GENE_CLAUSE ? space->detail->variants.items[gene].items[choice].title : titles[kind];
}
