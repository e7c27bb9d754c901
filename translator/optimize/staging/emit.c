/* Writes the code that fills stages, and points the reads at them.
 *     a[i - 1]   =>   for (x: the box, shared among the threads) if (x in a patch) stage[x] = a[start - 1 + x];
 *                     ... stage[element] */
#include "translator/kernel/launch.h"
#include "translator/optimize/staging/stage.h"

typedef struct Redirection {
    const IrExpr *place;
    IrExpr *copy;
    IrExpr *is_valid; /* Where this is false, the place itself is read. */
} Redirection;

typedef LIST(Redirection) RedirectionList;

static IrExpr *is_in_patch(IrBuilder b, Patch patch, IrExprList coordinates) {
    IrExpr *is_inside = ir_i32(b, 1);
    LIST_FOR (coordinate, coordinates) {
        Bounds shifts = patch.shifts ? patch.shifts[coordinate_index] : (Bounds){0};
        IrExpr *low = ir_binary_number(b, IR_ADD, patch.sweep->low.items[coordinate_index], shifts.low);
        IrExpr *high = ir_binary_number(b, IR_ADD, patch.sweep->high.items[coordinate_index], shifts.high);
        is_inside =
            ir_both(b, is_inside, ir_binary(b, IR_GREATER_EQUAL, coordinate, ir_convert(b, coordinate->type, low)));
        is_inside =
            ir_both(b, is_inside, ir_binary(b, IR_LESS_EQUAL, coordinate, ir_convert(b, coordinate->type, high)));
    }
    return is_inside;
}

static IrExpr *is_loaded(IrBuilder b, const Stage *stage, IrExprList coordinates) {
    IrExpr *is_in_any = NULL;
    LIST_FOR (patch, stage->patches) {
        IrExpr *is_in_this = is_in_patch(b, patch, coordinates);
        is_in_any = is_in_any ? ir_binary(b, IR_OR, is_in_any, is_in_this) : is_in_this;
    }
    if (!stage->section || stage->patches_are_in_section)
        return is_in_any;
    return ir_both(b, is_in_patch(b, (Patch){stage->section, NULL}, coordinates), is_in_any ? is_in_any : ir_i32(b, 1));
}

static IrExpr *stride_of(IrBuilder b, Axis axis) {
    return expanded_value(b, axis.stride, ir_type(IR_I64));
}

static IrExpr *address_at(IrBuilder b, const Stage *stage, IrExprList coordinates) {
    IrExpr *offset = expanded_value(b, stage->box.anchor, ir_type(IR_I64));
    LIST_FOR (coordinate, coordinates) {
        IrExpr *stride = stride_of(b, stage->box.axes.items[coordinate_index]);
        offset =
            ir_binary(b, IR_ADD, offset, ir_binary(b, IR_MULTIPLY, ir_convert(b, stride->type, coordinate), stride));
    }
    return ir_offset_bytes(b, stage->box.base, offset, stage->type);
}

static IrExpr *element_at(IrBuilder b, const Stage *stage, IrExpr *array, ExpandedList coordinates) {
    Expanded index = {0};
    LIST_FOR (axis, stage->box.axes) {
        int64_t length = axis_index + 1 == stage->box.axes.count ? row_length(stage) : axis_length(axis);
        index = expanded_add(b, expanded_plus(b, coordinates.items[axis_index], -axis.range.low), length, index);
    }
    /* Putting the counters back lets a loop's first index cancel. Only the whole sum is known to fit in 32 bits. */
    IrExpr *wide = value_in_loops(stage->survey, expanded_value(b, index, ir_type(IR_I64)));
    IrExpr *narrow = expanded_value(b, expanded_of(b, wide), ir_type(IR_U32));
    return ir_element(b, array, ir_convert(b, ir_type(IR_I32), narrow));
}

static void emit_load(IrBuilder b, const IrKernel *kernel, const Stage *stage, IrExpr *array, IrExpr *is_filled) {
    Arena *arena = b.module->arena;
    int64_t volume = (int64_t)box_volume(&stage->box), below = volume;
    IrExpr *number;
    b = open_rounds(b, kernel, volume, &number);
    IrExprList coordinates = {0};
    ExpandedList atoms = {0};
    LIST_FOR (axis, stage->box.axes) {
        below /= axis_length(axis);
        IrExpr *position = ir_binary_number(b, IR_DIVIDE, number, below);
        position = axis_index ? ir_binary_number(b, IR_REMAINDER, position, axis_length(axis)) : position;
        position = ir_binary_number(b, IR_ADD, ir_convert(b, ir_type(IR_I32), position), axis.range.low);
        LIST_PUSH(arena, coordinates, ir_temporary(b, "coordinate", position));
        LIST_PUSH(arena, atoms, expanded_of(b, coordinates.items[axis_index]));
    }
    IrExpr *is_in_box = ir_both(b, is_filled, ir_binary_number(b, IR_LESS, number, volume));
    b = ir_open_if(b, ir_both(b, is_in_box, is_loaded(b, stage, coordinates)));
    ir_assign(b, element_at(b, stage, array, atoms), ir_dereference(b, address_at(b, stage, coordinates)));
}

