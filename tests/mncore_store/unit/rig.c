#include "rig.h"

#include <string.h>

/* The machine is read at the level of instructions, through a port of the test's own, so that a check neither relies on
 * the store nor disturbs it. */
enum { TAG_OF_CHECKS = 0x3f };

static void check_machine(bool succeeded, const MncoreError *error) {
    if (!succeeded)
        fprintf(stderr, "%s\n", error->text);
    CHECK(succeeded);
}

static void feed(void *context, const char *lines, size_t length) {
    Rig *rig = context;
    MncoreError error;
    check_machine(mncore_feed(rig->machine, lines, length, "stream", (int)rig->lines + 1, &error), &error);
    for (size_t i = 0; i < length; i++)
        rig->lines += lines[i] == '\n';
}

static void write_pdm(void *context, size_t address, const uint64_t *values, size_t count) {
    Rig *rig = context;
    MncoreError error;
    check_machine(mncore_write_pdm(rig->machine, address, values, count, &error), &error);
    rig->pdm_words += (int64_t)count;
}

static void read_pdm(void *context, size_t address, uint64_t *values, size_t count) {
    Rig *rig = context;
    MncoreError error;
    check_machine(mncore_read_pdm(rig->machine, address, values, count, &error), &error);
    rig->pdm_words += (int64_t)count;
}

static void fail(void *context, const char *why) {
    (void)context;
    fprintf(stderr, "error: %s\n", why);
    exit(1);
}

Rig *rig_open(int generation) {
    Rig *rig = mn_allocate(1, sizeof *rig);
    MncoreError error;
    rig->machine = mncore_open(&(MncoreOptions){.generation = generation, .flat = true}, &error);
    check_machine(rig->machine != NULL, &error);
    rig->stream = mn_stream_open(&(MnPort){rig, feed, write_pdm, read_pdm, fail, NULL}, generation);
    rig->store = mn_store_open(rig->stream);
    rig->pe_count = mn_pe_count(generation);
    return rig;
}

void rig_close(Rig *rig) {
    mn_stream_flush(rig->stream);
    mn_store_close(rig->store);
    mn_stream_close(rig->stream);
    mncore_close(rig->machine);
    free(rig);
}

int64_t pdm_words(Rig *rig) {
    mn_stream_flush(rig->stream);
    return rig->pdm_words;
}

int random_below(int limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int)((state >> 33) % (uint64_t)limit);
}

Array array_new(Rig *rig, int64_t size) {
    Array array = {mn_store_find(rig->store, mn_store_allocate(rig->store, size)), mn_allocate(size, 1)};
    write_from_host(rig, array, 0, size);
    return array;
}

void array_free(Rig *rig, Array array) {
    mn_store_release(rig->store, array.allocation->start);
    free(array.expected);
}

void write_from_host(Rig *rig, Array array, int64_t offset, int64_t size) {
    for (int64_t i = offset; i < offset + size; i++)
        array.expected[i] = (unsigned char)random_below(100); /* No increment overflows. */
    mn_store_before_overwrite(rig->store, array.allocation->start + offset, size);
    memcpy((char *)array.allocation->start + offset, array.expected + offset, size);
}

void check_on_host(Rig *rig, Array array, int64_t offset, int64_t size) {
    mn_store_before_read(rig->store, array.allocation->start + offset, size);
    CHECK(memcmp((char *)array.allocation->start + offset, array.expected + offset, size) == 0);
}

MnRequest dense_view(Array array, IrTypeKind type, const MnLayout *layout) {
    MnView view = {.allocation = array.allocation, .base = array.allocation->start, .layout = *layout};
    int64_t stride = mn_type_size(type);
    for (int axis = layout->rank - 1; axis >= 0; axis--) {
        view.strides[axis] = stride;
        view.end[axis] = layout->axes[axis].extent;
        stride *= view.end[axis];
    }
    return (MnRequest){.contents = MN_OF_VIEW, .type = type, .view = view, .accesses = 1};
}

MnLayout automatic_layout(const Rig *rig, MnGrid grid) {
    return mn_layout_choose(rig->pe_count, &grid, NULL);
}

