/* Makes a region's kernels, and leaves its body as the launcher. A parallel or serial region is one kernel. In a
 * kernels region each loop that can be spread over gangs is a kernel, the code between two such loops is another, and
 * the control flow around them stays on the host.
 *
 *     for (t) { s = 0; loop { A } B; }   =>   for (t) { launch { s = 0; } launch { loop { A } } launch { B; } } */
#include "translator/analysis/flow.h"
#include "translator/analysis/usage.h"
#include "translator/kernel/kernel_loops.h"
#include "translator/kernel/launch.h"
#include "translator/kernel/passes.h"
#include "translator/optimize/parallel/passes.h"

typedef struct Splitter {
    Translation *translation;
    IrRegion *region;
    IrVarList variables;    /* Those that the launcher's blocks declare. */
    IrStmtList assignments; /* Those that stand directly in the launcher's blocks. */
    FunctionList kernels;
    Aliasing aliasing;
    Map *is_folded; /* The assignments that belong to the kernel of the loop after them. */
} Splitter;

static bool is_host_control(const Splitter *splitter, IrStmt *statement) {
    return statement->kind != IR_LOOP && (holds_gang_loop(splitter->translation->arena, statement, NULL) ||
                                          !is_self_contained(splitter->translation->arena, statement));
}

static void survey(Splitter *splitter, const IrBlock *block) {
    Arena *arena = splitter->translation->arena;
    if (!block)
        return;
    LIST_FOR (variable, block->variables)
        LIST_PUSH(arena, splitter->variables, variable);
    LIST_FOR (statement, block->statements) {
        if (statement->kind == IR_ASSIGN) {
            LIST_PUSH(arena, splitter->assignments, statement);
        } else if (is_host_control(splitter, statement)) {
            survey(splitter, statement->body);
            survey(splitter, statement->other);
        }
    }
}

/* A launcher's pointer has to tell which allocation it belongs to. */
static bool has_one_origin(const IrExpr *pointer) {
    if (pointer->kind == IR_SELECT)
        return has_one_origin(pointer->operands[1]) && has_one_origin(pointer->operands[2]);
    if (pointer->kind == IR_OFFSET || pointer->kind == IR_CONVERT)
        return has_one_origin(pointer->operands[0]);
    return pointer->type->kind == IR_POINTER && (pointer->kind == IR_VARIABLE || pointer->kind == IR_CONSTANT);
}

static bool is_known_on_host(Arena *arena, IrExpr *value) {
    if (value->type->kind == IR_POINTER && !has_one_origin(value))
        return false;
    Usage usage = usage_of_expression(arena, value);
    LIST_FOR (variable, usage.variables)
        if (variable->source == SOURCE_ASSIGNED)
            return false;
    return !usage.reads_memory;
}

typedef struct StoreCheck {
    Arena *arena;
    Map is_in_launcher;
    bool has_changed;
} StoreCheck;

static void give_back_to_device(IrExpr **slot, IrAccess access, void *state) {
    IrVar *variable = access == ACCESS_READ ? NULL : ir_place_variable(*slot);
    if (variable && variable->source == SOURCE_LAUNCHER) {
        variable->source = SOURCE_ASSIGNED;
        ((StoreCheck *)state)->has_changed = true;
    }
}

static void check_stores(IrStmt *statement, void *state) {
    StoreCheck *check = state;
    if (statement->is_in_launcher)
        return;
    if (!map_get(&check->is_in_launcher, statement) || !is_known_on_host(check->arena, statement->value))
        ir_visit_operands(statement, give_back_to_device, check);
}

/* Counters and the like, which no kernel changes and which depend on no device data, live in the launcher. */
static void find_launcher_variables(Splitter *splitter) {
    StoreCheck check = {.arena = splitter->translation->arena, .has_changed = true};
    Usage usage = usage_of_block(check.arena, splitter->region->body);
    LIST_FOR (variable, splitter->variables)
        if (ir_is_scalar(variable->type) && !variable->points_into && !(uses_of(&usage, variable) & USE_ADDRESS) &&
            !variable->length)
            variable->source = SOURCE_LAUNCHER;
    LIST_FOR (assignment, splitter->assignments)
        map_put(check.arena, &check.is_in_launcher, assignment, assignment);
    while (check.has_changed) {
        check.has_changed = false;
        ir_walk(splitter->region->body, check_stores, &check);
    }
}

