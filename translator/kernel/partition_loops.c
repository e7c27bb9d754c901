/* Gives each thread its share of every parallel loop.
 *     loop gang vector (n)   =>   for (k = gang * threads + thread; k < n; k += gangs * threads)     with lanes
 *                            =>   for (k = gang * size; k < min(n, (gang + 1) * size); k++)          without */
#include "translator/kernel/partition_loops.h"

#include "translator/analysis/temporaries.h"
#include "translator/ir/loops.h"
#include "translator/ir/values.h"
#include "translator/kernel/launch.h"
#include "translator/kernel/passes.h"

/* A thread's share of the gang loops of one shape. */
typedef struct KnownShare {
    IrExpr *total;
    const IrLoop *loop;
    Range range;
} KnownShare;

typedef struct Partitioner {
    Translation *translation;
    const IrKernel *kernel;
    /* Of a merged kernel. */
    Temporaries temporaries;
    IrBuilder start;
    LIST(KnownShare) shares;
} Partitioner;

/* Which of `count` equal parties this thread belongs to. */
typedef struct Share {
    IrExpr *number, *count;
} Share;

static Share share_of_threads(IrBuilder b, const IrKernel *kernel, const IrLoop *loop) {
    const IrType *i64 = ir_type(IR_I64);
    if (loop->team == loop->body_team)
        return (Share){ir_i64(b, 0), ir_i64(b, 1)};
    IrVar *number = loop->team == TEAM_WORKER        ? kernel->lane
                    : loop->body_team == TEAM_WORKER ? kernel->worker
                                                     : kernel->thread;
    IrExpr *count = number == kernel->lane     ? kernel->lanes
                    : number == kernel->worker ? kernel->workers
                                               : thread_count(b, kernel);
    return (Share){ir_convert(b, i64, ir_variable(b, number)), ir_convert(b, i64, count)};
}

static Share share_of_gangs(IrBuilder b, const IrKernel *kernel, const IrLoop *loop) {
    if ((loop->levels & LEVEL_GANG) && loop->gangs)
        return (Share){loop->gang, loop->gangs};
    if (!(loop->levels & LEVEL_GANG) || ir_is_constant(kernel->gang_sizes[loop->gang_dimension], 1))
        return (Share){ir_i64(b, 0), ir_i64(b, 1)};
    Share share = {ir_variable(b, kernel->gang), kernel->gang_sizes[loop->gang_dimension]};
    for (int i = 0; i < GANG_DIMENSIONS; i++) {
        if (i < loop->gang_dimension)
            share.number = ir_binary(b, IR_DIVIDE, share.number, kernel->gang_sizes[i]);
        else if (i > loop->gang_dimension && !ir_is_constant(kernel->gang_sizes[i], 1))
            return (Share){ir_binary(b, IR_REMAINDER, share.number, share.count), share.count};
    }
    return share;
}

IrStmt *emit_count(IrBuilder b, Range range, IrBlock *body) {
    IrStmt *count = ir_emit_count(b, "k", range.begin, range.end, range.stride);
    count->body = body;
    return count;
}

void set_indices(IrBuilder b, const IrLoop *loop, int count, IrExpr *position) {
    for (int i = count - 1; i >= 0; i--) {
        const IrDimension *dimension = loop->dimensions.items[i];
        IrExpr *own = position;
        if (i > 0) {
            IrExpr *length = ir_convert(b, own->type, dimension->count);
            position = ir_temporary(b, "outer", ir_binary(b, IR_DIVIDE, own, length));
            own = ir_binary(b, IR_SUBTRACT, own, ir_binary(b, IR_MULTIPLY, position, length));
        }
        ir_assign(b, ir_variable(b, dimension->index),
                  ir_index_value(b, dimension, ir_convert(b, ir_type(IR_I64), own)));
    }
}

/* A 64-bit division costs several times as much as a 32-bit one, and few nests need it. */
static void set_indices_narrowly(IrBuilder b, const IrLoop *loop, IrExpr *position, IrExpr *end) {
    LIST_FOR (dimension, loop->dimensions)
        end = ir_binary(b, IR_BIT_OR, end, dimension->count);
    IrExpr *fits = ir_binary_number(b, IR_LESS_EQUAL, end, UINT32_MAX);
    set_indices(ir_open_if(b, fits), loop, loop->dimensions.count, ir_convert(b, ir_type(IR_U32), position));
    set_indices(ir_open_other(b), loop, loop->dimensions.count, position);
}

static bool can_count_in_index(const IrLoop *loop, Range range) {
    const IrDimension *dimension = loop->dimensions.items[0];
    return loop->dimensions.count == 1 && dimension->index->type->kind == IR_I32 && range.stride->kind == IR_CONSTANT &&
           dimension->step->kind == IR_CONSTANT && dimension->step->integer > 0 &&
           dimension->step->integer <= INT32_MAX / range.stride->integer;
}

