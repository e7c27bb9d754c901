#include "translator/optimize/nests.h"

#include "translator/analysis/launch_values.h"
#include "translator/ir/clone.h"
#include "translator/ir/values.h"

Nest main_nest(const Translation *translation, IrFunction *kernel) {
    Arena *arena = translation->arena;
    flatten_blocks(builder_for(translation, kernel->body, kernel->loc));
    IrStmt *found = NULL;
    LIST_FOR (statement, kernel->body->statements) {
        if (statement->kind == IR_LOOP && !found)
            found = statement;
        else if (usage_of_statement(arena, statement).needs_team)
            return (Nest){0};
    }
    if (!found || kernel->kernel->is_one_gang)
        return (Nest){0};
    IrLoop *loop = found->loop;
    Usage whole = usage_of_block(arena, kernel->body);
    if (!loop->dimensions.count || !(loop->allowed_levels & LEVEL_GANG) || loop->gang_dimension || loop->chunk ||
        uses_work_space(&whole, found))
        return (Nest){0};
    return (Nest){found, loop, kernel, builder_for(translation, found->body, found->loc)};
}

IrDimension *inner_dimension(const IrLoop *loop, int from_inside) {
    return loop->dimensions.items[loop->dimensions.count - 1 - from_inside];
}

IrDimension *dimension_of_index(const IrLoop *loop, const IrVar *variable) {
    LIST_FOR (dimension, loop->dimensions)
        if (dimension->index == variable)
            return dimension;
    return NULL;
}

IrExpr *iteration_count(IrBuilder b, const IrLoop *loop) {
    IrExpr *total = ir_i64(b, 1);
    LIST_FOR (dimension, loop->dimensions)
        total = ir_binary(b, IR_MULTIPLY, total, dimension->count);
    return total;
}

bool is_tiled(const IrStmt *statement) {
    return statement->kind == IR_LOOP && statement->loop->dimensions.count &&
           statement->loop->dimensions.items[0]->tile;
}

static void note_tile(IrStmt *statement, void *is_found) {
    *(bool *)is_found |= is_tiled(statement);
}

static void note_cache(IrStmt *statement, void *is_found) {
    *(bool *)is_found |= statement->kind == IR_CACHE;
}

static bool is_found_in(const IrStmt *statement, void (*note)(IrStmt *statement, void *is_found)) {
    bool is_found = false;
    ir_walk_statement((IrStmt *)statement, note, &is_found);
    return is_found;
}

bool has_tile_clause(const IrStmt *statement) {
    return is_found_in(statement, note_tile);
}

bool has_cache_directive(const IrStmt *statement) {
    return is_found_in(statement, note_cache);
}

bool is_staged_by_user(const IrStmt *loop) {
    return has_tile_clause(loop) || has_cache_directive(loop);
}

bool has_free_inner_loops(const Nest *nest) {
    if (!nest->statement || nest->loop->requested_levels || is_staged_by_user(nest->statement))
        return false;
    const IrSizes *sizes = &nest->kernel->kernel->sizes;
    IrStmtList inner = ir_find_all(nest->b.module->arena, nest->statement->body, IR_LOOP);
    LIST_FOR (statement, inner)
        if (statement->loop->requested_levels || !statement->loop->dimensions.count)
            return false;
    return inner.count && (nest->loop->levels_are_hints || (!sizes->lanes && !sizes->workers));
}

void name_bounds_of(IrBuilder b, IrLoop *loop) {
    LIST_FOR (dimension, loop->dimensions) {
        dimension->first = ir_snapshot(b, "first", dimension->first);
        dimension->step = ir_snapshot(b, "step", dimension->step);
        dimension->count = ir_snapshot(b, "count", dimension->count);
    }
}

void name_bounds(const Nest *nest) {
    IrBuilder b = ir_within(nest->b, nest->kernel->body);
    IrBlock old = ir_take_statements(b);
    LIST_FOR (statement, old.statements) {
        if (statement == nest->statement)
            name_bounds_of(b, nest->loop);
        ir_append(b, statement);
    }
}

void drop_idle_reductions(Arena *arena, const IrBlock *body, IrReductionList *reductions) {
    Usage usage = usage_of_block(arena, body);
    IrReductionList used = {0};
    LIST_FOR (reduction, *reductions)
        if (uses_of(&usage, reduction->accumulator))
            LIST_PUSH(arena, used, reduction);
    *reductions = used;
}

IrBuilder open_in_order(IrBuilder b, IrDimension *dimension) {
    IrLoop *loop = ARENA_NEW(b.module->arena, IrLoop);
    IrBuilder inside = ir_open_loop(b, loop);
    ir_last_statement(b)->kind = IR_FOR;
    LIST_PUSH(b.module->arena, loop->dimensions, dimension);
    ir_declare(inside, dimension->index);
    return inside;
}

