/* Under kernels, the levels and sizes on the loops of a nest were mostly chosen for another device or compiler, and
 * would keep the later passes from using the whole nest. A single loop keeps its own. */
#include "translator/optimize/mapping/passes.h"
#include "translator/optimize/nests.h"

void override_hints(Translation *translation, IrFunction *kernel) {
    Nest nest = main_nest(translation, kernel);
    if (!nest.statement || !nest.loop->levels_are_hints || is_staged_by_user(nest.statement))
        return;
    IrStmtList loops = ir_find_all(translation->arena, kernel->body, IR_LOOP);
    if (loops.count == 1)
        return;
    LIST_FOR (statement, loops) {
        IrLoop *loop = statement->loop;
        if (!loop->levels_are_hints || !loop->requested_levels || loop->chunk || loop->gang_dimension)
            continue;
        loop->requested_levels = 0;
        loop->sizes = (IrSizes){0};
        report_info(translation, statement->loc, "the levels and sizes of this loop are hints, and are overridden");
    }
}
