/* The items and arguments of a plan as C. */
#include "translator/acc/access.h"
#include "translator/host/c/rewriter.h"

#define AS_NAME(id) "ACCC_" #id,
static const char *const action_names[] = {ITEM_ACTIONS(AS_NAME)};
static const char *const flag_names[] = {ITEM_FLAGS(AS_NAME)};
static const char *const passing_names[] = {PASSINGS(AS_NAME)};
#undef AS_NAME

const char *c_action(ItemAction action) {
    return action_names[action];
}

const char *c_passing(Passing passing) {
    return passing_names[passing];
}

static const char *array_member(Rewriter *rewriter, const char *type, const char *part, int length) {
    return length ? arena_format(rewriter->arena, " %s accc_%s[%d];", type, part, length) : "";
}

/* What points to a part that is an array, which is null if that would be empty. */
static const char *array_or_null(Rewriter *rewriter, const char *part, int length) {
    return length ? c_part(rewriter, rewriter->plan, part) : "0";
}

static int count_bounds(const Plan *plan, int item_count) {
    int count = 0;
    for (int i = 0; i < item_count; i++)
        count += plan->items.items[i]->range.dimensions.count;
    return count;
}

static void declare_region_parts(Rewriter *rewriter) {
    const Plan *plan = rewriter->plan;
    write_line(rewriter, "AcccSizes accc_sizes;%s",
               array_member(rewriter, "AcccArgument", "arguments", plan->arguments.count));
    LIST_FOR (argument, plan->arguments) {
        const Capture *capture = argument.capture;
        if (capture->kind == CAPTURE_EXTENT)
            write_line(rewriter, "AcccInt accc_value%d;", capture->argument);
        else if (capture->kind == CAPTURE_VALUE)
            write_line(rewriter, "__typeof__(((void)0, %s)) accc_value%d;", c_expression(rewriter, argument.variable),
                       capture->argument);
    }
}

/* GCC's pointer analysis takes time in the square of the number of variables and fields whose address escapes. A union
 * counts as one. */
void declare_directive(Rewriter *rewriter, const char *attributes) {
    const Plan *plan = rewriter->plan;
    const Construct *construct = plan->construct;
    int wait_count = 0;
    LIST_FOR (clause, construct->directive->clauses)
        wait_count += clause->kind == CLAUSE_WAIT ? clause->operands.count : 0;
    write_line(rewriter, "union { struct { AcccDirective accc_directive;%s%s%s",
               array_member(rewriter, "AcccItem", "items", plan->items.count),
               array_member(rewriter, "AcccBound", "bounds", count_bounds(plan, plan->items.count)),
               array_member(rewriter, "int", "waits", wait_count));
    if (plan->region)
        declare_region_parts(rewriter);
    write_line(rewriter, "}; } %s%s = {{{%s, %d, ACCC_ASYNC_SYNC, 0, %s, ACCC_CURRENT_DEVICE, 0, %s, 0}}};",
               c_name(rewriter, plan, "parts"), attributes, c_string(rewriter, construct->node->loc.file),
               construct->node->loc.line, array_or_null(rewriter, "waits", wait_count),
               array_or_null(rewriter, "items", plan->items.count));
}

static const char *first_element(Rewriter *rewriter, const char *array, int depth) {
    Buffer element = buffer_new(rewriter->arena);
    buffer_puts(&element, array);
    for (int i = 0; i < depth; i++)
        buffer_puts(&element, "[0]");
    return element.bytes;
}

bool body_can_be_wrapped(const Node *function) {
    return function->kids[function->kid_count - 1]->has_exact_range;
}

void write_parameter_extent(Rewriter *rewriter, const Symbol *parameter) {
    write_line(rewriter, "const AcccInt __accc_extent_of_%s = %s;", parameter->name,
               c_expression(rewriter, parameter->written_type->length_expression));
}

/* The variables in the extent may have changed or be hidden by the time the directive runs. */
static const char *measure_parameter(Rewriter *rewriter, Symbol *parameter) {
    if (!body_can_be_wrapped(rewriter->function))
        return c_expression(rewriter, parameter->written_type->length_expression);
    bool is_listed = false;
    LIST_FOR (measured, rewriter->measured_parameters)
        is_listed |= measured == parameter;
    if (!is_listed)
        LIST_PUSH(rewriter->arena, rewriter->measured_parameters, parameter);
    return arena_format(rewriter->arena, "__accc_extent_of_%s", parameter->name);
}

