/* Gives each access of a segment a plane. In order of preference: a view, if its address is linear; a copy of the whole
 * array in each PE, indexed through T; a table of addresses, whose cells the host picks out. */
#include "backends/mncore/mapping/host_values.h"
#include "backends/mncore/mapping/lanes.h"
#include "backends/mncore/mapping/liveness.h"
#include "backends/mncore/mapping/planes.h"

enum {
    LARGEST_COPIED_TABLE = 1536, /* Leaves LM0 some room for other planes. */
    HEAVIEST_SEGMENT = 600,      /* Keeps blocks within what a PE's registers hold. */
    LONG_OPERATION = 20          /* The weight of a division or a function. */
};

typedef struct Planner {
    Segment *segment;
    Launch *launch;
    Step *step;
    const bool *live_at_start;
    bool *is_assigned;
    bool must_stop; /* Before this statement. */
} Planner;

static bool repeats(const Segment *segment) {
    return segment->trips.counter != NO_LOOP;
}

static bool overlap(const Plane *a, const Plane *b) {
    return a != b && a->highest && b->highest && a->lowest <= b->highest && b->lowest <= a->highest &&
           mn_requests_overlap(&a->request, &b->request);
}

static bool meets_a_store(const Planner *planner, const Plane *plane) {
    LIST_FOR (other, planner->segment->planes)
        if (other->request.is_written && overlap(plane, other))
            return true;
    return false;
}

static bool inspects_a_store(const Planner *planner) {
    LIST_FOR (plane, planner->segment->planes)
        LIST_FOR (source, planner->launch->inspected)
            if (plane->request.is_written && plane->highest >= source.start &&
                plane->lowest < source.start + source.size)
                return true;
    return false;
}

static Plane *use_plane(Planner *planner, int number) {
    Plane *plane = planner->segment->planes.items[number];
    plane->request.accesses++;
    planner->must_stop = planner->must_stop || meets_a_store(planner, plane);
    return plane;
}

static bool is_device_memory(const Launch *launch, int64_t address) {
    return mn_store_find(launch->store, (uintptr_t)address) != NULL;
}

/* For an access that every lane is sure to make. Others may be under a condition that keeps them in bounds. */
static void check_range(const Planner *planner, int64_t lowest, int64_t highest, const char *name) {
    const Launch *launch = planner->launch;
    if (!launch->limit.counts && !planner->must_stop && !inspects_a_store(planner) && lowest <= highest &&
        !(is_device_memory(launch, lowest) && is_device_memory(launch, highest)))
        mn_fail(launch->stream,
                "line %d reaches outside the device's memory through '%s': it follows a host pointer, or "
                "goes out of bounds",
                planner->step->statement->line, name ? name : "a pointer");
}

static const MnAllocation *linear_allocation(const Planner *planner, const MnExpr *address, const Linear *form,
                                             const char *name, bool is_certain) {
    if (!form->holds)
        return NULL;
    int64_t lowest, highest;
    linear_range(planner->launch, form, planner->segment->trips, &lowest, &highest);
    if (is_certain)
        check_range(planner, lowest, highest, name);
    return allocation_of(planner->launch, address, form, planner->segment->trips);
}

static bool may_copy(const Planner *planner, const MnAllocation *allocation, int size) {
    return planner->segment->may_copy_tables && allocation && allocation->size >= 2 * size &&
           allocation->size / size <= LARGEST_COPIED_TABLE;
}

static Access plan_tabulated_load(Planner *planner, const MnExpr *load, bool is_certain) {
    Segment *segment = planner->segment;
    Tabulation *addresses = tabulate(planner->launch, load->operands[0], segment->trips);
    if (is_certain)
        check_range(planner, addresses->lowest, addresses->highest, load->name);
    int size = mn_type_size(load->type);
    const MnAllocation *allocation = mn_store_find(planner->launch->store, (uintptr_t)addresses->lowest);
    if (!may_copy(planner, allocation, size) || addresses->varying_bits % (unsigned)size ||
        (uintptr_t)addresses->highest - allocation->start >= (uintptr_t)allocation->size)
        return access_to_plane(plane_of_addresses(segment, addresses->table, (uintptr_t)addresses->lowest,
                                                  (uintptr_t)addresses->highest, load->type, load->name));
    MnView whole = view_of_whole(planner->launch, allocation, (uintptr_t)addresses->lowest, size);
    Access access = access_to_plane(plane_of_whole(segment, &whole, load->type, load->name));
    access.index_plane = plane_of_cells(segment, table_of_indices(planner->launch, addresses, whole.base, size));
    use_plane(planner, access.index_plane);
    return access;
}

static void plan_load(Planner *planner, const MnExpr *load, bool is_certain) {
    Launch *launch = planner->launch;
    Trips trips = planner->segment->trips;
    Linear form = linear_form(launch, load->operands[0], trips);
    const MnAllocation *allocation = linear_allocation(planner, load->operands[0], &form, load->name, is_certain);
    Access *access = ARENA_NEW(&launch->brief, Access);
    if (allocation) {
        ViewAccess view = view_for_load(launch, allocation, &form, trips, mn_type_size(load->type));
        *access = plane_of_view(planner->segment, view, load->type, load->name, false);
    } else {
        *access = plan_tabulated_load(planner, load, is_certain);
    }
    use_plane(planner, access->plane)->was_read = true;
    map_put(&launch->brief, &planner->step->loads, load, access);
}

