#include "runtime/core/profile/model_cost.h"

#include "runtime/core/support/failure.h"

#include <stdlib.h>
#include <string.h>

static ModelFigure *figure_like(ModelSum *sum, const ModelFigure *figure) {
    for (int i = 0; i < sum->figure_count; i++)
        if (strcmp(sum->figures[i].name, figure->name) == 0)
            return &sum->figures[i];
    sum->figures = reallocate(sum->figures, (size_t)sum->figure_count + 1, sizeof *sum->figures);
    sum->figures[sum->figure_count] = (ModelFigure){.name = figure->name, .is_share = figure->is_share};
    return &sum->figures[sum->figure_count++];
}

void model_sum_add(ModelSum *sum, const ModelCost *cost) {
    sum->has_costs = true;
    sum->is_rough |= cost->is_rough;
    sum->cycles += cost->cycles;
    for (int i = 0; i < cost->figure_count; i++) {
        ModelFigure *figure = figure_like(sum, &cost->figures[i]);
        figure->count += cost->figures[i].count;
        figure->whole += cost->figures[i].whole;
    }
}