MnLayout random_layout(const Rig *rig, int rank, int longest_side, int idle_odds) {
    const int sizes[MN_LEVEL_COUNT] = {rig->pe_count / MN_L2B_PES, 8, 16, 4};
    MnLayout layout = {.rank = rank};
    for (int axis = 0; axis < rank; axis++)
        layout.axes[axis] = (MnAxis){.block = 1 + random_below(longest_side), .units = {1, 1, 1, 1}};
    for (int level = 0; level < MN_LEVEL_COUNT; level++)
        for (int size = sizes[level]; size > 1; size /= 2)
            layout.axes[random_below(rank)].units[level] *= random_below(idle_odds) ? 2 : 1;
    for (MnAxis *axis = layout.axes; axis < layout.axes + rank; axis++)
        axis->extent = axis->block * mn_axis_units(axis) - (random_below(2) ? random_below(mn_axis_units(axis)) : 0);
    return layout;
}

static void run_own_line(Rig *rig, const char *line) {
    MncoreError error;
    check_machine(mncore_feed(rig->machine, line, strlen(line), "check", 1, &error), &error);
}

/* One address of every PE. */
static void read_slot(Rig *rig, MnBank bank, int address, MnCell *cells) {
    char text[256];
    snprintf(text, sizeof text,
             "nop/3\nl1bmd $l%c%d $lb0\nnop/3\nl2bmd $lb0 $lc0\nl2bmd $lb32 $lc256\nnop\n"
             "mvd/n512i%x $lc0 $p0@0\nnop/3; wait i%x\n",
             bank == MN_LM0 ? 'm' : 'n', 2 * address, TAG_OF_CHECKS, TAG_OF_CHECKS);
    run_own_line(rig, text);
    uint64_t pdm[MN_MAX_PES];
    MncoreError error;
    check_machine(mncore_read_pdm(rig->machine, 0, pdm, rig->pe_count, &error), &error);
    for (int pe = 0; pe < rig->pe_count; pe++) {
        int in_l2bm = pe % 64 / 8 * 64 + pe / 64 % 8 * 8 + pe % 8;
        cells[pe] = pdm[(in_l2bm / 16 * (rig->pe_count / MN_L2B_PES) + pe / MN_L2B_PES) * 16 + in_l2bm % 16];
    }
}

/* A slot of a request, and the offset in the array that it stands for in each PE, or -1. */
typedef struct Slot {
    int address;
    int64_t offsets[MN_MAX_PES];
} Slot;

typedef struct Walk {
    const Rig *rig;
    const MnRequest *request;
    const MnAllocation *allocation;
    MnHalo halo;
    bool is_used[MN_MAX_PES];
    int64_t origins[MN_MAX_PES][3];
} Walk;

static int64_t offset_in_array(const Walk *walk, uintptr_t address) {
    int64_t offset = (int64_t)(address - walk->allocation->start);
    return offset >= 0 && offset + mn_type_size(walk->request->type) <= walk->allocation->size ? offset : -1;
}

static int64_t offset_of_cell(const Walk *walk, int pe, const int *local) {
    const MnView *view = &walk->request->view;
    uintptr_t address = view->base;
    for (int axis = 0; axis < view->layout.rank; axis++) {
        int64_t origin = walk->origins[pe][axis], at = origin + local[axis], extent = view->layout.axes[axis].extent;
        if (origin >= extent || (view->strides[axis] && (at < view->first[axis] || at >= view->end[axis] ||
                                                         at >= extent + walk->halo.above[axis])))
            return -1;
        address += at * view->strides[axis];
    }
    return walk->is_used[pe] ? offset_in_array(walk, address) : -1;
}