static IrFunction *launch_new_kernel(Splitter *splitter, IrBuilder launcher) {
    IrFunction *kernel = ir_new_kernel(launcher);
    ir_emit(launcher, IR_LAUNCH)->callee = kernel;
    kernel->kernel->sizes = splitter->region->sizes;
    LIST_PUSH(splitter->translation->arena, splitter->kernels, kernel);
    return kernel;
}

typedef struct Mentions {
    const IrVar *variable;
    int count;
} Mentions;

static void count_in_operand(IrExpr **slot, IrAccess access, void *state) {
    (void)access;
    Mentions *mentions = state;
    mentions->count += mentions_variable(*slot, mentions->variable);
}

static void count_in_statement(IrStmt *statement, void *mentions) {
    ir_visit_operands(statement, count_in_operand, mentions);
}

static int mention_count(const IrBlock *block, const IrVar *variable) {
    Mentions mentions = {variable, 0};
    ir_walk(block, count_in_statement, &mentions);
    return mentions.count;
}

/* Each thread of a loop's kernel can compute a value that only this kernel needs, which saves a launch before it. */
static void fold_assignments(const Splitter *splitter, IrBuilder b) {
    Arena *arena = b.module->arena;
    for (int at = b.block->statements.count - 1; at > 0; at--) {
        IrStmt **items = b.block->statements.items;
        if (items[at]->kind != IR_LOOP || !holds_gang_loop(arena, items[at], NULL))
            continue;
        for (int first = at - 1; first >= 0; first--) {
            IrStmt *assignment = items[first];
            bool sets_variable = assignment->kind == IR_ASSIGN && assignment->target->kind == IR_VARIABLE;
            const IrVar *variable = sets_variable ? assignment->target->variable : NULL;
            if (!variable || variable->source != SOURCE_ASSIGNED || variable->is_shared || variable->is_pointed_to)
                break;
            IrBlock rest = ir_statements_between(b.block, first + 1, at + 1);
            IrBlock loop = ir_statements_between(b.block, at, at + 1);
            Effects effects = effects_of(&splitter->aliasing, &(IrStmt){.kind = IR_BLOCK, .body = &loop});
            if (!is_unchanged_by(&effects, assignment->target) || !is_unchanged_by(&effects, assignment->value) ||
                mention_count(splitter->region->body, variable) != mention_count(&rest, variable) + 1 ||
                mentions_variable(assignment->value, variable))
                break;
            map_put(arena, splitter->is_folded, assignment, assignment);
        }
    }
}

static void find_folded_assignments(const Splitter *splitter, IrBuilder b) {
    if (!b.block)
        return;
    fold_assignments(splitter, b);
    LIST_FOR (statement, b.block->statements) {
        if (is_host_control(splitter, statement)) {
            find_folded_assignments(splitter, ir_within(b, statement->body));
            find_folded_assignments(splitter, ir_within(b, statement->other));
        }
    }
}

