/* Makes all gangs meet just before each piece that could otherwise race with an earlier one. A barrier that only
 * overlapping arguments would need stands under a test that the host makes.
 *     loop { a[i] = ...; }  loop { b[i] = a[i]; }  loop { c[i] = b[i + 1]; }   =>   ...  ...  barrier;  ... */
#include "translator/kernel/launch.h"
#include "translator/kernel/merging/merging.h"

#include <string.h>

typedef struct Site {
    Piece piece;
    int number;
    Hazard **hazards; /* From each site to this one, once it is known. */
    Need need, need_if_shared;
    const Access *cause;
} Site;

/* For each site, a bit for each kind of barrier that has not come since. */
typedef unsigned char *Pending;

typedef struct Placer {
    Merger *merger;
    Arena *arena;
    LIST(Site *) sites;
    Map site_of;
    Map arriving; /* From a label or a loop to what is pending at the jumps there. */
    bool arguments_share;
    LIST(ArgumentPair) pairs;
    LoopPairList alike; /* Those that the latest pass relies on. */
    bool has_changed;
} Placer;

static void find_sites(Placer *placer, const IrBlock *block) {
    for (int i = 0; block && i < block->statements.count; i++) {
        IrStmt *statement = block->statements.items[i];
        Piece piece = piece_of(placer->merger, statement);
        /* Combines that follow each other are done as one. */
        bool starts_combines =
            statement->kind == IR_COMBINE && (!i || block->statements.items[i - 1]->kind != IR_COMBINE);
        if (piece.accesses.count || starts_combines) {
            Site *site = ARENA_NEW(placer->arena, Site);
            *site = (Site){.piece = piece, .number = placer->sites.count};
            LIST_PUSH(placer->arena, placer->sites, site);
            map_put(placer->arena, &placer->site_of, statement, site);
        }
        if (!map_get(&placer->merger->phases, statement)) {
            find_sites(placer, statement->body);
            find_sites(placer, statement->other);
        }
    }
}

static const Hazard *hazard_to(Placer *placer, const Site *earlier, Site *later) {
    if (!later->hazards)
        later->hazards = arena_alloc(placer->arena, (size_t)placer->sites.count * sizeof(Hazard *));
    Hazard **known = &later->hazards[earlier->number];
    if (!*known) {
        *known = ARENA_NEW(placer->arena, Hazard);
        **known = hazard_between(placer->merger, &earlier->piece, &later->piece);
    }
    return *known;
}

static void note_pair(Placer *placer, ArgumentPair pair) {
    LIST_FOR (known, placer->pairs)
        if ((known.first == pair.first && known.second == pair.second) ||
            (known.first == pair.second && known.second == pair.first))
            return;
    LIST_PUSH(placer->arena, placer->pairs, pair);
}

static unsigned bit_of(Need need) {
    return need == NEED_NOTHING ? 0 : 1U << need;
}

static void raise_barrier(Placer *placer, Site *site, const Site *earlier, unsigned pending) {
    const Hazard *hazard = hazard_to(placer, earlier, site);
    if (!placer->arguments_share && hazard->need > site->need && (pending & bit_of(hazard->need))) {
        site->need = hazard->need;
        site->cause = hazard->cause;
        placer->has_changed = true;
    }
    if (placer->arguments_share && hazard->need_if_shared > site->need && (pending & bit_of(hazard->need_if_shared))) {
        placer->has_changed |= hazard->need_if_shared > site->need_if_shared;
        if (hazard->need_if_shared > site->need_if_shared)
            site->need_if_shared = hazard->need_if_shared;
        LIST_FOR (pair, hazard->pairs)
            note_pair(placer, pair);
    }
}

static void cross_barrier(const Placer *placer, Pending pending, Need need) {
    for (int i = 0; need && i < placer->sites.count; i++)
        pending[i] &= need == NEED_WAIT ? bit_of(NEED_FLUSH) : 0;
}

static void pass_site(Placer *placer, const IrStmt *statement, Pending pending) {
    Site *site = map_get(&placer->site_of, statement);
    if (!site)
        return;
    LIST_FOR (earlier, placer->sites)
        if (pending[earlier_index])
            raise_barrier(placer, site, earlier, pending[earlier_index]);
    cross_barrier(placer, pending, statement->kind == IR_COMBINE ? NEED_FLUSH : site->need);
    LIST_FOR (earlier, placer->sites)
        for (Need need = NEED_WAIT; need <= NEED_FLUSH; need++)
            if (pending[earlier_index] & bit_of(need))
                LIST_FOR (loops, hazard_to(placer, earlier, site)->alike[need])
                    LIST_PUSH(placer->arena, placer->alike, loops);
    pending[site->number] = bit_of(NEED_WAIT) | bit_of(NEED_FLUSH);
}

static Pending new_pending(const Placer *placer, const unsigned char *model) {
    Pending pending = arena_alloc(placer->arena, (size_t)placer->sites.count + 1);
    return model ? memcpy(pending, model, (size_t)placer->sites.count) : pending;
}

static bool join(const Placer *placer, Pending into, const unsigned char *other) {
    bool has_grown = false;
    for (int i = 0; i < placer->sites.count; i++) {
        has_grown |= (other[i] & ~into[i]) != 0;
        into[i] |= other[i];
    }
    return has_grown;
}

static Pending arriving_at(Placer *placer, const void *point) {
    if (!map_get(&placer->arriving, point))
        map_put(placer->arena, &placer->arriving, point, new_pending(placer, NULL));
    return map_get(&placer->arriving, point);
}

static void follow_block(Placer *placer, const IrBlock *block, Pending pending);

