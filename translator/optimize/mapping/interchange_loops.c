/* Makes the dimension along which memory is contiguous the innermost of its parallel loop, since that is the one that
 * neighbouring lanes share.
 *     loop (j, i) { a[i * n + j] = 0; }   =>   loop (i, j) { a[i * n + j] = 0; } */
#include "translator/optimize/mapping/passes.h"
#include "translator/optimize/nests.h"

static int64_t scattering_along(IrBuilder b, TouchList touches, const IrDimension *dimension) {
    int64_t cost = 0;
    LIST_FOR (touch, touches)
        if (movement_along(b, &touch, dimension) >= MOVES_FAR)
            cost += weight_of(&touch);
    return cost;
}

static void interchange(Translation *translation, IrStmt *statement) {
    IrLoop *loop = statement->loop;
    if (loop->dimensions.count < 2 || loop->chunk || is_staged_by_user(statement))
        return;
    IrBuilder b = builder_for(translation, statement->body, statement->loc);
    Temporaries temporaries = temporaries_of(b, statement->body);
    TouchList touches = touches_in(b, &temporaries, statement->body);
    int last = loop->dimensions.count - 1, best = last;
    int64_t lowest = scattering_along(b, touches, loop->dimensions.items[last]);
    for (int i = last - 1; i >= 0; i--) {
        int64_t cost = scattering_along(b, touches, loop->dimensions.items[i]);
        if (cost < lowest) {
            lowest = cost;
            best = i;
        }
    }
    if (best == last)
        return;
    IrDimension *contiguous = loop->dimensions.items[best];
    for (int i = best; i < last; i++)
        loop->dimensions.items[i] = loop->dimensions.items[i + 1];
    loop->dimensions.items[last] = contiguous;
    report_info(translation, statement->loc, "the loop over '%s' moves innermost, as memory is contiguous along it",
                contiguous->index->name);
}

void interchange_loops(Translation *translation, IrFunction *kernel) {
    Nest nest = main_nest(translation, kernel);
    if (!nest.statement)
        return;
    IrStmtList loops = ir_find_all(translation->arena, kernel->body, IR_LOOP);
    LIST_FOR (statement, loops)
        interchange(translation, statement);
}