static IrExpr *as_number(IrBuilder b, IrExpr *value) {
    return ir_convert(b, ir_type(IR_I64), value);
}

/* The addresses from `low` to below `high` hold the ranges of the sweep, or else the box. */
static void emit_span(IrBuilder b, const Stage *stage, const Sweep *sweep, IrExpr *low, IrExpr *high) {
    ir_assign(b, low, as_number(b, address_at(b, stage, (IrExprList){0})));
    ir_assign(b, high, ir_binary_number(b, IR_ADD, low, stage->type->size));
    LIST_FOR (axis, stage->box.axes) {
        IrExpr *first = sweep ? sweep->low.items[axis_index] : ir_i64(b, axis.range.low);
        IrExpr *last = sweep ? sweep->high.items[axis_index] : ir_i64(b, axis.range.high);
        first = ir_binary(b, IR_MULTIPLY, stride_of(b, axis), as_number(b, first));
        last = ir_binary(b, IR_MULTIPLY, stride_of(b, axis), as_number(b, last));
        ir_assign(b, low, ir_binary(b, IR_ADD, low, ir_min(b, first, last)));
        ir_assign(b, high, ir_binary(b, IR_ADD, high, ir_max(b, first, last)));
    }
}

bool has_known_mapping(const IrExpr *base) {
    return base->kind == IR_VARIABLE && base->variable->source == SOURCE_DEVICE_ADDRESS;
}

static IrExpr *end_of_mapping(IrBuilder b, const IrKernel *kernel, const char *which, IrExpr *base) {
    IrExpr *const operands[IR_MAX_OPERANDS] = {ir_i32(b, base->variable->argument), as_number(b, base)};
    return computed_at_launch(b, kernel, "mapped", ir_function(b, IR_BUILTIN, which, ir_type(IR_I64), operands));
}

/* Returns whether the stage is filled this time. Memory that the runtime did not allocate has no known ends. */
static IrExpr *emit_overhang_test(IrBuilder ranges, const IrKernel *kernel, const Stage *stage) {
    if (!stage->may_overhang)
        return ir_i32(ranges, 1);
    IrExpr *is_filled = ir_temporary(ranges, "is_filled", ir_i32(ranges, 0));
    IrBuilder b = stage->section->if_reached;
    IrExpr *first = end_of_mapping(b, kernel, "ACCC_DATA_FIRST", stage->box.base);
    IrExpr *last = end_of_mapping(b, kernel, "ACCC_DATA_LAST", stage->box.base);
    IrExpr *low = ir_local(b, "low", first->type), *high = ir_local(b, "high", first->type);
    emit_span(b, stage, stage->section, low, high);
    IrExpr *is_inside = ir_both(b, ir_binary(b, IR_GREATER_EQUAL, low, first),
                                ir_binary(b, IR_LESS_EQUAL, ir_binary_number(b, IR_SUBTRACT, high, 1), last));
    ir_assign(b, is_filled, ir_both(b, ir_binary_number(b, IR_NOT_EQUAL, last, INT64_MAX), is_inside));
    return is_filled;
}

/* Returns the flag that stays set until a store comes near the box. */
static IrExpr *emit_watch(const StageCode *code, const Stage *stage, Redirections *redirections) {
    IrBuilder b = code->ranges;
    if (!stage->watched.count)
        return ir_i32(b, 1);
    Watch watch = {.low = ir_temporary(b, "low", ir_i64(b, 0)), .high = ir_temporary(b, "high", ir_i64(b, 0))};
    watch.is_fresh = ir_temporary(code->flags, "is_fresh", ir_i32(b, 1));
    if (stage->section)
        emit_span(stage->section->if_reached, stage, NULL, watch.low, watch.high);
    else
        LIST_FOR (patch, stage->patches)
            emit_span(patch.sweep->if_reached, stage, NULL, watch.low, watch.high);
    LIST_FOR (store, stage->watched) {
        watch.store = store;
        LIST_PUSH(b.module->arena, redirections->watches, watch);
    }
    return watch.is_fresh;
}

static void add_redirection(IrBuilder b, Redirections *redirections, IrStmt *statement, Redirection redirection) {
    Arena *arena = b.module->arena;
    RedirectionList *list = map_get(&redirections->by_statement, statement);
    if (!list) {
        list = ARENA_NEW(arena, RedirectionList);
        map_put(arena, &redirections->by_statement, statement, list);
        LIST_PUSH(arena, redirections->statements, statement);
    }
    LIST_PUSH(arena, *list, redirection);
}

