/* With every pointer still 0, an address is an offset into its array. */
#include "backends/mncore/mapping/host_values.h"
#include "backends/mncore/mapping/linear.h"
#include "backends/mncore/preview/dry_run.h"
#include "backends/mncore/preview/example.h"

/* Elements of a table that is looked up in, whose size the kernel does not tell. */
enum { TABLE_LENGTH = 256 };
#define LARGEST_ARRAY (INT64_C(1) << 31)

typedef struct Reach {
    bool is_used, is_stored_to;
    int64_t lowest, end;
} Reach;

typedef struct Surveyor {
    MnExample *example;
    Launch launch;
    int64_t *counts; /* By counter. */
    int depth;
    Reach *reaches; /* By parameter. */
    Map seen;
} Surveyor;

static bool has_load(const MnExpr *expression) {
    for (int i = 0; i < expression->operand_count; i++)
        if (has_load(expression->operands[i]))
            return true;
    return expression->kind == MN_LOAD;
}

static void survey_value(Surveyor *surveyor, const MnExpr *value);

static void survey_host_value(Surveyor *surveyor, const MnExpr *value) {
    if (has_load(value))
        mn_example_assume(surveyor->example, "0 for each subscript or bound that is read from an array");
    survey_value(surveyor, value);
}

static void add_reach(Surveyor *surveyor, const MnExpr *address, int64_t size, bool is_store) {
    Launch *launch = &surveyor->launch;
    survey_host_value(surveyor, address);
    const MnExpr *origin = address;
    while (origin->kind == MN_OPERATION && origin->operation == IR_ADD)
        origin = origin->operands[0];
    if (origin->kind != MN_PARAMETER || launch->kernel->parameters.items[origin->number] != IR_POINTER)
        mn_fail(launch->stream, "its addresses depend on pointers that are data");
    int64_t first = host_value(launch, address), lowest = first, highest = first, lanes = 1;
    for (int counter = 0; counter < surveyor->depth; counter++) {
        launch->counters[counter] = surveyor->counts[counter] - 1;
        int64_t distance = host_value(launch, address) - first;
        launch->counters[counter] = 0;
        *(distance < 0 ? &lowest : &highest) += distance;
        lanes *= counter < launch->kernel->counts.count ? surveyor->counts[counter] : 1;
    }
    if (!linear_form(launch, address, ONCE).holds && highest < (lanes - 1) * size)
        highest = (lanes - 1) * size;
    Reach *reach = &surveyor->reaches[origin->number];
    reach->lowest = reach->is_used && reach->lowest < lowest ? reach->lowest : lowest;
    reach->end = reach->is_used && reach->end > highest + size ? reach->end : highest + size;
    reach->is_used = true;
    reach->is_stored_to |= is_store;
}

static void survey_value(Surveyor *surveyor, const MnExpr *value) {
    if (!value || map_get(&surveyor->seen, value))
        return;
    map_put(surveyor->example->module->arena, &surveyor->seen, value, surveyor);
    if (value->kind == MN_LOAD)
        add_reach(surveyor, value->operands[0], mn_type_size(value->type), false);
    else
        for (int i = 0; i < value->operand_count; i++)
            survey_value(surveyor, value->operands[i]);
}

/* The larger of its values in the first lane and the last. */
static int64_t count_of(Surveyor *surveyor, const MnExpr *count) {
    Launch *launch = &surveyor->launch;
    survey_host_value(surveyor, count);
    int64_t in_first = host_value(launch, count);
    for (int counter = 0; counter < surveyor->depth; counter++)
        launch->counters[counter] = surveyor->counts[counter] - 1;
    int64_t in_last = host_value(launch, count), larger = in_first > in_last ? in_first : in_last;
    for (int counter = 0; counter < surveyor->depth; counter++)
        launch->counters[counter] = 0;
    return larger > 1 ? larger : 1;
}