/* The test comes before the step, so the index never passes its last value, and cannot overflow.
 *     if (begin < end) for (i = first; ; i += stride) { A; if (i >= last - stride + 1) break; } */
static void count_in_index(IrBuilder b, IrStmt *statement, Range range) {
    const IrDimension *dimension = statement->loop->dimensions.items[0];
    const IrType *i32 = ir_type(IR_I32), *i64 = ir_type(IR_I64);
    int64_t stride = range.stride->integer * dimension->step->integer;
    b = ir_open_if(b, ir_binary(b, IR_LESS, range.begin, range.end));
    IrExpr *last = ir_convert(b, i64, ir_index_value(b, dimension, ir_binary_number(b, IR_SUBTRACT, range.end, 1)));
    IrExpr *stop = ir_max(b, ir_binary_number(b, IR_SUBTRACT, last, stride - 1), ir_i64(b, INT32_MIN));
    stop = ir_snapshot(b, "stop", ir_convert(b, i32, stop));
    IrExpr *counter = ir_temporary(b, "k", ir_index_value(b, dimension, range.begin));
    IrLabel *done = ir_new_label(b);
    IrBuilder round = ir_open_repeat(b, ir_i32(b, 1)), body = ir_within(b, statement->body);
    IrBlock work = ir_take_statements(body);
    ir_assign(body, ir_variable(b, dimension->index), counter);
    ir_append_all(body, &work);
    ir_emit(round, IR_BLOCK)->body = statement->body;
    ir_goto(ir_open_if(round, ir_binary(b, IR_GREATER_EQUAL, counter, stop)), done);
    ir_assign(round, counter, ir_binary_number(b, IR_ADD, counter, stride));
    ir_place_label_if_used(b, done);
}

static void run_strided(const Partitioner *partitioner, IrBuilder b, IrStmt *statement, Range range) {
    const IrLoop *loop = statement->loop;
    bool is_narrow = partitioner->translation->target->transaction_size &&
                     may_optimise(partitioner->translation, "narrow") &&
                     (loop->dimensions.count > 1 || can_count_in_index(loop, range));
    if (is_narrow && !loop->is_unreported)
        report_info(partitioner->translation, statement->loc, "loop finds its indices in 32 bits where they fit");
    if (is_narrow && loop->dimensions.count == 1) {
        count_in_index(b, statement, range);
        return;
    }
    IrStmt *count = emit_count(b, range, statement->body);
    const IrKernel *kernel = partitioner->kernel;
    count->runs_once = (loop->levels & LEVEL_GANG) && kernel->wanted_gangs && !kernel->reductions.count;
    IrBuilder body = ir_within(b, statement->body);
    IrBlock work = ir_take_statements(body);
    if (is_narrow)
        set_indices_narrowly(body, loop, count->target, range.end);
    else
        set_indices(body, loop, loop->dimensions.count, count->target);
    ir_append_all(body, &work);
}

/* The part of the loop that starts at `begin` and has at most `size` iterations, shared among the gang's teams. */
static Range part_of(IrBuilder b, IrExpr *total, IrExpr *begin, IrExpr *size, Share threads) {
    begin = ir_snapshot(b, "begin", ir_min(b, begin, total));
    IrExpr *end = ir_snapshot(b, "end", ir_min(b, ir_binary(b, IR_ADD, begin, size), total));
    return (Range){ir_binary(b, IR_ADD, begin, threads.number), end, threads.count};
}

static Share turns_of(IrBuilder b, IrSharing sharing, Share gangs, Share threads) {
    Share outer = sharing == SHARE_SINGLY ? threads : gangs, inner = sharing == SHARE_SINGLY ? gangs : threads;
    return (Share){ir_binary(b, IR_ADD, ir_binary(b, IR_MULTIPLY, outer.number, inner.count), inner.number),
                   ir_binary(b, IR_MULTIPLY, gangs.count, threads.count)};
}

/* A window of gangs with consecutive numbers takes turns within a stretch of its own. */
static Range part_of_window(IrBuilder b, IrSharing sharing, int window, IrExpr *total, Share gangs, Share threads) {
    IrExpr *turn = sharing == SHARE_SINGLY ? ir_i64(b, 1) : threads.count;
    IrExpr *rounds = ir_divide_up(b, total, ir_binary(b, IR_MULTIPLY, gangs.count, turn));
    IrExpr *per_gang = ir_temporary(b, "size", ir_binary(b, IR_MULTIPLY, rounds, turn));
    IrExpr *member = ir_binary_number(b, IR_REMAINDER, gangs.number, window);
    IrExpr *first = ir_binary(b, IR_SUBTRACT, gangs.number, member);
    IrExpr *members =
        ir_temporary(b, "members", ir_min(b, ir_binary(b, IR_SUBTRACT, gangs.count, first), ir_i64(b, window)));
    return part_of(b, total, ir_binary(b, IR_MULTIPLY, first, per_gang), ir_binary(b, IR_MULTIPLY, members, per_gang),
                   turns_of(b, sharing, (Share){member, members}, threads));
}

