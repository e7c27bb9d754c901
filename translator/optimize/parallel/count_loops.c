/* Finds the sequential loops whose number of iterations is known when they start.
 *     i = a; while (i < b) { A } then { i += 2; }   =>   for (i: a, 2, (b - a + 1) / 2) { A }   [i = its last value] */
#include "translator/analysis/flow.h"
#include "translator/ir/clone.h"
#include "translator/ir/counting.h"
#include "translator/ir/values.h"
#include "translator/optimize/blocks.h"
#include "translator/optimize/parallel/passes.h"

/* With a larger step, an unsigned index may wrap around on purpose. */
enum { LARGEST_UNSIGNED_STEP = 1 << 16 };

typedef struct Counter {
    Translation *translation;
    Aliasing aliasing;
    IrFunction whole; /* The region, as flow questions want it. */
} Counter;

typedef struct Header {
    IrVar *index;
    IrStmt *increment;
    IrExprKind comparison;
    IrExpr *first, *limit, *step;
} Header;

static bool is_widened(const IrExpr *value, const IrVar *variable) {
    if (value->kind != IR_CONVERT || value->type->size < value->operands[0]->type->size)
        return ir_is_variable(value, variable);
    return ir_is_variable(value->operands[0], variable);
}

/* NULL unless the value is the index plus or minus something else. */
static IrExpr *step_in(IrBuilder b, IrExpr *value, const IrVar *index) {
    if (value->kind == IR_CONVERT && ir_is_integer(value->operands[0]->type))
        value = value->operands[0];
    if (value->kind != IR_ADD && value->kind != IR_SUBTRACT && value->kind != IR_OFFSET)
        return NULL;
    int side = value->kind == IR_ADD && !is_widened(value->operands[0], index);
    IrExpr *increase = value->operands[!side];
    if (!is_widened(value->operands[side], index) || mentions_variable(increase, index))
        return NULL;
    IrExpr *step = ir_step_of(b, increase, index->type);
    return value->kind == IR_SUBTRACT ? ir_unary(b, IR_NEGATE, step) : step;
}

/* What follows the increment in an iteration must not see it. */
static IrStmt *last_mention(Arena *arena, const IrStmt *repeat, const IrVar *index) {
    const IrBlock *blocks[] = {repeat->other, repeat->body};
    for (int i = 0; i < COUNT_OF(blocks); i++) {
        for (int at = blocks[i]->statements.count - 1; at >= 0; at--) {
            IrStmt *statement = blocks[i]->statements.items[at];
            Usage usage = usage_of_statement(arena, statement);
            if (!is_self_contained(arena, statement))
                return NULL;
            if (uses_of(&usage, index))
                return statement;
        }
    }
    return NULL;
}

/* The last of a run of blocks is often cut short by `j < first + size && j < n`. */
static IrExpr *with_one_limit(IrBuilder b, IrExpr *test) {
    if (test->kind != IR_AND)
        return test;
    const IrExpr *left = with_one_limit(b, test->operands[0]), *right = test->operands[1];
    if (left->kind != right->kind || left->kind < IR_LESS || left->kind > IR_GREATER_EQUAL || !is_harmless(right) ||
        !ir_is_integer(left->operands[0]->type) || !ir_same_expression(left->operands[0], right->operands[0]))
        return test;
    IrExpr *limit = (left->kind <= IR_LESS_EQUAL ? ir_min : ir_max)(b, left->operands[1], right->operands[1]);
    return ir_binary(b, left->kind, left->operands[0], limit);
}

static bool match_header(IrBuilder b, const IrStmt *repeat, int side, Header *header) {
    const IrExpr *test = repeat->value;
    if (test->kind < IR_NOT_EQUAL || test->kind > IR_GREATER_EQUAL)
        return false;
    IrExpr *use = ir_unconverted(test->operands[side]), *limit = test->operands[!side];
    if (use->kind != IR_VARIABLE || ir_is_float(use->type) || use->type->kind == IR_BOOL ||
        !is_widened(test->operands[side], use->variable) || mentions_variable(limit, use->variable) ||
        (use->type->kind == IR_POINTER && !ir_same_type(use->type, limit->type)))
        return false;
    IrStmt *increment = last_mention(b.module->arena, repeat, use->variable);
    if (!increment || increment->kind != IR_ASSIGN || !ir_is_variable(increment->target, use->variable))
        return false;
    *header = (Header){.index = use->variable,
                       .increment = increment,
                       .comparison = side ? ir_mirrored(test->kind) : test->kind,
                       .first = use,
                       .limit = limit,
                       .step = step_in(b, increment->value, use->variable)};
    return header->step != NULL;
}

static bool is_rising(const Header *header) {
    return header->comparison == IR_LESS || header->comparison == IR_LESS_EQUAL;
}

