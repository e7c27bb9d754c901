/* Decides where each variable lives: with its thread, in the gang's local memory, or in scratch memory on the device.
 */
#include "translator/analysis/launch_values.h"
#include "translator/analysis/usage.h"
#include "translator/kernel/launch.h"
#include "translator/kernel/passes.h"

/* What the device compiler is taken to keep in registers, and to need for a call. */
enum { LARGEST_IN_REGISTERS = 16, CALL_FRAME = 32 };

static void place_variable_length(Translation *translation, const IrFunction *function, IrVar *variable) {
    IrBuilder b = builder_for_body(translation, function);
    IrExpr *length = function->kernel ? exact_launch_value(b, function, variable->length) : NULL;
    if (length) {
        variable->length = computed_at_launch(b, function->kernel, "length", ir_max(b, length, ir_i64(b, 0)));
        variable->space = SPACE_GLOBAL;
    } else if (!translation->target->has_variable_arrays) {
        report_obstacle(translation, variable->loc, "the size of '%s' must be known when the region starts",
                        variable->name);
    }
}

static void choose_in_function(Translation *translation, const IrFunction *function) {
    const TargetFacts *target = translation->target;
    if (function->is_recursive && !target->has_recursion)
        report_obstacle(translation, function->loc, "'%s' is recursive, and the device has no call stack",
                        function->name);
    int64_t local_left = target->local_memory_size;
    IrVarList variables = ir_declared_variables(translation->arena, function->body);
    LIST_FOR (variable, variables)
        local_left -= variable->is_cached ? variable->type->size + variable->type->alignment : 0;
    LIST_FOR (variable, variables) {
        int64_t size = variable->type->size;
        if (variable->is_cached) {
            variable->space = SPACE_LOCAL;
        } else if (variable->length) {
            place_variable_length(translation, function, variable);
        } else if (variable->is_shared) {
            size = size * (variable->owner == TEAM_WORKER ? function->kernel->max_workers : 1) +
                   (variable->alignment ? variable->alignment : variable->type->alignment);
            bool keeps_alignment = !variable->alignment || variable->owner == TEAM_GANG;
            variable->space = size <= local_left && keeps_alignment ? SPACE_LOCAL : SPACE_GLOBAL;
            local_left -= variable->space == SPACE_LOCAL ? size : 0;
        } else if (size > target->private_size_limit && !function->is_recursive) {
            variable->space = SPACE_GLOBAL;
        }
    }
}

/* Returns the stack that a call of the function takes. The innermost calls have the first claim. */
static int64_t fit_stack(const Translation *translation, const IrFunction *function, Map *needs) {
    Arena *arena = translation->arena;
    int64_t *need = map_get(needs, function);
    if (need || !function->body)
        return need ? *need : 0;
    need = ARENA_NEW(arena, int64_t);
    map_put(arena, needs, function, need);
    IrStmtList calls = ir_find_all(arena, function->body, IR_CALL);
    LIST_FOR (call, calls) {
        int64_t inner = call->callee ? fit_stack(translation, call->callee, needs) : 0;
        *need = inner > *need ? inner : *need;
    }
    *need += CALL_FRAME;
    LIST_FOR (parameter, function->parameters)
        *need += parameter->type->size > LARGEST_IN_REGISTERS ? parameter->type->size : 0;
    Usage usage = usage_of_block(arena, function->body);
    LIST_FOR (variable, usage.variables) {
        unsigned uses = uses_of(&usage, variable);
        int64_t size = variable->type->size + variable->alignment;
        if (!(uses & USE_DECLARE) || variable->space != SPACE_PRIVATE ||
            (size <= LARGEST_IN_REGISTERS && !(uses & USE_ADDRESS) && !ir_holds_array(variable->type)))
            continue;
        if (*need + size <= translation->target->stack_limit || function->is_recursive) {
            *need += size;
        } else {
            variable->space = SPACE_GLOBAL;
            variable->owner = TEAM_THREAD;
        }
    }
    return *need;
}

void choose_memories(Translation *translation) {
    FunctionList functions = functions_of(translation);
    LIST_FOR (function, functions)
        choose_in_function(translation, function);
    Map needs = {0};
    for (int i = 0; translation->target->stack_limit && i < functions.count; i++)
        fit_stack(translation, functions.items[i], &needs);
}
