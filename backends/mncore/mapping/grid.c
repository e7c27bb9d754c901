#include "backends/mncore/mapping/grid.h"

#include "backends/mncore/mapping/liveness.h"
#include "backends/mncore/mapping/segment.h"
#include "backends/mncore/mapping/views.h"

#include <stdlib.h>

/* A load or store, as it is in the first trip of the loops around it. */
typedef struct Use {
    Linear form;
    const MnAllocation *allocation; /* NULL if it takes a table. */
    int size;
    bool is_store;
} Use;

typedef struct Survey {
    Launch *launch;
    LIST(Use) uses;
    Map seen;
    bool reads_counter[MN_MAX_NEST];
    int kept_variables;      /* The most that wait in LM while a loop starts, or the kernel ends. */
    int statement_variables; /* The most that one statement names, and its loads. */
    int named_here;
} Survey;

static void add_use(Survey *survey, const MnExpr *address, IrTypeKind type, bool is_store) {
    Launch *launch = survey->launch;
    Use use = {.form = linear_form(launch, address, ONCE), .size = mn_type_size(type), .is_store = is_store};
    use.allocation = use.form.holds ? allocation_of(launch, address, &use.form, ONCE) : NULL;
    LIST_PUSH(&launch->arena, survey->uses, use);
}

static void survey_value(Survey *survey, const MnExpr *expr) {
    if (!expr || map_get(&survey->seen, expr))
        return;
    map_put(&survey->launch->arena, &survey->seen, expr, survey);
    survey->named_here += expr->kind == MN_VARIABLE;
    if (expr->kind == MN_COUNTER && expr->number < survey->launch->kernel->counts.count)
        survey->reads_counter[expr->number] = true;
    if (expr->kind == MN_LOAD)
        add_use(survey, expr->operands[0], expr->type, false);
    else
        for (int i = 0; i < expr->operand_count; i++)
            survey_value(survey, expr->operands[i]);
}

static void keep_variables(Survey *survey, const bool *live, int more) {
    for (int variable = 0; variable < survey->launch->kernel->variables.count; variable++)
        more += live[variable];
    survey->kept_variables = more > survey->kept_variables ? more : survey->kept_variables;
}

static void survey_list(Survey *survey, MnStmtList list) {
    Launch *launch = survey->launch;
    LIST_FOR (statement, list) {
        if (is_dead(launch, statement))
            continue;
        survey->named_here = mn_sets_variable(statement) + (statement->kind == MN_LOOKUP);
        survey_value(survey, statement->condition);
        survey_value(survey, statement->value);
        survey_value(survey, statement->index);
        if (statement->kind == MN_STORE)
            add_use(survey, statement->address, statement->type, true);
        if (survey->named_here > survey->statement_variables)
            survey->statement_variables = survey->named_here;
        if (statement->body.count)
            keep_variables(survey, live_before(launch, statement), 1); /* And a table of counts. */
        survey_list(survey, statement->body);
    }
}

static int moving_loops(const Use *use) {
    int count = 0;
    for (int loop = 0; use->allocation && loop < MN_MAX_NEST; loop++)
        count += use->form.per_loop[loop] != 0;
    return count;
}

/* The one that follows most loops; among those, the first store. */
static const Use *leading_use(const Survey *survey) {
    const Use *best = NULL;
    for (int i = 0; i < survey->uses.count; i++) {
        const Use *use = &survey->uses.items[i];
        if (use->allocation &&
            (!best || 2 * moving_loops(use) + use->is_store > 2 * moving_loops(best) + best->is_store))
            best = use;
    }
    return best;
}

static uint64_t stride_of(const Use *leader, int loop) {
    return leader && leader->form.per_loop[loop] ? (uint64_t)llabs(leader->form.per_loop[loop]) : UINT64_MAX;
}

