/* Finds the shared scalars that a region's kernels touch only a few times, such as the target of a reduction. Where the
 * device reaches the host's memory, such a scalar can stay there, which saves a transfer each way. */
#include "translator/analysis/usage.h"
#include "translator/kernel/initial_values.h"
#include "translator/optimize/overheads/passes.h"

enum { WIDEST_SINGLE_STORE = 8 };

typedef struct Scalar {
    const IrVar *variable;
    int stores;   /* 2 stands for any number. */
    bool is_busy; /* Many threads or iterations touch it. */
    bool is_in_launcher_loop, is_read_by_launcher;
} Scalar;

typedef struct Finder {
    Arena *arena;
    Scalar scalars[MOST_ARGUMENTS];
    const IrKernel *kernel; /* NULL in the launcher. */
    const IrStmt *statement;
    bool launcher_repeats, kernel_repeats;
} Finder;

static Scalar *scalar_of(Finder *finder, const IrVar *variable) {
    const IrVar *address = address_argument_of(variable);
    if (!address || address->argument >= MOST_ARGUMENTS)
        return NULL;
    finder->scalars[address->argument].variable = variable;
    return &finder->scalars[address->argument];
}

static void note_uses(Finder *finder, IrExpr *expression, IrAccess access, bool is_once_per_launch) {
    Usage usage = usage_of_expression(finder->arena, expression);
    LIST_FOR (variable, usage.variables) {
        Scalar *scalar = scalar_of(finder, variable);
        if (!scalar)
            continue;
        scalar->is_busy |= !is_once_per_launch || (uses_of(&usage, variable) & USE_ADDRESS);
        scalar->is_read_by_launcher |= !finder->kernel;
        scalar->is_in_launcher_loop |= finder->launcher_repeats;
        if (access != ACCESS_READ)
            scalar->stores += finder->launcher_repeats ? 2 : 1;
    }
}

static void note_operand(IrExpr **slot, IrAccess access, void *state) {
    Finder *finder = state;
    const IrStmt *statement = finder->statement;
    bool is_gang_reduction =
        statement->kind == IR_LOOP && access == ACCESS_UPDATE && (statement->loop->levels & LEVEL_GANG);
    bool is_once =
        !finder->kernel || (!finder->kernel_repeats && statement->kind != IR_ATOMIC && statement->kind != IR_REPEAT &&
                            (finder->kernel->is_one_gang || is_gang_reduction));
    note_uses(finder, *slot, access, is_once);
}

static void search_block(Finder *finder, const IrBlock *block);

static void search_kernel(Finder *finder, const IrFunction *kernel) {
    finder->kernel = kernel->kernel;
    finder->kernel_repeats =
        ir_find_all(finder->arena, kernel->body, IR_LABEL).count > 0 && kernel->kernel->is_one_gang;
    LIST_FOR (reduction, kernel->kernel->reductions)
        note_uses(finder, reduction->target, ACCESS_UPDATE, true);
    search_block(finder, kernel->body);
    finder->kernel = NULL;
}

static void search_block(Finder *finder, const IrBlock *block) {
    if (!block)
        return;
    LIST_FOR (statement, block->statements) {
        bool *repeats = finder->kernel ? &finder->kernel_repeats : &finder->launcher_repeats, outer = *repeats;
        finder->statement = statement;
        ir_visit_operands(statement, note_operand, finder);
        if (statement->kind == IR_LAUNCH)
            search_kernel(finder, statement->callee);
        *repeats |= statement->kind == IR_LOOP || statement->kind == IR_FOR || statement->kind == IR_REPEAT;
        search_block(finder, statement->body);
        search_block(finder, statement->other);
        /* A jump may lead back to it. */
        *repeats = outer || statement->kind == IR_LABEL;
    }
}

/* In a loop of launches, reaching over the bus each time pays only if it spares the launcher a copy each time. */
static void find_in_region(Translation *translation, IrRegion *region) {
    Finder finder = {.arena = translation->arena};
    search_block(&finder, region->body);
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        const Scalar *scalar = &finder.scalars[i];
        if (!scalar->stores || scalar->is_busy || (scalar->is_in_launcher_loop && !scalar->is_read_by_launcher))
            continue;
        const IrType *type = scalar->variable->type;
        region->results |= UINT64_C(1) << i;
        if (scalar->stores == 1 && ir_is_scalar(type) && type->size <= WIDEST_SINGLE_STORE)
            region->results_stored_once |= UINT64_C(1) << i;
        report_info(translation, region->loc, "'%s' needs no transfer: kernels reach it in the host's memory",
                    scalar->variable->name);
    }
}

void find_results(Translation *translation) {
    if (translation->target->reaches_host_memory)
        LIST_FOR (region, translation->module->regions)
            find_in_region(translation, region);
}
