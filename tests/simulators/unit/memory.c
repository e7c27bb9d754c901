#include "simulators/common/memory.h"
#include "check.h"

#include <stdint.h>
#include <string.h>

enum { BLOCKS = 300 };

static size_t size_of_block(int index) {
    return 1 + (size_t)index * index * 17;
}

static bool is_filled_with(const unsigned char *bytes, size_t size, unsigned char byte) {
    return bytes[0] == byte && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static void check_blocks_are_fresh_and_apart(SimMemory *memory) {
    unsigned char *blocks[BLOCKS];
    for (int i = 0; i < BLOCKS; i++) {
        blocks[i] = sim_memory_allocate(memory, size_of_block(i));
        CHECK((uintptr_t)blocks[i] % SIM_ALIGNMENT == 0);
        CHECK(is_filled_with(blocks[i], size_of_block(i), SIM_FRESH_BYTE));
        memset(blocks[i], i, size_of_block(i));
    }
    for (int i = 0; i < BLOCKS; i++) {
        size_t size = size_of_block(i);
        CHECK(is_filled_with(blocks[i], size, (unsigned char)i));
        CHECK(sim_memory_holds(memory, blocks[i], size) && sim_memory_holds(memory, blocks[i] + size - 1, 1));
        CHECK(!sim_memory_holds(memory, blocks[i] + 1, size) && !sim_memory_holds(memory, blocks[i], SIZE_MAX));
        sim_memory_release(memory, blocks[i]);
        CHECK(!sim_memory_holds(memory, blocks[i], 1));
    }
}

int main(void) {
    SimError error;
    SimMemory *memory = sim_memory_create(&error);
    CHECK(memory);
    check_blocks_are_fresh_and_apart(memory);
    AcccSimRange range = sim_memory_range(memory);
    check_blocks_are_fresh_and_apart(memory);
    CHECK_EQUAL(range.size, sim_memory_range(memory).size);

    CHECK(!sim_memory_holds(memory, &error, 1));
    CHECK(!sim_memory_allocate(memory, sim_memory_capacity() + 1));
    CHECK(!sim_memory_allocate(memory, SIZE_MAX));
    sim_memory_destroy(memory);
    return 0;
}