void run_in_order(IrBuilder b, IrStmt *loop, void *unused) {
    (void)unused;
    b = ir_open_block(b);
    IrReductionList reductions = loop->loop->reductions;
    bool repeats_bounds = loop->loop->dimensions.count > 1;
    LIST_FOR (dimension, loop->loop->dimensions)
        repeats_bounds |= !ir_is_integer(dimension->index->type);
    if (repeats_bounds)
        name_bounds_of(b, loop->loop);
    LIST_FOR (reduction, reductions)
        ir_start_accumulator(b, reduction);
    IrBuilder body = ir_within(b, loop->body), innermost = b;
    IrBlock work = ir_take_statements(body);
    /* The index of a loop in order is an integer that its body never assigns, so the body's own is set from it. */
    LIST_FOR (dimension, loop->loop->dimensions) {
        IrDimension written = *dimension;
        bool is_integer = ir_is_integer(written.index->type);
        if (!is_integer)
            *dimension = (IrDimension){.first = ir_i64(b, 0), .step = ir_i64(b, 1), .count = written.count};
        const IrType *type = is_integer ? written.index->type : ir_type(IR_I64);
        dimension->index = ir_new_variable(b, written.index->name, type, SOURCE_ASSIGNED);
        innermost = open_in_order(innermost, dimension);
        IrExpr *index = ir_variable(b, dimension->index);
        ir_assign(body, ir_variable(b, written.index), is_integer ? index : ir_index_value(b, &written, index));
    }
    ir_append_all(body, &work);
    ir_emit(innermost, IR_BLOCK)->body = loop->body;
    LIST_FOR (reduction, reductions)
        ir_accumulate_all(b, reduction->operation, reduction->target, ir_variable(b, reduction->accumulator),
                          reduction->accumulator->length);
}

IrExpr *replace_dimension(IrBuilder b, IrDimension *dimension, const char *name, IrExpr *count) {
    IrExpr *index = ir_local(b, name, ir_type(IR_I64));
    *dimension = (IrDimension){.index = index->variable, .first = ir_i64(b, 0), .step = ir_i64(b, 1), .count = count};
    return index;
}

IrExpr *either(IrBuilder b, IrExpr *left, IrExpr *right) {
    if (left->kind == IR_CONSTANT)
        return left->integer ? left : right;
    return right->kind == IR_CONSTANT ? either(b, right, left) : ir_binary(b, IR_OR, left, right);
}

IrExpr *both(IrBuilder b, IrExpr *left, IrExpr *right) {
    if (left->kind == IR_CONSTANT)
        return left->integer ? right : left;
    return right->kind == IR_CONSTANT ? both(b, right, left) : ir_binary(b, IR_AND, left, right);
}

IrExpr *per_compute_unit(IrBuilder b, int64_t count) {
    IrExpr *units = ir_function(b, IR_BUILTIN, "ACCC_COMPUTE_UNITS", ir_type(IR_I64), (IrExpr *[IR_MAX_OPERANDS]){0});
    return ir_binary_number(b, IR_MULTIPLY, units, count);
}

IrExpr *expected_value(const Nest *nest, IrExpr *value, int64_t otherwise) {
    IrExpr *estimate = estimated_launch_value(nest->b, nest->kernel, value);
    return estimate ? estimate : ir_number(nest->b, value->type, otherwise);
}

IrFunction *draft_version(const Translation *translation, const IrFunction *kernel) {
    Arena *arena = translation->arena;
    IrBuilder b = ir_detached(builder_for(translation, kernel->body, kernel->loc));
    IrFunction *draft = ARENA_NEW(arena, IrFunction);
    *draft = (IrFunction){.loc = kernel->loc, .body = b.block, .kernel = ARENA_NEW(arena, IrKernel)};
    draft->kernel->sizes = kernel->kernel->sizes;
    Map replacements = {0};
    LIST_FOR (reduction, kernel->kernel->reductions) {
        IrVar *own = ir_new_variable(b, reduction->accumulator->name, reduction->accumulator->type, SOURCE_ASSIGNED);
        own->length = reduction->accumulator->length;
        map_put(arena, &replacements, reduction->accumulator, ir_variable(b, own));
        ir_add_reduction(b, &draft->kernel->reductions, (IrReduction){reduction->operation, own, reduction->target});
    }
    ir_clone_block(b, kernel->body, &replacements);
    return draft;
}

void adopt_draft(IrFunction *kernel, const IrFunction *draft) {
    kernel->body = draft->body;
    kernel->kernel->sizes = draft->kernel->sizes;
    kernel->kernel->gangs_per_unit = draft->kernel->gangs_per_unit;
    kernel->kernel->reductions = draft->kernel->reductions;
}

IrFunction *launch_draft(IrBuilder launcher, const IrFunction *draft) {
    launcher.loc = draft->loc;
    IrFunction *kernel = ir_new_kernel(launcher);
    adopt_draft(kernel, draft);
    ir_emit(launcher, IR_LAUNCH)->callee = kernel;
    return kernel;
}

IrFunction *launch_version_if(IrBuilder *launcher, IrExpr *condition, const IrFunction *draft) {
    IrFunction *version = launch_draft(ir_open_if(*launcher, condition), draft);
    *launcher = ir_open_other(*launcher);
    return version;
}

void rewrite_launches(Translation *translation, LaunchRewriter *rewrite) {
    LIST_FOR (region, translation->module->regions)
        ir_rewrite(builder_for(translation, region->body, region->loc), IR_LAUNCH, rewrite, translation);
}
