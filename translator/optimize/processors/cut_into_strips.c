/* Cuts one dimension of a nest into strips, where what an iteration loads would otherwise have left the cache by the
 * time that another needs it. Only the order of the iterations changes; partition_loops spells it out.
 *
 *     loop (k, j, i) { u[k - 1, j, i] + u[k + 1, j, i] }   =>   loop (strip of j, k, j in the strip, i)
 *     loop (i, j) { a[i, j] = b[j, i] }                    =>   loop (strip of j, i, j in the strip) */
#include "translator/ir/loops.h"
#include "translator/kernel/launch.h"
#include "translator/optimize/nests.h"
#include "translator/optimize/processors/passes.h"

#include <stdlib.h>

/* How far a stencil's arms may reach. */
enum { FURTHEST_NEIGHBOUR = 4 };
/* With fewer rows, most of what a strip loads is its halo. */
enum { FEWEST_ROWS = 8 };
/* A row of more columns than the second, each in a cache line of its own, is cut into strips of the first. */
enum { STRIP_COLUMNS = 64, LONGEST_WHOLE_ROW = 256 };
enum { MOST_TOUCHES = 256, STENCIL_DIMENSIONS = 3 };

/* A touch's offset, and what a step in each of the inner dimensions adds, for made-up values of all variables. Equal
 * numbers then stand for equal polynomials, however those were written. */
typedef struct Sample {
    const Touch *touch;
    int64_t offset, steps[STENCIL_DIMENSIONS];
} Sample;

static IrExpr *made_up_value(IrBuilder b, IrVar *variable, void *unused) {
    (void)unused;
    return ir_is_integer(variable->type) ? ir_number(b, variable->type, 101 + variable->id * 37 % 199) : NULL;
}

static bool evaluate(IrBuilder b, IrExpr *integer, int64_t *value) {
    integer = integer ? ir_replace_variables(b, integer, made_up_value, NULL) : NULL;
    if (!integer || integer->kind != IR_CONSTANT || integer->integer / 64 > INT64_MAX / 4096 ||
        integer->integer / 64 < INT64_MIN / 4096)
        return false;
    *value = integer->integer;
    return true;
}

static bool take_sample(const Nest *nest, const Touch *touch, Sample *sample) {
    *sample = (Sample){.touch = touch};
    for (int i = 0; i < STENCIL_DIMENSIONS; i++) {
        const IrDimension *dimension = ir_inner_dimension(nest->loop, i);
        IrExpr *growth = growth_with(nest->b, touch->offset, dimension->index);
        if (!growth ||
            !evaluate(nest->b, ir_binary(nest->b, IR_MULTIPLY, growth, dimension->step), &sample->steps[i]) ||
            !sample->steps[i])
            return false;
    }
    return evaluate(nest->b, touch->offset, &sample->offset);
}

/* Whether the two touch the same elements, that many planes apart. */
static bool are_neighbours(const Sample *a, const Sample *b, int planes) {
    if (!ir_same_expression(a->touch->base, b->touch->base))
        return false;
    for (int rows = -FURTHEST_NEIGHBOUR; rows <= FURTHEST_NEIGHBOUR; rows++) {
        int64_t rest = a->offset - b->offset - planes * a->steps[2] - rows * a->steps[1];
        if (llabs(rest) <= FURTHEST_NEIGHBOUR * llabs(a->steps[0]))
            return true;
    }
    return false;
}

/* What an iteration adds to the planes that are in use together, or 0 if no plane is used again. */
static int64_t stencil_bytes(const Nest *nest, TouchList touches) {
    LIST(Sample) planes = {0};
    int64_t bytes = 0;
    bool has_reuse = false;
    for (int i = 0; i < touches.count && i < MOST_TOUCHES; i++) {
        Sample sample;
        bool is_new = take_sample(nest, &touches.items[i], &sample);
        LIST_FOR (plane, planes) {
            is_new = is_new && !are_neighbours(&sample, &plane, 0);
            for (int apart = 1; is_new && apart <= FURTHEST_NEIGHBOUR; apart++)
                has_reuse |= are_neighbours(&sample, &plane, apart) || are_neighbours(&sample, &plane, -apart);
        }
        if (!is_new)
            continue;
        LIST_PUSH(nest->b.module->arena, planes, sample);
        bytes += sample.touch->place->type->size;
    }
    return has_reuse ? bytes : 0;
}

static IrExpr *rows_of_stencil(const Translation *translation, const Nest *nest, TouchList touches) {
    IrBuilder b = nest->b;
    int64_t bytes = nest->loop->dimensions.count >= STENCIL_DIMENSIONS ? stencil_bytes(nest, touches) : 0;
    if (!bytes)
        return NULL;
    IrExpr *width = ir_max(b, expected_value(nest, ir_inner_dimension(nest->loop, 0)->count, 1), ir_i64(b, 1));
    return ir_max(b, ir_binary(b, IR_DIVIDE, ir_i64(b, translation->target->cache_size / bytes), width),
                  ir_i64(b, FEWEST_ROWS));
}

/* Whether a row takes a cache line for each column, which the next row needs again. */
static bool crosses_lines(const Nest *nest, TouchList touches) {
    LIST_FOR (touch, touches)
        if (movement_along(nest->b, &touch, ir_inner_dimension(nest->loop, 0)) == MOVES_FAR &&
            movement_along(nest->b, &touch, ir_inner_dimension(nest->loop, 1)) < MOVES_FAR)
            return true;
    return false;
}

static IrExpr *columns_of_transposition(const Nest *nest, TouchList touches) {
    IrBuilder b = nest->b;
    IrExpr *width = expected_value(nest, ir_inner_dimension(nest->loop, 0)->count, INT32_MAX);
    if (!crosses_lines(nest, touches) || (width->kind == IR_CONSTANT && width->integer <= LONGEST_WHOLE_ROW))
        return NULL;
    return ir_select(b, ir_binary_number(b, IR_GREATER, width, LONGEST_WHOLE_ROW), ir_i64(b, STRIP_COLUMNS),
                     ir_i64(b, INT32_MAX));
}

void cut_into_strips(Translation *translation, IrFunction *kernel) {
    if (!translation->target->cache_size)
        return;
    Nest nest = main_nest(translation, kernel);
    if (!nest.statement || nest.loop->dimensions.count < 2 || is_staged_by_user(nest.statement))
        return;
    Temporaries temporaries = temporaries_of(nest.b, nest.statement->body);
    TouchList touches = touches_in(nest.b, &temporaries, nest.statement->body);
    IrExpr *columns = columns_of_transposition(&nest, touches);
    IrExpr *strip = columns ? columns : rows_of_stencil(translation, &nest, touches);
    if (!strip)
        return;
    IrDimension *cut = ir_inner_dimension(nest.loop, columns ? 0 : 1);
    cut->strip = computed_at_launch(nest.b, kernel->kernel, "strip", strip);
    report_info(translation, nest.statement->loc, "the loop over '%s' is cut into strips that fit in the cache",
                cut->index->name);
}