const char *c_extent(Rewriter *rewriter, const Node *node, const char *text, int depth) {
    if (depth == 0 && node->type->kind == TYPE_POINTER)
        return measure_parameter(rewriter, node->symbol);
    const char *array = first_element(rewriter, text, depth);
    return arena_format(rewriter->arena, "(sizeof %s[0] ? sizeof %s / sizeof %s[0] : 0)", array, array, array);
}

static const char *extent_of(Rewriter *rewriter, const Range *range, const char *holder, int depth) {
    const Type *array = range->dimensions.items[depth]->array;
    if (array->length != LENGTH_UNKNOWN)
        return arena_format(rewriter->arena, "%lld", (long long)array->length);
    return c_extent(rewriter, range->holder, holder, depth);
}

static void write_bound(Rewriter *rewriter, const Range *range, const char *holder, int depth, int index) {
    const Dimension *dimension = range->dimensions.items[depth];
    const char *bound = arena_format(rewriter->arena, "%s[%d]", c_part(rewriter, rewriter->plan, "bounds"), index);
    bool is_open = !dimension->is_single && !dimension->length;
    const char *length = is_open             ? extent_of(rewriter, range, holder, depth)
                         : dimension->length ? dimension->length->spelling
                                             : "1";
    write_line(rewriter, "%s = (AcccBound){(%s), (%s), sizeof %s, %d};", bound,
               dimension->lower ? dimension->lower->spelling : "0", length, first_element(rewriter, holder, depth + 1),
               dimension->is_indirect);
    if (is_open && dimension->lower)
        write_line(rewriter, "%s.accc_length -= %s.accc_lower;", bound, bound);
}

/* Returns a way to name the holder that can be repeated. */
static const char *evaluate_holder(Rewriter *rewriter, const Item *item) {
    const char *holder = c_expression(rewriter, item->range.holder);
    if (is_path(item->range.holder))
        return holder;
    const char *name = c_name(rewriter, item->plan, arena_format(rewriter->arena, "holder%d", item->index));
    write_line(rewriter, "__auto_type %s = &%s;", name, holder);
    return arena_format(rewriter->arena, "(*%s)", name);
}

static const char *guarded_address(Rewriter *rewriter, const Item *item, const char *prefix, const char *holder) {
    Buffer address = buffer_new(rewriter->arena);
    LIST_FOR (guard, item->guards)
        buffer_printf(&address, "!%s ? 0 : ", c_expression(rewriter, guard));
    buffer_printf(&address, "(void *)%s%s", prefix, holder);
    return address.bytes;
}

const char *c_flags(Rewriter *rewriter, const bool is_set[FLAG_COUNT]) {
    Buffer flags = buffer_new(rewriter->arena);
    for (int i = 0; i < FLAG_COUNT; i++)
        if (is_set[i])
            buffer_printf(&flags, "%s%s", flags.length ? " | " : "", flag_names[i]);
    return flags.length ? flags.bytes : "0";
}

/* Reading through * and & keeps Clang from calling a pointer uninitialised that the region only assigns. */
static const char *base_of(Rewriter *rewriter, const Item *item, const char *holder) {
    if (item->action == ACTION_ATTACH || item->action == ACTION_DETACH)
        return "0";
    return guarded_address(rewriter, item, range_is_behind_pointer(&item->range) ? "*&" : "&", holder);
}

static const char *element_size_of(Rewriter *rewriter, const Item *item, const char *holder) {
    if (item->range.is_target)
        return "0";
    if (!item->extends_over)
        return arena_format(rewriter->arena, "sizeof %s",
                            first_element(rewriter, holder, item->range.dimensions.count));
    const char *last = arena_format(rewriter->arena, "%s[%d]", c_part(rewriter, item->extends_over->plan, "items"),
                                    item->extends_over->index);
    return arena_format(rewriter->arena,
                        "(char *)%s.accc_base - (char *)&%s + (%s.accc_bounds->accc_lower + "
                        "%s.accc_bounds->accc_length) * %s.accc_bounds->accc_stride",
                        last, holder, last, last, last);
}

