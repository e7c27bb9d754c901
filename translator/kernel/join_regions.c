/* Makes one region of each join, for merge_kernels to make one launch of. Its launcher is the join's host code, with
 * the launchers of its compute constructs in their places.
 *
 *     for (t) { shared = s; <part>; s = shared; }   =>   for (t) { launch { shared = s; } launch A; s = shared; } */
#include "translator/analysis/usage.h"
#include "translator/kernel/passes.h"

typedef struct MessageSearch {
    Arena *arena;
    Map visited;
    bool has_found;
} MessageSearch;

static void search_callee(IrStmt *statement, void *state) {
    MessageSearch *search = state;
    const IrFunction *callee = statement->callee;
    if (!callee || !callee->body || map_get(&search->visited, callee))
        return;
    map_put(search->arena, &search->visited, callee, search);
    Usage usage = usage_of_block(search->arena, callee->body);
    LIST_FOR (variable, usage.variables)
        search->has_found |= variable->source == SOURCE_MESSAGES;
    ir_walk(callee->body, search_callee, search);
}

/* The user is to see a region's output when it ends, and no region runs after a failed assertion. */
static bool has_messages(Translation *translation, const IrJoin *join) {
    MessageSearch search = {.arena = translation->arena};
    LIST_FOR (part, join->parts) {
        ir_walk(part.region->body, search_callee, &search);
        if (search.has_found) {
            report_info(translation, part.region->loc, "regions are not joined here: this one prints or asserts");
            return true;
        }
    }
    return false;
}

static void give_variables_to_launcher(IrBlock *block) {
    if (!block)
        return;
    LIST_FOR (variable, block->variables)
        variable->source = SOURCE_LAUNCHER;
    block->variables.count = 0;
    LIST_FOR (statement, block->statements) {
        statement->loop = NULL;
        give_variables_to_launcher(statement->body);
        give_variables_to_launcher(statement->other);
    }
}

/* A launcher can read the device's memory, but not store to it. */
static void launch_if_shared(IrBuilder b, IrStmt *assignment, void *unused) {
    (void)unused;
    if (ir_place_variable(assignment->target)->is_shared) {
        b.loc = assignment->loc;
        IrFunction *kernel = ir_new_kernel(b);
        kernel->kernel->is_one_gang = true;
        ir_emit(b, IR_LAUNCH)->callee = kernel;
        b = ir_within(b, kernel->body);
    }
    ir_append(b, assignment);
}

static IrRegion *region_of(Translation *translation, const IrJoin *join) {
    IrRegion *region = ARENA_NEW(translation->arena, IrRegion);
    *region = (IrRegion){join->loc, .argument_count = join->argument_count, .body = join->code, .join = join};
    if (has_messages(translation, join)) {
        *region->body = (IrBlock){0};
        return region;
    }
    give_variables_to_launcher(region->body);
    ir_rewrite(builder_for(translation, region->body, region->loc), IR_ASSIGN, launch_if_shared, NULL);
    LIST_FOR (part, join->parts)
        part.place->body = part.region->body;
    /* `restrict` speaks of one call, and two regions may be given one array under different names. */
    LIST_FOR (argument, join->arguments)
        argument->reach = REACH_ANY_POINTER;
    return region;
}

void join_regions(Translation *translation) {
    IrModule *module = translation->module;
    LIST_FOR (join, module->joins)
        module->regions.count -= join->parts.count;
    LIST_FOR (join, module->joins)
        LIST_PUSH(translation->arena, module->regions, region_of(translation, join));
}

static bool is_merged(Arena *arena, const IrRegion *region) {
    IrStmtList launches = ir_find_all(arena, region->body, IR_LAUNCH);
    return launches.count == 1 && launches.items[0]->callee->kernel->is_merged;
}

static const char *lines_of(Arena *arena, const IrJoin *join) {
    Buffer lines = buffer_new(arena);
    LIST_FOR (part, join->parts)
        buffer_printf(&lines, "%s%d", part_index ? ", " : "", part.region->loc.line);
    return lines.bytes;
}

void drop_unmerged_joins(Translation *translation) {
    LIST_FOR (region, translation->module->regions) {
        if (!region->join)
            continue;
        bool has_one = region->join->parts.count == 1;
        if (is_merged(translation->arena, region))
            report_info(translation, region->loc,
                        "joined into one launch, if the data is present: the host code from here, and the region%s at "
                        "line%s %s",
                        has_one ? "" : "s", has_one ? "" : "s", lines_of(translation->arena, region->join));
        else
            *region->body = (IrBlock){0};
    }
    if (translation->module->joins.count)
        drop_unlaunched_kernels(translation);
}