static void order_loops(Launch *launch, const Use *leader) {
    Grid *grid = &launch->grid;
    for (int loop = 0; loop < launch->kernel->counts.count; loop++) {
        int64_t count = launch->counts[loop];
        if (count == 1)
            continue;
        int at = grid->rank++;
        for (; at > 0 && stride_of(leader, grid->axes[at - 1].loop) < stride_of(leader, loop); at--)
            grid->axes[at] = grid->axes[at - 1];
        grid->axes[at] = (GridAxis){loop, leader && leader->form.per_loop[loop] < 0, .extent = count, .end = count};
    }
    if (!grid->rank)
        grid->axes[grid->rank++] = (GridAxis){.loop = NO_LOOP, .extent = 1, .end = 1};
}

/* The strides tell the array's own extents. An axis takes its extent if the loop covers most of it, or if clauses have
 * laid the array out. */
static void widen_to_array(Launch *launch, const Use *leader, bool follows_clauses) {
    enum { BORDER = 8 };
    Grid *grid = &launch->grid;
    int64_t lowest, highest;
    linear_range(launch, &leader->form, ONCE, &lowest, &highest);
    int64_t distance = lowest - (int64_t)leader->allocation->start, span = leader->allocation->size;
    for (int axis = 0; axis < grid->rank && distance >= 0; axis++) {
        GridAxis *along = &grid->axes[axis];
        if (along->loop == NO_LOOP || !leader->form.per_loop[along->loop])
            continue;
        int64_t stride = llabs(leader->form.per_loop[along->loop]), count = along->extent;
        int64_t first = distance / stride, extent = (span + stride - 1) / stride;
        if (first + count <= extent && (follows_clauses || extent <= 2 * count + BORDER))
            *along = (GridAxis){along->loop, along->is_reversed, extent, first, first + count};
        distance %= stride;
        span = stride;
    }
}

/* An array without clauses takes the layout of those that it is used with. */
static const MnWish *find_wish(const Survey *survey, const Use *leader) {
    int rank = survey->launch->grid.rank;
    if (leader && leader->allocation->wish.rank == rank && moving_loops(leader) == rank)
        return &leader->allocation->wish;
    LIST_FOR (use, survey->uses)
        if (use.allocation && use.allocation->wish.rank == rank && moving_loops(&use) == rank)
            return &use.allocation->wish;
    return NULL;
}

typedef LIST(MnView) ViewList;

/* The distinct views under the grid's present layout. */
static ViewList find_views(const Survey *survey) {
    Launch *launch = survey->launch;
    ViewList views = {0};
    LIST_FOR (use, survey->uses) {
        if (!use.allocation)
            continue;
        ViewAccess access = view_for_load(launch, use.allocation, &use.form, ONCE, use.size);
        int known = 0, shift;
        while (known < views.count &&
               !view_take_in(&launch->grid, &views.items[known], &access, false, use.size, &shift))
            known++;
        if (known == views.count)
            LIST_PUSH(&launch->arena, views, access.view);
    }
    return views;
}

static void lay_out(Launch *launch, MnGrid shape, const MnWish *wish, int halvings) {
    for (int i = 0; i < halvings; i++) {
        int longest = 0;
        for (int axis = 1; axis < shape.rank; axis++)
            longest = shape.extents[axis] > shape.extents[longest] ? axis : longest;
        shape.extents[longest] = (shape.extents[longest] + 1) / 2;
    }
    launch->grid.layout = mn_layout_choose(mn_stream_pe_count(launch->stream), &shape, wish);
}

static int64_t cells_per_pe(const Grid *grid) {
    int64_t count = 1;
    for (int axis = 0; axis < grid->rank; axis++)
        count *= grid->layout.axes[axis].block;
    return count;
}

/* All planes should stay in LM through a pass. Where a segment is cut short, variables take planes as well, but then
 * those of other statements may leave. */
