#include "backends/mncore/preview/dry_run.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

/* Every loop is unrolled, so constant sizes can ask for any amount of text. */
enum { MOST_MEGABYTES = 256 };

typedef struct DryRun {
    Arena *arena;
    Buffer *listing;
    size_t bytes;
    const char *failure;
    jmp_buf way_out;
} DryRun;

static void fail(void *context, const char *why) {
    DryRun *run = context;
    run->failure = arena_strdup(run->arena, why);
    longjmp(run->way_out, 1);
}

static void feed(void *context, const char *lines, size_t length) {
    DryRun *run = context;
    run->bytes += length;
    if (run->bytes >> 20 >= MOST_MEGABYTES)
        fail(run, arena_format(run->arena, "the instructions take over %d MB", MOST_MEGABYTES));
    if (run->listing)
        buffer_append(run->listing, lines, length);
}

const char *mn_dry_run(Arena *arena, int generation, Buffer *listing, void (*work)(MnStore *store, void *state),
                       void *state) {
    DryRun *run = ARENA_NEW(arena, DryRun);
    *run = (DryRun){.arena = arena, .listing = listing};
    MnPort port = {.context = run, .feed = feed, .fail = fail};
    MnStream *stream = mn_stream_open(&port, generation);
    MnStore *store = mn_store_open(stream);
    if (setjmp(run->way_out) == 0) {
        work(store, state);
        mn_stream_settle(stream);
        mn_stream_flush(stream);
    }
    mn_store_close(store);
    mn_stream_close(stream);
    return run->failure;
}

int mn_chosen_generation(void) {
    const char *choice = getenv("ACCC_MNCORE_GENERATION");
    return choice && strcmp(choice, "1") == 0 ? 1 : 2;
}

const char *mn_generation_name(int generation) {
    return generation == 1 ? "MN-Core" : "MN-Core 2";
}

MnWish mn_wish_of(const ArrayLayout *layout) {
    long long words[1 + LAYOUT_CLAUSE_COUNT * (1 + 2 * LAYOUT_MAX_RANK)];
    LIST_FOR (word, layout->words)
        words[word_index] = word;
    MnWish wish;
    return mn_wish_read(layout->words.count, words, &wish) ? wish : (MnWish){0};
}

bool mn_has_extents(const ArrayLayout *layout) {
    for (int i = 0; i < layout->rank; i++)
        if (!layout->extents[i])
            return false;
    return true;
}
