/* A launch surveys each chunk of an allocation when it first loads from it. */
#include "runtime/devices/checked/checks/windows.h"

#include "runtime/core/support/failure.h"
#include "runtime/devices/checked/checks/coherence.h"
#include "runtime/devices/checked/checks/conflicts.h"

enum { CHUNK_SIZE = 1024, SHORT_WINDOW = 256 };

static size_t chunk_count(const Memory *memory) {
    return (memory->shadow.size + CHUNK_SIZE - 1) / CHUNK_SIZE;
}

static void begin_survey(Memory *memory, unsigned launch) {
    if (!memory->sound_in) {
        memory->sound_in = allocate_zeroed(chunk_count(memory), sizeof *memory->sound_in);
        memory->unsound_in = allocate_zeroed(chunk_count(memory), sizeof *memory->unsound_in);
    }
    memory->surveyed_in = launch;
    memory->sound_count = 0;
}

static bool set_window(AcccSite *site, uintptr_t start, uintptr_t end, uintptr_t address) {
    if (address + site->size > end)
        return false;
    site->window_start = start;
    site->window_size = end - site->size + 1 - start;
    return true;
}

static uintptr_t sound_end(const Memory *memory, uintptr_t start, uintptr_t end) {
    end = coherence_sound_end(memory, start, end);
    return start < end && conflicts_are_settled(&memory->shadow, start, end) ? end : start;
}

static uintptr_t at_most_end(const Memory *memory, uintptr_t address) {
    return address < memory->end ? address : memory->end;
}

bool window_open(AcccSite *site, Memory *memory, uintptr_t address, unsigned launch) {
    if (!memory->shadow.origins)
        return set_window(site, memory->start, memory->end, address);
    if (memory->surveyed_in != launch)
        begin_survey(memory, launch);
    size_t chunk = (address - memory->shadow.start) / CHUNK_SIZE;
    uintptr_t start = memory->shadow.start + chunk * CHUNK_SIZE, end = at_most_end(memory, start + CHUNK_SIZE);
    start = start > memory->start ? start : memory->start;
    if (memory->sound_in[chunk] != launch && memory->unsound_in[chunk] != launch) {
        bool is_sound = sound_end(memory, start, end) == end;
        (is_sound ? memory->sound_in : memory->unsound_in)[chunk] = launch;
        memory->sound_count += is_sound;
    }
    if (memory->sound_count == chunk_count(memory))
        return set_window(site, memory->start, memory->end, address);
    if (memory->sound_in[chunk] == launch)
        return set_window(site, start, end, address);
    /* Such as a row between borders that nothing sets. */
    return set_window(site, address, sound_end(memory, address, at_most_end(memory, address + SHORT_WINDOW)), address);
}