static bool pass_fits(const Survey *survey) {
    enum { TABLE_OF_LANES = 32 };
    Launch *launch = survey->launch;
    const Grid *grid = &launch->grid;
    int64_t cells = cells_per_pe(grid);
    LIST(int64_t) sizes = {0};
    for (int array = 0; array < launch->kernel->arrays.count; array++)
        LIST_PUSH(&launch->arena, sizes, cells * launch->array_lengths[array]);
    ViewList views = find_views(survey);
    LIST_FOR (view, views)
        LIST_PUSH(&launch->arena, sizes, view_slot_count(&view));
    LIST_FOR (use, survey->uses)
        if (!use.allocation || (use.is_store && moving_loops(&use) < grid->rank))
            LIST_PUSH(&launch->arena, sizes, cells);
    for (int axis = 0; axis < grid->rank; axis++)
        if (grid->axes[axis].loop != NO_LOOP && survey->reads_counter[grid->axes[axis].loop])
            LIST_PUSH(&launch->arena, sizes, grid->layout.axes[axis].block);
    for (int i = 0; i < survey->kept_variables || i + 1 < survey->statement_variables; i++)
        LIST_PUSH(&launch->arena, sizes, cells);
    LIST_PUSH(&launch->arena, sizes, TABLE_OF_LANES);
    return sizes_fit(sizes.items, sizes.count, launch->kernel->arrays.count);
}

static void check_clauses_fit(const Survey *survey) {
    Launch *launch = survey->launch;
    int64_t total = 0, largest = 0;
    ViewList views = find_views(survey);
    LIST_FOR (view, views) {
        int64_t size = view_slot_count(&view);
        total += size;
        largest = size > largest ? size : largest;
    }
    if (total <= MN_BANK_COUNT * MN_LM_SIZE && largest <= MN_LM_SIZE)
        return;
    Buffer layout = buffer_new(&launch->arena);
    mn_layout_describe(&launch->grid.layout, &layout);
    mn_fail(
        launch->stream,
        "the layout that the clauses give (%s) does not fit: the arrays take %lld long words of each PE, the largest "
        "%lld, and a PE has two memories of %d; spread them over more units, or drop the l2, l1, mab and pe clauses, "
        "and they will be tiled through DRAM",
        layout.bytes, (long long)total, (long long)largest, MN_LM_SIZE);
}

static void choose_tiles(const Survey *survey, const MnWish *wish) {
    Launch *launch = survey->launch;
    MnMapper *mapper = launch->mapper;
    MnGrid shape = {.rank = launch->grid.rank};
    for (int axis = 0; axis < shape.rank; axis++)
        shape.extents[axis] = launch->grid.axes[axis].extent;
    if (launch->report.follows_clauses) {
        lay_out(launch, shape, wish, 0);
        check_clauses_fit(survey);
    }
    const char *key = (const char *)shape.extents;
    int known = (int)(intptr_t)map_get_text(&mapper->tile_halvings, key, sizeof shape.extents), halvings = known;
    lay_out(launch, shape, wish, halvings);
    while (cells_per_pe(&launch->grid) > 1 && !pass_fits(survey))
        lay_out(launch, shape, wish, ++halvings);
    if (halvings > known)
        map_put_text(&mapper->arena, &mapper->tile_halvings, arena_copy(&mapper->arena, key, sizeof shape.extents),
                     sizeof shape.extents, (void *)(intptr_t)halvings);
}

void choose_grid(Launch *launch) {
    Survey survey = {.launch = launch};
    MnStmtList body = launch->kernel->body;
    survey_list(&survey, body);
    if (body.count)
        keep_variables(&survey, live_after(launch, body.items[body.count - 1]), 0);
    const Use *leader = leading_use(&survey);
    order_loops(launch, leader);
    const MnWish *wish = find_wish(&survey, leader);
    launch->report.follows_clauses = wish && mn_wish_names_a_level(wish);
    if (leader)
        widen_to_array(launch, leader, launch->report.follows_clauses && wish == &leader->allocation->wish);
    choose_tiles(&survey, wish);
    launch->grid.cell_count = (int)cells_per_pe(&launch->grid);
    launch->report.layout = launch->grid.layout;
}
