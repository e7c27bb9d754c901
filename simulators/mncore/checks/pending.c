#include "simulators/mncore/checks/pending.h"

#include "simulators/mncore/checks/hazards.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void pending_free(Pending *pending) {
    free(pending->moves);
}

static bool regions_meet(Region a, Region b) {
    return a.place == b.place && a.memories & b.memories &&
           ranges_meet(a.start, a.length, b.start, b.length, place_size(a.place));
}

bool pending_check(const Pending *pending, Region region, bool writes, const char *who, const char *at, Fault *fault) {
    for (size_t i = 0; i < pending->count; i++) {
        const PendingMove *move = &pending->moves[i];
        bool meets_target = regions_meet(region, move->to);
        if (!meets_target && !(writes && regions_meet(region, move->from)))
            continue;
        char cure[32] = "give it a tag and wait for it";
        if (move->tag)
            snprintf(cure, sizeof cure, "'wait i%02x' must come first", (unsigned char)move->tag);
        return FAULT(fault, at, "%s %s a part of %s that the MV of line %ld may still be %s: %s", who,
                     writes ? "writes" : "reads", place_name(region.place), move->line,
                     meets_target ? "writing" : "reading", cure);
    }
    return true;
}

static Region region_of_side(const Move *move, const Operand *side, const Shape *shape) {
    /* The DAR's entries are data, so an access through them may be anywhere. */
    uint32_t length = side->indexed ? DRAM_LONG_WORDS : (uint32_t)move_extent(move, side, shape);
    return (Region){side->place, move_memories(side, shape), side->address[0], length};
}

bool pending_start(Pending *pending, const Move *move, const Shape *shape, long line, Fault *fault) {
    PendingMove added = {region_of_side(move, &move->from, shape), region_of_side(move, &move->to, shape), move->tag,
                         line};
    if (!pending_check(pending, added.from, false, "this", move->from.at, fault) ||
        !pending_check(pending, added.to, true, "this", move->to.at, fault))
        return false;
    if (pending->count == pending->capacity) {
        size_t capacity = 2 * pending->capacity + 16;
        PendingMove *moves = realloc(pending->moves, capacity * sizeof *moves);
        if (!moves)
            return FAULT(fault, move->at, "out of memory");
        pending->moves = moves;
        pending->capacity = capacity;
    }
    pending->moves[pending->count++] = added;
    return true;
}

static void finish_moves(Pending *pending, int tag) {
    unsigned drained[PLACE_COUNT] = {0};
    size_t first_kept = pending->count;
    for (size_t i = pending->count; i-- > 0;) {
        PendingMove move = pending->moves[i];
        if (move.tag == tag || drained[move.from.place] & move.from.memories ||
            drained[move.to.place] & move.to.memories) {
            drained[move.from.place] |= move.from.memories;
            drained[move.to.place] |= move.to.memories;
        } else {
            pending->moves[--first_kept] = move;
        }
    }
    pending->count -= first_kept;
    memmove(pending->moves, pending->moves + first_kept, pending->count * sizeof *pending->moves);
}

bool pending_step(Pending *pending, const Step *step, Fault *fault) {
    if (step->wait_tag && pending->count)
        finish_moves(pending, step->wait_tag);
    const Expression *transfer = step->of[UNIT_L2BM];
    for (int i = 0; transfer && i < 2; i++) {
        const Operand *operand = &transfer->operands[i];
        if (operand->place != PLACE_L2BM)
            continue;
        Region region = {PLACE_L2BM, ~0U, operand->address[0], CYCLES * transfer_stride(transfer, operand)};
        return pending_check(pending, region, i == 1, "this", operand->at, fault);
    }
    return true;
}