static bool steps_towards_limit(const Header *header) {
    const IrExpr *step = header->step;
    if (step->kind != IR_CONSTANT)
        return true;
    return step->integer && (header->comparison == IR_NOT_EQUAL || (step->integer > 0) == is_rising(header));
}

/* Whether a loop that ends may have taken its index past the end of the type on the way. */
static bool may_wrap_around(IrBuilder b, const Header *header) {
    const IrType *type = header->index->type;
    const IrExpr *step = header->step;
    bool is_by_one = ir_is_constant(step, 1) || ir_is_constant(step, -1);
    if (header->limit->type->kind == IR_F32 || (ir_is_float(header->limit->type) && header->comparison == IR_NOT_EQUAL))
        return true;
    if (type->kind == IR_POINTER || (type->size >= 4 && !ir_is_unsigned(type) && !ir_is_unsigned(header->limit->type)))
        return false;
    if (header->comparison == IR_NOT_EQUAL)
        return !is_by_one || !ir_is_constant(ir_is_constant(step, 1) ? header->first : header->limit, 0) ||
               type->size < header->limit->type->size;
    if (is_by_one)
        return false;
    if (type->size < 4) {
        IrExpr *end = ir_binary(b, IR_ADD, ir_convert(b, step->type, header->limit), header->step);
        return end->kind != IR_CONSTANT || ir_convert(b, type, end)->integer != end->integer;
    }
    if (step->kind != IR_CONSTANT)
        return !is_rising(header) || !ir_is_constant(header->first, 0);
    return step->integer > LARGEST_UNSIGNED_STEP || step->integer < -LARGEST_UNSIGNED_STEP;
}

static void append_except(IrBuilder b, const IrBlock *block, const IrStmt *left_out) {
    LIST_FOR (variable, block->variables)
        ir_declare(b, variable);
    LIST_FOR (statement, block->statements)
        if (statement != left_out)
            ir_append(b, statement);
}

static bool may_be_read_indirectly(const IrVar *index, const Effects *work) {
    if (!is_reachable(index))
        return false;
    return index->home ? work->has_call : work->usage.reads_memory;
}

static const char *obstacle_in_work(const IrLoop *loop, const Header *header, const Effects *work) {
    if ((uses_of(&work->usage, header->index) & USE_WRITE) ||
        (!loop->written.is_counted && !is_unchanged_by(work, header->first)))
        return "its body may change the loop variable";
    if (!loop->written.is_counted && may_be_read_indirectly(header->index, work))
        return "its body may reach the loop variable by another name";
    if (!loop->written.is_counted && !(is_unchanged_by(work, header->limit) && is_unchanged_by(work, header->step)))
        return "its body may change its limit or step";
    return NULL;
}

/* Moves the assignments just before the loop into its header, where only that needs them. Returns how many. */
static int absorb_assignments(const Counter *counter, IrBuilder b, int at, Header *header, const Effects *work,
                              bool needs_last_value) {
    const IrStmt *repeat = b.block->statements.items[at];
    int count = 0;
    for (; count < at; count++) {
        const IrStmt *before = b.block->statements.items[at - count - 1];
        if (before->kind != IR_ASSIGN || before->target->kind != IR_VARIABLE ||
            (needs_last_value && !is_unchanged_by(work, before->value)))
            break;
        IrVar *variable = before->target->variable;
        bool is_only_a_bound =
            (mentions_variable(header->limit, variable) || mentions_variable(header->first, variable)) &&
            !uses_of(&work->usage, variable) && !is_reachable(variable) &&
            !is_live_after(b.module->arena, &counter->whole, repeat->body->statements.items[0], variable);
        if (variable != header->index && !is_only_a_bound)
            break;
        Map value = {0};
        map_put(b.module->arena, &value, variable, before->value);
        header->first = ir_substitute(b, header->first, &value);
        header->limit = ir_substitute(b, header->limit, &value);
        header->step = ir_substitute(b, header->step, &value);
    }
    return count;
}

/* The index is an integer that nothing can point to. Any other loop variable is set from it. */
static void give_index(IrBuilder body, IrDimension *dimension, IrVar *original, bool is_pointed_to) {
    IrExpr *own = ir_local(body, original->name, original->type);
    own->variable->spelling = original->spelling;
    own->variable->is_pointed_to = is_pointed_to;
    ir_rename_in_block(body, original, own->variable);
    dimension->index = own->variable;
    if (original->type->kind != IR_POINTER && !is_pointed_to)
        return;
    IrBlock work = ir_take_statements(body);
    IrExpr *index = ir_local(body, original->name, ir_is_integer(own->type) ? own->type : ir_type(IR_I64));
    dimension->index = index->variable;
    ir_assign(body, own, ir_is_integer(own->type) ? index : ir_index_value(body, dimension, index));
    ir_append_all(body, &work);
    if (!ir_is_integer(own->type))
        *dimension = (IrDimension){
            .index = index->variable, .first = ir_i64(body, 0), .step = ir_i64(body, 1), .count = dimension->count};
}