static bool is_known_at_start(Arena *arena, IrExpr *value) {
    Usage usage = usage_of_expression(arena, value);
    LIST_FOR (variable, usage.variables)
        if (variable->source == SOURCE_ASSIGNED)
            return false;
    return is_harmless(value);
}

/* A merged kernel meets loops of one length again and again, and all threads of a cluster queue for each division. */
static Range window_of_loop(Partitioner *partitioner, IrBuilder b, const IrLoop *loop, IrExpr *total, Share gangs,
                            Share threads) {
    const IrKernel *kernel = partitioner->kernel;
    IrExpr *fixed = kernel->is_merged && !loop->gangs ? resolve_temporaries(&partitioner->temporaries, total) : NULL;
    if (!fixed || !is_known_at_start(b.module->arena, fixed))
        return part_of_window(b, loop->sharing, kernel->window, total, gangs, threads);
    LIST_FOR (known, partitioner->shares)
        if (ir_same_expression(known.total, fixed) && known.loop->sharing == loop->sharing &&
            known.loop->team == loop->team && known.loop->body_team == loop->body_team)
            return known.range;
    b = partitioner->start;
    Range range = part_of_window(b, loop->sharing, kernel->window, ir_snapshot(b, "total", fixed), gangs, threads);
    range = (Range){ir_snapshot(b, "first", range.begin), range.end, ir_snapshot(b, "stride", range.stride)};
    LIST_PUSH(b.module->arena, partitioner->shares, ((KnownShare){fixed, loop, range}));
    return range;
}

static void partition_loop(IrBuilder b, IrStmt *statement, void *state) {
    Partitioner *partitioner = state;
    const IrLoop *loop = statement->loop;
    b = ir_open_block(b);
    if (!loop->dimensions.count) {
        *b.block = *statement->body;
        return;
    }
    IrExpr *total = ir_iteration_count(b, loop);
    IrExpr *product = total;
    if (loop->dimensions.count > 1)
        total = ir_snapshot(b, "total", total);
    Share threads = share_of_threads(b, partitioner->kernel, loop),
          gangs = share_of_gangs(b, partitioner->kernel, loop);
    Share turns = turns_of(b, loop->sharing, gangs, threads);
    Range range = {turns.number, total, turns.count};
    if (loop->chunk && !ir_is_constant(gangs.count, 1)) {
        Range chunks = {ir_binary(b, IR_MULTIPLY, gangs.number, loop->chunk), total,
                        ir_binary(b, IR_MULTIPLY, gangs.count, loop->chunk)};
        IrStmt *count = emit_count(b, chunks, ir_detached(b).block);
        b = ir_within(b, count->body);
        range = part_of(b, total, count->target, loop->chunk, threads);
    } else if (loop->sharing == SHARE_BLOCKS && !ir_is_constant(gangs.count, 1)) {
        IrExpr *size = ir_temporary(b, "size", ir_divide_up(b, total, gangs.count));
        range = part_of(b, total, ir_binary(b, IR_MULTIPLY, gangs.number, size), size, threads);
    } else if (partitioner->kernel->window && !ir_is_constant(gangs.count, 1)) {
        range = window_of_loop(partitioner, b, loop, product, gangs, threads);
    }
    if (ir_is_constant(range.stride, 1))
        run_contiguous(partitioner->translation, b, statement, range);
    else
        run_strided(partitioner, b, statement, range);
}

/* With blocks, which gang runs an iteration depends on the trip count alone, as gang(static:*) demands, and as code
 * with several gang loops often counts on without saying so. */
void choose_sharing(const Translation *translation, const IrBlock *kernel) {
    IrStmtList loops = ir_find_all(translation->arena, kernel, IR_LOOP);
    int gang_loops = 0;
    LIST_FOR (statement, loops)
        gang_loops += (statement->loop->levels & LEVEL_GANG) && statement->loop->dimensions.count;
    if (translation->target->max_threads == 1 || gang_loops > 1)
        LIST_FOR (statement, loops)
            statement->loop->sharing = SHARE_BLOCKS;
}

void partition_loops(Translation *translation, IrFunction *kernel) {
    IrBuilder b = builder_for_body(translation, kernel);
    Partitioner partitioner = {translation, kernel->kernel, .start = ir_detached(b)};
    if (kernel->kernel->is_merged)
        partitioner.temporaries = temporaries_of(b, kernel->body);
    else
        choose_sharing(translation, kernel->body);
    ir_rewrite(b, IR_LOOP, partition_loop, &partitioner);
    ir_prepend(b, partitioner.start.block);
}