/* False after the last. */
static bool find_slot(const Walk *walk, int number, Slot *slot) {
    const MnRequest *request = walk->request;
    const MnTable *table = request->table;
    slot->address = request->origin;
    if (table) {
        slot->address += number;
        for (int pe = 0; number < table->slot_count && pe < walk->rig->pe_count; pe++)
            slot->offsets[pe] =
                pe < table->pe_count ? offset_in_array(walk, table->words[number * table->pe_count + pe]) : -1;
        return number < table->slot_count;
    }
    int local[MN_MAX_RANK] = {0}, halo_axes = 0;
    for (int axis = 0; axis < request->view.layout.rank; axis++) {
        if (!request->view.strides[axis])
            continue;
        int block = (int)request->view.layout.axes[axis].block;
        int side = block + walk->halo.below[axis] + walk->halo.above[axis];
        local[axis] = number % side - walk->halo.below[axis];
        halo_axes += local[axis] < 0 || local[axis] >= block;
        number /= side;
        slot->address += local[axis] * request->slot_strides[axis];
    }
    for (int pe = 0; pe < walk->rig->pe_count; pe++)
        slot->offsets[pe] = halo_axes < 2 || request->view.has_corners ? offset_of_cell(walk, pe, local) : -1;
    return number == 0;
}

static Walk *walk_new(const Rig *rig, Array array, const MnRequest *request, MnHalo halo) {
    Walk *walk = mn_allocate(1, sizeof *walk);
    walk->rig = rig;
    walk->request = request;
    walk->allocation = array.allocation;
    walk->halo = halo;
    CHECK(request->view.layout.rank <= COUNT_OF(walk->origins[0]));
    for (int pe = 0; !request->table && pe < rig->pe_count; pe++)
        walk->is_used[pe] = mn_layout_origin(&request->view.layout, rig->pe_count, pe, walk->origins[pe]);
    return walk;
}

void check_plane(Rig *rig, Array array, const MnRequest *request) {
    static Slot slot;
    static MnCell cells[MN_MAX_PES];
    Walk *walk = walk_new(rig, array, request, request->view.halo);
    mn_stream_flush(rig->stream);
    for (int number = 0; find_slot(walk, number, &slot); number++) {
        CHECK(slot.address >= 0 && slot.address < MN_BANK_ROOM);
        read_slot(rig, request->bank, slot.address, cells);
        for (int pe = 0; pe < rig->pe_count; pe++)
            if (slot.offsets[pe] >= 0)
                CHECK(cells[pe] == mn_cell_from_memory(request->type, array.expected + slot.offsets[pe]));
    }
    free(walk);
}

void acquire_and_check(Rig *rig, Array array, MnRequest request) {
    CHECK(mn_store_acquire(rig->store, &request, 1));
    check_plane(rig, array, &request);
    mn_store_commit(rig->store, &request, 1);
}

void increment(Rig *rig, Array array, MnRequest request) {
    static Slot slot;
    request.is_written = true;
    CHECK(mn_store_acquire(rig->store, &request, 1));
    Walk *walk = walk_new(rig, array, &request, (MnHalo){0});
    char letter = request.bank == MN_LM0 ? 'm' : 'n';
    for (int number = 0; find_slot(walk, number, &slot); number++) {
        mn_stream_settle(rig->stream);
        mn_stream_printf(rig->stream, 1, "linc $l%c%d $l%c%d", letter, 2 * slot.address, letter, 2 * slot.address);
        for (int pe = 0; pe < rig->pe_count; pe++) {
            if (slot.offsets[pe] < 0)
                continue;
            unsigned char *bytes = array.expected + slot.offsets[pe];
            mn_cell_to_memory(request.type, mn_cell_from_memory(request.type, bytes) + 1, bytes);
        }
    }
    mn_store_commit(rig->store, &request, 1);
    free(walk);
}

void evict_all(Rig *rig) {
    MnRequest requests[MN_BANK_COUNT];
    for (int i = 0; i < MN_BANK_COUNT; i++)
        requests[i] = (MnRequest){.contents = MN_OF_SCRATCH, .plane = mn_scratch_new(rig->store, MN_BANK_ROOM)};
    CHECK(mn_store_acquire(rig->store, requests, MN_BANK_COUNT));
    for (int address = 0; address < MN_BANK_ROOM; address += 2 * MN_CYCLES)
        mn_stream_printf(rig->stream, 1, "zero $llm%dv $lln%dv", 2 * address, 2 * address);
    for (int i = 0; i < MN_BANK_COUNT; i++)
        mn_scratch_free(rig->store, requests[i].plane);
}