static void emit_for(IrBuilder b, IrLoop *loop, const Header *header, const Effects *work, IrBlock *body,
                     bool needs_last_value) {
    IrDimension *dimension = ARENA_NEW(b.module->arena, IrDimension);
    IrLoopTest test = {header->comparison, ir_convert(b, header->limit->type, header->first), header->limit};
    *dimension =
        (IrDimension){.first = header->first, .step = header->step, .count = ir_trip_count(b, test, header->step)};
    IrExpr **bounds[] = {&dimension->first, &dimension->step, &dimension->count};
    if (needs_last_value || header->index->type->kind == IR_POINTER)
        for (int i = 0; i < COUNT_OF(bounds); i++)
            if (!is_unchanged_by(work, *bounds[i]))
                *bounds[i] = ir_temporary(b, "bound", *bounds[i]);
    IrExpr *last_value = ir_index_value(b, dimension, dimension->count);
    give_index(ir_within(b, body), dimension, header->index, uses_of(&work->usage, header->index) & USE_ADDRESS);
    LIST_PUSH(b.module->arena, loop->dimensions, dimension);
    IrStmt *statement = ir_emit(b, IR_FOR);
    statement->loop = loop;
    statement->body = body;
    if (needs_last_value)
        ir_assign(b, ir_variable(b, header->index), last_value);
}

/* Returns why the loop at *at stays as it is, or NULL with *at at the last statement that replaces it. */
static const char *count_loop(Counter *counter, IrBuilder b, int *at) {
    Arena *arena = b.module->arena;
    IrStmt *repeat = b.block->statements.items[*at];
    b.loc = repeat->loc;
    Header header;
    if (!is_self_contained(arena, repeat))
        return "a jump leaves or enters it";
    repeat->value = with_one_limit(b, repeat->value);
    if ((!match_header(b, repeat, 0, &header) && !match_header(b, repeat, 1, &header)) || !steps_towards_limit(&header))
        return "its iterations cannot be counted before it starts";
    IrBuilder body = ir_detached(b);
    append_except(body, repeat->body, header.increment);
    append_except(body, repeat->other, header.increment);
    Effects work = effects_of(&counter->aliasing, &(IrStmt){.kind = IR_BLOCK, .body = body.block});
    const char *obstacle = obstacle_in_work(repeat->loop, &header, &work);
    if (obstacle)
        return obstacle;

    /* While the loop is asked about, a read of the index and a marker stand for it. */
    IrStmt original = *repeat, *marker = &(IrStmt){.kind = IR_BLOCK};
    *repeat = (IrStmt){.kind = IR_IF, .value = header.first, .body = &(IrBlock){.statements = {&marker, 1, 1}}};
    bool needs_last_value = is_live_after(arena, &counter->whole, marker, header.index);
    int absorbed = absorb_assignments(counter, b, *at, &header, &work, needs_last_value);
    *repeat = original;
    if (may_wrap_around(b, &header))
        return "its loop variable may wrap around";
    IrBuilder replacement = ir_detached(b);
    emit_for(replacement, repeat->loop, &header, &work, body.block, needs_last_value);
    splice_statements(b, *at - absorbed, absorbed + 1, replacement.block);
    *at += replacement.block->statements.count - absorbed - 1;
    return NULL;
}

static void count_in_block(Counter *counter, IrBuilder b) {
    for (int at = 0; b.block && at < b.block->statements.count; at++) {
        IrStmt *statement = b.block->statements.items[at];
        count_in_block(counter, ir_within(b, statement->body));
        count_in_block(counter, ir_within(b, statement->other));
        const char *obstacle = statement->kind == IR_REPEAT && statement->loop ? count_loop(counter, b, &at) : NULL;
        if (obstacle && statement->loop->written.is_auto)
            report_info(counter->translation, statement->loc, "loop runs in order: %s", obstacle);
        if (obstacle)
            statement->loop = NULL;
    }
}

Aliasing aliasing_in(const Translation *translation, const IrRegion *region) {
    Usage usage = usage_of_block(translation->arena, region->body);
    return aliasing_of(&usage, may_optimise(translation, "strict-aliasing"));
}

void count_loops(Translation *translation) {
    LIST_FOR (region, translation->module->regions) {
        IrBuilder b = builder_for(translation, region->body, region->loc);
        flatten_blocks(b);
        Counter counter = {translation, aliasing_in(translation, region), {.body = region->body}};
        counter.aliasing.trusts_members = counter.aliasing.trusts_types && region->may_split;
        count_in_block(&counter, b);
        drop_unused_variables(b);
    }
}
