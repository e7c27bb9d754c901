/* What the gangs must do between two pieces of a merged kernel. No cache is coherent, so a store reaches another gang
 * only through a barrier that moves data. A load that another gang's later store must not overtake needs only a wait.
 */
#include "translator/kernel/merging/merging.h"

static bool is_private(const Access *access) {
    const IrVar *root = access->place ? ir_place_root(access->place) : NULL;
    return root && root->owner != TEAM_DEVICE;
}

static void add_accesses(Arena *arena, Piece *piece, AccessList accesses, const Ownership *ownership) {
    LIST_FOR (access, accesses)
        if (!is_private(access))
            LIST_PUSH(arena, piece->accesses,
                      ((OwnedAccess){access, ownership ? owning_gang(ownership, access) : NULL}));
}

Piece piece_of(Merger *merger, IrStmt *statement) {
    Arena *arena = merger->translation->arena;
    Piece piece = {.statement = statement};
    if (map_get(&merger->phases, statement)) {
        Ownership ownership = ownership_in(merger, statement);
        add_accesses(arena, &piece, accesses_in_statement(arena, statement, NULL), &ownership);
    } else {
        IrStmt *head = ARENA_NEW(arena, IrStmt);
        *head = *statement;
        head->body = head->other = NULL;
        add_accesses(arena, &piece, accesses_in_statement(arena, head, NULL), NULL);
    }
    return piece;
}

static bool may_meet(const Merger *merger, const Access *a, const Access *b) {
    if (a->place && b->place)
        return may_overlap(&merger->aliasing, a->place, b->place);
    const IrVar *object = a->place ? a->base.object : b->base.object;
    return !object || is_reachable(object);
}

static IrVar *argument_behind(const Access *access) {
    if (!access->place)
        return NULL;
    const IrVar *object = access->base.object;
    const IrExpr *pointer = object && object->home ? base_of(object->home).pointer : access->base.pointer;
    bool is_argument = pointer && pointer->kind == IR_VARIABLE && pointer->variable->source == SOURCE_DEVICE_ADDRESS;
    return is_argument ? pointer->variable : NULL;
}

static void rely_on(Arena *arena, LoopPairList *pairs, LoopPair loops) {
    LIST_FOR (known, *pairs)
        if (known.first == loops.first && known.second == loops.second)
            return;
    LIST_PUSH(arena, *pairs, loops);
}

/* Sharing a loop out in a way that suits it less is cheaper than a flush, but not than a wait. */
static Need need_between(const Merger *merger, Hazard *hazard, OwnedAccess earlier, OwnedAccess later) {
    if ((!earlier.access->is_store && !later.access->is_store) || !may_meet(merger, earlier.access, later.access))
        return NEED_NOTHING;
    Need need = earlier.access->is_store ? NEED_FLUSH : NEED_WAIT;
    if (!is_same_owner(earlier.owner, later.owner))
        return need;
    LoopPair loops = {loop_of_owner(earlier.owner), loop_of_owner(later.owner)};
    if (loops.first && need == NEED_WAIT && !are_alike(loops))
        return need;
    if (loops.first)
        rely_on(merger->translation->arena, &hazard->alike[need], loops);
    return NEED_NOTHING;
}

Hazard hazard_between(const Merger *merger, const Piece *earlier, const Piece *later) {
    Hazard hazard = {0};
    /* A combine reuses its buffer. */
    if (earlier == later && later->statement->kind == IR_COMBINE)
        hazard.need = NEED_WAIT;
    LIST_FOR (first, earlier->accesses) {
        LIST_FOR (second, later->accesses) {
            Need need = need_between(merger, &hazard, first, second);
            ArgumentPair pair = {argument_behind(first.access), argument_behind(second.access)};
            if (need && pair.first && pair.second && pair.first != pair.second) {
                hazard.need_if_shared = need > hazard.need_if_shared ? need : hazard.need_if_shared;
                LIST_PUSH(merger->translation->arena, hazard.pairs, pair);
            } else if (need > hazard.need) {
                hazard.need = need;
                hazard.cause = first.access;
            }
        }
    }
    return hazard;
}
