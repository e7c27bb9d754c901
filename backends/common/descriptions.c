#include "backends/common/descriptions.h"

#include "translator/ir/walk.h"

static Blob describe_results(Arena *arena, const IrModule *module) {
    Buffer masks = buffer_new(arena);
    LIST_FOR (region, module->regions) {
        const uint64_t pair[] = {region->results, region->results_stored_once};
        buffer_append(&masks, (const char *)pair, sizeof pair);
    }
    return (Blob){.format = "results", .bytes = masks.bytes, .size = masks.length};
}

static Blob describe_untransferred(Arena *arena, const IrModule *module) {
    Buffer masks = buffer_new(arena);
    LIST_FOR (region, module->regions)
        buffer_append(&masks, (const char *)&region->untransferred, sizeof region->untransferred);
    return (Blob){.format = "untransferred", .bytes = masks.bytes, .size = masks.length};
}

static Blob describe_joins(Arena *arena, const IrModule *module) {
    Buffer flags = buffer_new(arena);
    LIST_FOR (region, module->regions)
        buffer_putc(&flags, (char)(region->join && region->body->statements.count));
    return (Blob){.format = "joins", .bytes = flags.bytes, .size = flags.length};
}

static Blob describe_stacks(Arena *arena, const IrModule *module) {
    const TargetFacts *target = module->target;
    Buffer sizes = buffer_new(arena);
    LIST_FOR (kernel, module->kernels) {
        uint32_t size = kernel->kernel->local_bytes ? (uint32_t)(target->local_memory_start / target->max_threads) : 0;
        buffer_append(&sizes, (const char *)&size, sizeof size);
    }
    return (Blob){.format = "stack-sizes", .bytes = sizes.bytes, .size = sizes.length};
}

static bool makes_pointer_from_data(const IrExpr *expression) {
    bool is_load = expression->kind == IR_DEREFERENCE || expression->kind == IR_FIELD || expression->kind == IR_ELEMENT;
    bool is_from_number = expression->kind == IR_CONVERT && expression->operands[0]->type->kind != IR_POINTER;
    if (expression->type->kind == IR_POINTER && (is_load || is_from_number))
        return true;
    for (int i = 0; i < expression->operand_count; i++)
        if (makes_pointer_from_data(expression->operands[i]))
            return true;
    return false;
}

static void search_operand(IrExpr **slot, IrAccess access, void *found) {
    (void)access;
    *(bool *)found |= makes_pointer_from_data(*slot);
}

/* A built-in may copy a pointer's bytes into a variable. */
static void search_statement(IrStmt *statement, void *found) {
    ir_visit_operands(statement, search_operand, found);
    LIST_FOR (argument, statement->arguments)
        *(bool *)found |= statement->kind == IR_CALL && argument->kind == IR_ADDRESS &&
                          argument->operands[0]->type->kind == IR_POINTER;
}

static Blob describe_pointers(Arena *arena, const IrModule *module) {
    bool any_routine_follows = false;
    LIST_FOR (routine, module->routines)
        if (routine->body)
            ir_walk(routine->body, search_statement, &any_routine_follows);
    Buffer flags = buffer_new(arena);
    LIST_FOR (kernel, module->kernels) {
        bool follows = any_routine_follows;
        ir_walk(kernel->body, search_statement, &follows);
        buffer_putc(&flags, (char)follows);
    }
    return (Blob){.format = "follows-pointers", .bytes = flags.bytes, .size = flags.length};
}

typedef struct LoopSurvey {
    int32_t first_line;
    bool has_simd_loop;
} LoopSurvey;

static void survey_loop(IrStmt *statement, void *state) {
    LoopSurvey *survey = state;
    if (statement->kind != IR_REPEAT && statement->kind != IR_COUNT)
        return;
    survey->first_line = survey->first_line ? survey->first_line : statement->loc.line;
    survey->has_simd_loop |= statement->kind == IR_COUNT && statement->loop;
}

static bool is_one_thread(const IrKernel *kernel) {
    const IrExpr *gangs = kernel->wanted_gangs;
    return !kernel->has_lanes && (kernel->is_one_gang || (gangs && ir_is_constant(gangs, 1)));
}

static Blob describe_sequential_loops(Arena *arena, const IrModule *module) {
    Buffer lines = buffer_new(arena);
    LIST_FOR (kernel, module->kernels) {
        LoopSurvey survey = {0};
        if (is_one_thread(kernel->kernel))
            ir_walk(kernel->body, survey_loop, &survey);
        int32_t line = survey.has_simd_loop ? 0 : survey.first_line;
        buffer_append(&lines, (const char *)&line, sizeof line);
    }
    return (Blob){.format = "sequential-loops", .bytes = lines.bytes, .size = lines.length};
}

BlobList blobs_with_descriptions(Arena *arena, const Image *image) {
    BlobList blobs = {0};
    LIST_FOR (blob, image->blobs)
        LIST_PUSH(arena, blobs, blob);
    if (image->module->target->reaches_host_memory)
        LIST_PUSH(arena, blobs, describe_results(arena, image->module));
    if (image->module->target->has_slow_transfers)
        LIST_PUSH(arena, blobs, describe_untransferred(arena, image->module));
    if (image->module->target->local_memory_start)
        LIST_PUSH(arena, blobs, describe_stacks(arena, image->module));
    if (!image->module->target->is_the_host)
        LIST_PUSH(arena, blobs, describe_pointers(arena, image->module));
    if (!image->module->target->is_lockstep)
        LIST_PUSH(arena, blobs, describe_sequential_loops(arena, image->module));
    if (image->module->joins.count)
        LIST_PUSH(arena, blobs, describe_joins(arena, image->module));
    return blobs;
}