static void plan_read(Planner *planner, int variable) {
    if (planner->live_at_start[variable] && !planner->is_assigned[variable])
        use_plane(planner, plane_of_variable(planner->segment, variable));
}

static void plan_value(Planner *planner, const MnExpr *expr, bool is_certain) {
    if (!expr || map_get(&planner->step->loads, expr))
        return;
    IrExprKind operation = expr->operation;
    if (expr->kind == MN_LOAD) {
        plan_load(planner, expr, is_certain);
    } else if (expr->kind == MN_VARIABLE) {
        plan_read(planner, expr->number);
    } else if (expr->kind == MN_COUNTER) {
        need_counter(planner->segment, expr->number);
    } else if (expr->kind == MN_OPERATION) {
        bool is_lazy = operation == IR_SELECT || operation == IR_AND || operation == IR_OR;
        for (int i = 0; i < expr->operand_count; i++)
            plan_value(planner, expr->operands[i], is_certain && (i == 0 || !is_lazy));
        planner->segment->weight +=
            operation == IR_MATH || operation == IR_DIVIDE || operation == IR_REMAINDER ? LONG_OPERATION : 1;
        map_put(&planner->launch->brief, &planner->step->loads, expr, planner->step);
    }
}

/* The lanes' values go to the host, which settles whose counts. */
static void plan_shared_store(Planner *planner, Tabulation *addresses) {
    Segment *segment = planner->segment;
    planner->must_stop = planner->must_stop || repeats(segment);
    segment->shared_addresses = addresses;
    planner->step->target = access_to_plane(plane_of_temporary(segment, BY_STRIDES));
    segment->stored_plane = plane_of_temporary(segment, BY_STRIDES);
    need_limit(segment);
}

static void plan_store(Planner *planner, const MnStmt *store) {
    Launch *launch = planner->launch;
    Segment *segment = planner->segment;
    Access *target = &planner->step->target;
    Linear form = linear_form(launch, store->address, segment->trips);
    const MnAllocation *allocation = linear_allocation(planner, store->address, &form, store->name, !store->condition);
    ViewAccess view;
    bool covers_plane = !store->condition;
    if (allocation && view_for_store(launch, allocation, &form, segment->trips, mn_type_size(store->type), &view)) {
        *target = plane_of_view(segment, view, store->type, store->name, true);
        const MnView *whole = &segment->planes.items[target->plane]->request.view;
        target->skips_idles = launch->limit.counts || !view_has_only_lanes(&launch->grid, whole);
        covers_plane = covers_plane && !target->skips_idles && view_slot_count(whole) == view_slot_count(&view.view);
    } else {
        Tabulation *addresses = tabulate(launch, store->address, segment->trips);
        if (!store->condition)
            check_range(planner, addresses->lowest, addresses->highest, store->name);
        if (has_duplicates(launch, addresses)) {
            planner->must_stop = planner->must_stop || inspects_a_store(planner);
            plan_shared_store(planner, addresses);
            return;
        }
        *target = access_to_plane(plane_of_addresses(segment, addresses->table, (uintptr_t)addresses->lowest,
                                                     (uintptr_t)addresses->highest, store->type, store->name));
    }
    if (target->skips_idles)
        (launch->limit.counts ? need_limit : need_lanes)(segment);
    Plane *plane = use_plane(planner, target->plane);
    planner->must_stop = planner->must_stop || inspects_a_store(planner);
    plane->request.is_overwritten = plane->request.is_overwritten || (covers_plane && !plane->was_read);
    plane->request.is_written = true;
}

/* The host reads the lanes' subscripts back, and sends what they ask for. */
static Access plan_gathered_lookup(Planner *planner, const MnStmt *lookup, uintptr_t address) {
    Launch *launch = planner->launch;
    Segment *segment = planner->segment;
    MnTable *table = mn_table_new(launch->grid.cell_count, busy_pe_count(launch));
    mn_notify(launch->stream, "line %d: '%s' does not fit in a PE, so the host looks up its elements", lookup->line,
              lookup->name ? lookup->name : "an array");
    MnPlane *subscripts = launch->variables[lookup->index->number];
    if (subscripts)
        mn_scratch_fetch(launch->store, subscripts, 0, table->slot_count, table->pe_count, table->words);
    for (int i = 0; i < table->slot_count * table->pe_count; i++)
        table->words[i] += address;
    int plane = plane_of_addresses(segment, table, 1, UINTPTR_MAX / 2, lookup->type, lookup->name);
    segment->planes.items[plane]->is_temporary = true;
    return access_to_plane(plane);
}