static void survey_list(Surveyor *surveyor, MnStmtList statements) {
    LIST_FOR (statement, statements) {
        survey_value(surveyor, statement->condition);
        survey_value(surveyor, statement->value);
        survey_value(surveyor, statement->index);
        if (statement->kind == MN_STORE)
            add_reach(surveyor, statement->address, mn_type_size(statement->type), true);
        if (statement->kind == MN_LOOKUP)
            add_reach(surveyor, statement->address, (int64_t)TABLE_LENGTH * mn_type_size(statement->type), false);
        if (statement->kind == MN_WHILE)
            mn_example_assume(surveyor->example, "no rounds of a loop whose end depends on data");
        if (statement->kind == MN_FOR || statement->kind == MN_WHILE) {
            surveyor->counts[surveyor->depth] = statement->count ? count_of(surveyor, statement->count) : 1;
            surveyor->depth++;
            survey_list(surveyor, statement->body);
            surveyor->depth--;
        }
    }
}

/* A loop's first iteration is often a parameter too, and as large as its last it would leave none. */
static void give_iterations(Surveyor *surveyor, const MnExpr *count) {
    MnExample *example = surveyor->example;
    LIST_FOR (parameter, example->function->parameters) {
        MnCell *cell = &example->arguments[parameter_index].value, made_up = *cell;
        if (host_value(&surveyor->launch, count) > 1 || !ir_is_integer(parameter->type))
            continue;
        *cell = 1;
        if (host_value(&surveyor->launch, count) > 1)
            mn_example_assume(example, arena_format(example->module->arena, "but %s = 1", parameter->name));
        else
            *cell = made_up;
    }
}

static void survey_kernel(Surveyor *surveyor) {
    const MnKernel *kernel = surveyor->example->kernel;
    LIST_FOR (count, kernel->counts)
        give_iterations(surveyor, count);
    LIST_FOR (count, kernel->counts) {
        surveyor->launch.counts[count_index] = surveyor->counts[count_index] = count_of(surveyor, count);
        surveyor->depth++;
    }
    survey_list(surveyor, kernel->body);
    surveyor->depth = 0;
    LIST_FOR (reduction, kernel->reductions) {
        int64_t length = reduction.is_array ? count_of(surveyor, kernel->arrays.items[reduction.source].length) : 1;
        add_reach(surveyor, reduction.target, length * mn_type_size(reduction.type), false);
    }
}

static void allocate(MnExample *example, MnStore *store, int number, Reach reach) {
    const IrVar *parameter = example->function->parameters.items[number];
    /* What a loop skips at the start of an array, it is taken to skip at the end. */
    int64_t below = reach.lowest < 0 ? -reach.lowest : 0, size = reach.end + (below ? below : reach.lowest);
    if (parameter->is_whole_object && !below && parameter->type->base->size >= reach.end)
        size = parameter->type->base->size;
    uintptr_t start = size > 0 && size <= LARGEST_ARRAY ? mn_store_allocate(store, size) : 0;
    if (!start)
        mn_fail(mn_store_stream(store), "'%s' would take over 2 GB", parameter->name);
    example->arguments[number] = (MnArgument){start + (uintptr_t)below, start};
    if (reach.is_stored_to)
        LIST_PUSH(example->module->arena, example->results, start);
    LIST_FOR (hint, example->region->layout_hints) {
        MnWish wish = mn_wish_of(hint.layout);
        if (parameter->source == SOURCE_DEVICE_ADDRESS && hint.argument == parameter->argument &&
            mn_example_takes(example, hint.layout))
            mn_store_wish(store, start, hint.layout->name, NULL, &wish);
    }
}

void mn_example_allocate(MnExample *example, MnStore *store) {
    Arena *arena = example->module->arena;
    const MnKernel *kernel = example->kernel;
    size_t counter_bytes = (size_t)kernel->counter_count * sizeof(int64_t);
    Surveyor surveyor = {.example = example,
                         .launch = {.store = store,
                                    .stream = mn_store_stream(store),
                                    .kernel = kernel,
                                    .arguments = example->arguments,
                                    .counters = arena_alloc(arena, counter_bytes)},
                         .counts = arena_alloc(arena, counter_bytes),
                         .reaches = arena_alloc(arena, (size_t)kernel->parameters.count * sizeof(Reach))};
    survey_kernel(&surveyor);
    for (int i = 0; i < kernel->parameters.count; i++)
        if (surveyor.reaches[i].is_used)
            allocate(example, store, i, surveyor.reaches[i]);
}