static void write_item(Rewriter *rewriter, const Item *item, int first_bound) {
    Arena *arena = rewriter->arena;
    const Range *range = &item->range;
    const char *holder = evaluate_holder(rewriter, item);
    int rank = range->dimensions.count;
    for (int depth = 0; depth < rank; depth++)
        write_bound(rewriter, range, holder, depth, first_bound + depth);
    write_line(rewriter, "%s[%d] = (AcccItem){%s, %s, %s, %s, %s, %s, %d, %s};", c_part(rewriter, item->plan, "items"),
               item->index,
               c_string(rewriter, item->naming
                                      ? reference_title(item->naming->reference, item->naming->reference->spelling)
                                      : holder),
               action_names[item->action], c_flags(rewriter, item->flags), base_of(rewriter, item, holder),
               item->gives_pointer ? guarded_address(rewriter, item, "&", holder) : "0",
               element_size_of(rewriter, item, holder), rank,
               rank ? arena_format(arena, "&%s[%d]", c_part(rewriter, item->plan, "bounds"), first_bound) : "0");
    write_item_shape(rewriter, item, holder);
}

void write_items(Rewriter *rewriter, int first, int end) {
    const Plan *plan = rewriter->plan;
    int first_bound = count_bounds(plan, first);
    for (int i = first; i < end; i++) {
        write_item(rewriter, plan->items.items[i], first_bound);
        first_bound += plan->items.items[i]->range.dimensions.count;
    }
    if (end > first)
        write_line(rewriter, "%s.accc_item_count = %d;", c_part(rewriter, plan, "directive"), end);
}

void write_footprint(Rewriter *rewriter) {
    const Plan *plan = rewriter->plan;
    if (plan->footprint.count == 0)
        return;
    Buffer words = buffer_new(rewriter->arena);
    LIST_FOR (word, plan->footprint)
        buffer_printf(&words, "%ld,", (long)word);
    write_line(rewriter, "{ static const int __accc_footprint[] = {%s}; %s.accc_state = (void *)__accc_footprint; }",
               words.bytes, c_part(rewriter, plan, "directive"));
}

const char *c_item_address(Rewriter *rewriter, const Item *item) {
    if (!item)
        return "0";
    return arena_format(rewriter->arena, "%s.accc_item_count > %d ? &%s[%d] : 0",
                        c_part(rewriter, item->plan, "directive"), item->index, c_part(rewriter, item->plan, "items"),
                        item->index);
}

static const char *host_of(Rewriter *rewriter, const Argument *argument) {
    const Capture *capture = argument->capture;
    const char *variable = c_expression(rewriter, argument->variable);
    /* Two reads of a pointer that has no value yet need not agree. */
    const Item *item = argument->item;
    if (item && item->action == ACTION_NO_CREATE && !item->naming)
        return arena_format(rewriter->arena, "(%s ? %s[%d].accc_base : (void *)*&%s)",
                            c_name(rewriter, item->plan, "on"), c_part(rewriter, item->plan, "items"), item->index,
                            variable);
    if (argument->passing != PASS_BY_VALUE) {
        bool is_pointer = capture->kind != CAPTURE_OBJECT && capture->symbol->type->kind == TYPE_POINTER;
        return arena_format(rewriter->arena, "%s%s", is_pointer ? "*&" : "&", variable);
    }
    const char *copy = c_part(rewriter, rewriter->plan, arena_format(rewriter->arena, "value%d", capture->argument));
    if (capture->kind == CAPTURE_EXTENT)
        write_line(rewriter, "%s = %s;", copy, c_extent(rewriter, argument->variable, variable, capture->extent_depth));
    else
        write_line(rewriter, "%s = *&%s;", copy, variable);
    return arena_format(rewriter->arena, "&%s", copy);
}

const char *write_arguments(Rewriter *rewriter) {
    const Plan *plan = rewriter->plan;
    const char *arguments = array_or_null(rewriter, "arguments", plan->arguments.count);
    LIST_FOR (argument, plan->arguments) {
        const char *host = host_of(rewriter, &argument);
        write_line(rewriter, "%s[%d] = (AcccArgument){%s, %s, (void *)%s, %s};", arguments, argument.capture->argument,
                   c_string(rewriter, argument.capture->symbol->name), passing_names[argument.passing], host,
                   c_item_address(rewriter, argument.item));
    }
    return arguments;
}