static void plan_lookup(Planner *planner, const MnStmt *lookup) {
    Launch *launch = planner->launch;
    Segment *segment = planner->segment;
    Access *source = &planner->step->target;
    Linear form = linear_form(launch, lookup->address, segment->trips);
    uintptr_t address = (uintptr_t)form.constant;
    int size = mn_type_size(lookup->type);
    const MnAllocation *allocation = allocation_behind(launch, lookup->address);
    if (linear_is_constant(&form) && may_copy(planner, allocation, size)) {
        MnView whole = view_of_whole(launch, allocation, address, size);
        *source = access_to_plane(plane_of_whole(segment, &whole, lookup->type, lookup->name));
        source->is_indexed = true;
        source->distance = (int64_t)(address - whole.base);
        plan_value(planner, lookup->index, false);
    } else if (repeats(segment) || segment->steps.count > 0) {
        planner->must_stop = true;
        return;
    } else {
        *source = plan_gathered_lookup(planner, lookup, (uintptr_t)host_value(launch, lookup->address));
    }
    use_plane(planner, source->plane);
}

static void plan_private(Planner *planner, const MnStmt *statement) {
    Launch *launch = planner->launch;
    Segment *segment = planner->segment;
    Access *element = &planner->step->target;
    *element = access_to_plane(plane_of_array(segment, statement->array));
    MnRequest *request = &use_plane(planner, element->plane)->request;
    Linear form = linear_form(launch, statement->index, segment->trips);
    int64_t lowest, highest;
    linear_range(launch, &form, segment->trips, &lowest, &highest);
    if (linear_is_same_in_all_lanes(&form) && lowest >= 0 && highest < launch->array_lengths[statement->array]) {
        element->distance = form.constant;
        element->distance_per_trip = form.per_trip;
    } else {
        element->is_indexed = request->needs_lm0 = true;
        plan_value(planner, statement->index, false);
    }
    if (statement->kind == MN_WRITE_PRIVATE) {
        request->is_written = true;
        need_limit(segment);
    }
}

static void plan_assignment(Planner *planner, const MnStmt *statement) {
    const Limit *limit = &planner->launch->limit;
    bool is_limited = limit->counts && limit->outlives[statement->variable];
    if (is_limited)
        need_limit(planner->segment);
    if (is_limited || statement->condition)
        plan_read(planner, statement->variable);
    planner->is_assigned[statement->variable] = true;
}

static void plan_statement(Planner *planner, const MnStmt *statement) {
    planner->step = ARENA_NEW(&planner->launch->brief, Step);
    planner->step->statement = statement;
    planner->segment->weight++;
    bool is_certain = statement->kind == MN_STORE && !statement->condition;
    plan_value(planner, statement->condition, false);
    plan_value(planner, statement->value, is_certain);
    if (statement->kind == MN_LOOKUP)
        plan_lookup(planner, statement);
    else if (statement->kind == MN_READ_PRIVATE || statement->kind == MN_WRITE_PRIVATE)
        plan_private(planner, statement);
    if (statement->kind == MN_STORE)
        plan_store(planner, statement);
    else
        planner->must_stop = planner->must_stop || inspects_a_store(planner);
    if (mn_sets_variable(statement))
        plan_assignment(planner, statement);
    LIST_PUSH(&planner->launch->brief, planner->segment->steps, planner->step);
}

/* The next trip's first statement follows this one's last. */
static bool trips_collide(const Planner *planner) {
    LIST_FOR (plane, planner->segment->planes)
        if (meets_a_store(planner, plane))
            return true;
    return inspects_a_store(planner);
}

int segment_plan(Segment *segment, const MnStmt *const *statements, int count) {
    Launch *launch = segment->launch;
    int variable_count = launch->kernel->variables.count;
    Planner planner = {.segment = segment,
                       .launch = launch,
                       .live_at_start = live_before(launch, statements[0]),
                       .is_assigned = arena_alloc(&launch->brief, (size_t)variable_count * sizeof(bool))};
    for (int i = 0; i < count; i++) {
        if (is_dead(launch, statements[i]))
            continue;
        if (segment->shared_addresses || segment->weight > HEAVIEST_SEGMENT)
            return i;
        plan_statement(&planner, statements[i]);
        if (planner.must_stop)
            return i;
    }
    if (repeats(segment) && trips_collide(&planner))
        return 0;
    const bool *is_live = live_after(launch, statements[count - 1]);
    for (int variable = 0; variable < variable_count; variable++)
        if (planner.is_assigned[variable] && is_live[variable])
            use_plane(&planner, plane_of_variable(segment, variable))->request.is_written = true;
    return count;
}

void segment_plan_total(Segment *segment, ReductionOperator operation, bool is_array, int source, int element) {
    const MnKernel *kernel = segment->launch->kernel;
    Total *total = segment->total = ARENA_NEW(&segment->launch->brief, Total);
    *total = (Total){
        .operation = operation,
        .type = is_array ? kernel->arrays.items[source].type : kernel->variables.items[source],
        .source = access_to_plane(is_array ? plane_of_array(segment, source) : plane_of_variable(segment, source)),
        .plane = plane_of_temporary(segment, BY_CYCLE)};
    total->source.distance = element;
    need_lanes(segment);
    need_limit(segment);
}