static void follow_parts(Placer *placer, const IrStmt *statement, Pending pending) {
    Pending inside = statement->kind == IR_BLOCK ? pending : new_pending(placer, pending);
    follow_block(placer, statement->body, inside);
    follow_block(placer, statement->other, statement->kind == IR_IF ? pending : inside);
    if (statement->kind == IR_REPEAT)
        placer->has_changed |= join(placer, arriving_at(placer, statement), inside);
    else
        join(placer, pending, inside);
}

static void follow_block(Placer *placer, const IrBlock *block, Pending pending) {
    for (int i = 0; block && i < block->statements.count; i++) {
        const IrStmt *statement = block->statements.items[i];
        if (statement->kind == IR_LABEL || statement->kind == IR_REPEAT)
            join(placer, pending,
                 arriving_at(placer, statement->kind == IR_LABEL ? (const void *)statement->label : statement));
        pass_site(placer, statement, pending);
        if (statement->kind == IR_GOTO) {
            placer->has_changed |= join(placer, arriving_at(placer, statement->label), pending);
            cross_barrier(placer, pending, NEED_FLUSH);
        } else if (statement->body && !map_get(&placer->merger->phases, statement)) {
            follow_parts(placer, statement, pending);
        }
    }
}

static void follow_until_settled(Placer *placer) {
    placer->arriving = (Map){0};
    do {
        placer->has_changed = false;
        placer->alike.count = 0;
        follow_block(placer, placer->merger->merged->body, new_pending(placer, NULL));
    } while (placer->has_changed);
}

static IrExpr *data_bound(IrBuilder b, const char *which, const IrVar *argument) {
    return ir_function(b, IR_BUILTIN, which, ir_type(IR_I64),
                       (IrExpr *[IR_MAX_OPERANDS]){ir_i32(b, argument->argument), ir_i64(b, 0)});
}

static IrExpr *ends_before(IrBuilder b, const IrVar *first, const IrVar *second) {
    return ir_binary(b, IR_LESS, data_bound(b, "ACCC_DATA_LAST", first), data_bound(b, "ACCC_DATA_FIRST", second));
}

static IrExpr *test_for_sharing(const Placer *placer, IrBuilder b) {
    const IrKernel *kernel = placer->merger->merged->kernel;
    IrExpr *share = ir_i32(b, 0);
    LIST_FOR (pair, placer->pairs) {
        IrExpr *apart =
            ir_binary(b, IR_OR, ends_before(b, pair.first, pair.second), ends_before(b, pair.second, pair.first));
        share =
            computed_at_launch(b, kernel, "arguments_overlap", ir_binary(b, IR_OR, share, ir_unary(b, IR_NOT, apart)));
    }
    return share;
}

static void emit_barrier(IrBuilder b, Need need) {
    ir_barrier(b, TEAM_DEVICE);
    ir_last_statement(b)->only_waits = need == NEED_WAIT;
}

static void emit_barriers(IrBuilder b, const Site *site, IrExpr *arguments_overlap) {
    if (site->need_if_shared)
        emit_barrier(ir_open_if(b, arguments_overlap), site->need_if_shared);
    if (site->need)
        emit_barrier(b, site->need);
}

static bool is_work_of_all(const Placer *placer, const Site *site) {
    const Phase *phase = map_get(&placer->merger->phases, site->piece.statement);
    return phase && !phase->is_first_gang_only;
}

static bool follows_work_of_all(const Placer *placer, const Site *site) {
    for (int i = 0; i < site->number; i++)
        if (is_work_of_all(placer, placer->sites.items[i]))
            return true;
    return false;
}

static void report_site(const Placer *placer, const Site *site) {
    Translation *translation = placer->merger->translation;
    const IrStmt *statement = site->piece.statement;
    if (site->cause)
        report_info(translation, statement->loc, "all gangs %s here: another may have %s %s at line %d",
                    site->need == NEED_FLUSH ? "flush their caches" : "wait",
                    site->cause->is_store ? "stored to" : "loaded", title_of(placer->arena, site->cause),
                    site->cause->statement->loc.line);
    else if (!site->need && is_work_of_all(placer, site) && follows_work_of_all(placer, site))
        report_info(translation, statement->loc, "the gangs need no barrier here%s",
                    site->need_if_shared ? " unless arrays overlap" : "");
}

static void insert_barriers(const Placer *placer, IrBuilder b, IrExpr *arguments_overlap) {
    if (!b.block)
        return;
    IrBlock old = ir_take_statements(b);
    LIST_FOR (statement, old.statements) {
        const Site *site = map_get(&placer->site_of, statement);
        b.loc = statement->loc;
        if (!map_get(&placer->merger->phases, statement)) {
            insert_barriers(placer, ir_within(b, statement->body), arguments_overlap);
            insert_barriers(placer, ir_within(b, statement->other), arguments_overlap);
        }
        if (site) {
            report_site(placer, site);
            emit_barriers(b, site, arguments_overlap);
        }
        ir_append(b, statement);
        if (site && statement->kind == IR_REPEAT)
            emit_barriers(statement->other ? ir_within(b, statement->other) : ir_open_other(b), site,
                          arguments_overlap);
    }
}

void place_barriers(Merger *merger) {
    IrBuilder b = builder_for_body(merger->translation, merger->merged);
    Placer placer = {.merger = merger, .arena = merger->translation->arena};
    find_sites(&placer, b.block);
    follow_until_settled(&placer);
    placer.arguments_share = true;
    follow_until_settled(&placer);
    share_alike(placer.alike);
    insert_barriers(&placer, b, test_for_sharing(&placer, b));
}