static void emit_stage(const StageCode *code, const IrKernel *kernel, const Stage *stage, Redirections *redirections) {
    IrBuilder b = code->arrays;
    Arena *arena = b.module->arena;
    IrExpr *array = ir_gang_variable(
        b, "stage", ir_array_type(arena, stage->type, (int64_t)stage_bytes(stage) / stage->type->size));
    array->variable->is_cached = true;
    IrExpr *is_filled = emit_overhang_test(code->ranges, kernel, stage);
    emit_load(code->loads, kernel, stage, array, is_filled);
    IrExpr *is_fresh = emit_watch(code, stage, redirections);
    LIST_FOR (read, stage->reads) {
        IrExprList coordinates = {0};
        LIST_FOR (coordinate, read->coordinates)
            LIST_PUSH(arena, coordinates,
                      value_in_loops(stage->survey, expanded_value(b, coordinate, ir_type(IR_I64))));
        IrExpr *is_valid = ir_both(b, read->is_watched ? ir_both(b, is_filled, is_fresh) : is_filled,
                                   read->is_checked ? is_loaded(b, stage, coordinates) : ir_i32(b, 1));
        add_redirection(
            b, redirections, read->site->touch.statement,
            (Redirection){read->site->touch.place, element_at(b, stage, array, read->coordinates), is_valid});
    }
}

static void emit_sweep(IrBuilder b, Sweep *sweep, Map *emitted) {
    if (!sweep || map_get(emitted, sweep))
        return;
    map_put(b.module->arena, emitted, sweep, sweep);
    ir_merge_block(b, sweep->code);
}

StageCode emit_stages(IrBuilder b, const IrKernel *kernel, StageList stages, Redirections *redirections) {
    StageCode code = {ir_detached(b), ir_detached(b), ir_detached(b), ir_detached(b)};
    Map emitted = {0};
    LIST_FOR (stage, stages)
        emit_stage(&code, kernel, stage, redirections);
    LIST_FOR (stage, stages) {
        emit_sweep(code.ranges, stage->section, &emitted);
        LIST_FOR (patch, stage->patches)
            emit_sweep(code.ranges, patch.sweep, &emitted);
    }
    return code;
}

typedef struct Rewriter {
    IrBuilder b;
    const RedirectionList *redirections;
} Rewriter;

static IrExpr *redirected(const Rewriter *rewriter, IrExpr *expression, bool is_read) {
    IrExprKind kind = expression->kind;
    IrExpr *operands[IR_MAX_OPERANDS] = {0}, *result = expression;
    bool has_changed = false, holds_place = kind == IR_FIELD || kind == IR_ELEMENT || kind == IR_ADDRESS;
    for (int i = 0; i < expression->operand_count; i++) {
        operands[i] = redirected(rewriter, expression->operands[i], i > 0 || !holds_place);
        has_changed |= operands[i] != expression->operands[i];
    }
    if (has_changed)
        result = ir_rebuild(rewriter->b, expression, operands);
    LIST_FOR (redirection, *rewriter->redirections)
        if (is_read && redirection.place == expression)
            return ir_select(rewriter->b, redirection.is_valid, redirection.copy, result);
    return result;
}

static void redirect_operand(IrExpr **slot, IrAccess access, void *rewriter) {
    *slot = redirected(rewriter, *slot, access == ACCESS_READ);
}

static void watch_store(IrBuilder b, Watch watch) {
    IrStmt *store = watch.store->statement, *moved = ARENA_NEW(b.module->arena, IrStmt);
    b = ir_detached(b);
    b.loc = store->loc;
    IrExpr *address = ir_temporary(b, "address", as_number(b, ir_address(b, watch.store->place)));
    IrExpr *end = ir_binary_number(b, IR_ADD, address, watch.store->place->type->size);
    IrExpr *is_near = ir_both(b, ir_binary(b, IR_LESS, address, watch.high), ir_binary(b, IR_GREATER, end, watch.low));
    ir_assign(ir_open_if(b, is_near), watch.is_fresh, ir_i32(b, 0));
    *moved = *store;
    ir_append(b, moved);
    *store = (IrStmt){.kind = IR_BLOCK, .loc = moved->loc, .body = b.block};
}

void redirect_reads(IrBuilder b, const Redirections *redirections) {
    LIST_FOR (statement, redirections->statements)
        ir_visit_operands(statement, redirect_operand, &(Rewriter){b, map_get(&redirections->by_statement, statement)});
    LIST_FOR (watch, redirections->watches)
        watch_store(b, watch);
}