static void split_block(Splitter *splitter, IrBuilder launcher) {
    IrBlock old = *launcher.block;
    *launcher.block = (IrBlock){0};
    IrFunction *sequential = NULL, *begun = NULL;
    LIST_FOR (statement, old.statements) {
        launcher.loc = statement->loc;
        IrVar *assigned = statement->kind == IR_ASSIGN ? ir_place_variable(statement->target) : NULL;
        if (statement->kind == IR_CACHE) {
            report_info(splitter->translation, statement->loc, "'%s' is not cached: it stands between kernels",
                        statement->cache->text);
        } else if (is_host_control(splitter, statement) || (assigned && assigned->source == SOURCE_LAUNCHER)) {
            sequential = NULL;
            ir_append(launcher, statement);
            if (statement->body)
                split_block(splitter, ir_within(launcher, statement->body));
            if (statement->other)
                split_block(splitter, ir_within(launcher, statement->other));
        } else if (map_get(splitter->is_folded, statement) ||
                   holds_gang_loop(launcher.module->arena, statement, NULL)) {
            IrFunction *kernel = begun ? begun : launch_new_kernel(splitter, launcher);
            ir_append(ir_within(launcher, kernel->body), statement);
            kernel->loc = statement->loc;
            begun = statement->kind == IR_ASSIGN ? kernel : NULL;
            sequential = NULL;
        } else {
            if (!sequential)
                sequential = launch_new_kernel(splitter, launcher);
            sequential->kernel->is_one_gang = true;
            ir_append(ir_within(launcher, sequential->body), statement);
        }
    }
}

static void move_to_scratch(IrBuilder b, IrVar *variable) {
    IrExpr *bytes =
        ir_binary_number(b, IR_MULTIPLY, variable->length ? variable->length : ir_i64(b, 1), variable->type->size);
    variable->home = ir_dereference(b, new_scratch(b, variable->name, variable->type, TEAM_DEVICE, bytes));
    variable->owner = TEAM_DEVICE;
    variable->is_shared = true;
    variable->length = NULL;
}

/* A variable whose value never passes from one kernel to another, or to the host, is each kernel's own. */
static void place_region_variables(Splitter *splitter, IrBuilder b) {
    Arena *arena = splitter->translation->arena;
    Usage on_host = usage_of_block(arena, splitter->region->body);
    LIST(Usage) usages = {0};
    LIST_FOR (kernel, splitter->kernels)
        LIST_PUSH(arena, usages, usage_of_block(arena, kernel->body));
    LIST_FOR (variable, splitter->variables) {
        if (variable->source == SOURCE_LAUNCHER)
            continue;
        FunctionList users = {0};
        bool is_carried = uses_of(&on_host, variable) || variable->length;
        LIST_FOR (kernel, splitter->kernels) {
            if (uses_of(&usages.items[kernel_index], variable)) {
                LIST_PUSH(arena, users, kernel);
                is_carried |= is_read_before_set(arena, kernel->body, variable);
            }
        }
        if (is_carried) {
            move_to_scratch(b, variable);
            continue;
        }
        LIST_FOR (kernel, users) {
            IrBuilder body = ir_within(b, kernel->body);
            ir_rename_in_block(body, variable, ir_local(body, variable->name, variable->type)->variable);
        }
    }
}

static void split_region(Translation *translation, IrRegion *region) {
    Splitter splitter = {.translation = translation, .region = region, .is_folded = &(Map){0}};
    IrBuilder launcher = builder_for(translation, region->body, region->loc);
    if (region->may_split && !translation->target->is_checked &&
        holds_gang_loop(translation->arena, &(IrStmt){.kind = IR_BLOCK, .body = region->body}, NULL)) {
        survey(&splitter, region->body);
        find_launcher_variables(&splitter);
        splitter.aliasing = aliasing_in(translation, region);
        if (may_optimise(translation, "fold") && !translation->target->is_lockstep)
            find_folded_assignments(&splitter, launcher);
        split_block(&splitter, launcher);
        place_region_variables(&splitter, launcher);
    } else {
        IrBlock whole = *region->body;
        *region->body = (IrBlock){0};
        IrFunction *kernel = launch_new_kernel(&splitter, launcher);
        *kernel->body = whole;
        kernel->kernel->reductions = region->reductions;
        kernel->kernel->is_one_gang = region->may_split;
    }
    int count = splitter.kernels.count;
    report_info(translation, region->loc, "region runs as %d kernel%s", count, count == 1 ? "" : "s");
}

void split_kernels(Translation *translation) {
    LIST_FOR (region, translation->module->regions)
        split_region(translation, region);
}
