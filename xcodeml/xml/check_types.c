/* Makes sure that every walk over the types that were read ends, and that their layouts are possible. */
#include "xcodeml/length_limit.h"
#include "xcodeml/xml/reader.h"

#include <limits.h>

/* A tree at its own limit still has types under its leaves. */
enum { NESTING_LIMIT = 2 * TREE_DEPTH_LIMIT, IN_PROGRESS = -1 };

typedef struct Walk {
    Reader *reader;
    const Element *start; /* Errors are reported here. */
    Map heights;
} Walk;

static int larger(int a, int b) {
    return a > b ? a : b;
}

static void limit(const Walk *walk, int nesting) {
    if (nesting > NESTING_LIMIT)
        reader_fail(walk->reader, walk->start, "nested more than %d deep, types included", NESTING_LIMIT);
}

/* How far a walk can go from `item`. What is shared is measured once, by `measure`. */
static int height_of(Walk *walk, const void *item, int depth, int (*measure)(Walk *, const void *, int)) {
    if (!item)
        return 0;
    limit(walk, depth);
    int *height = map_get(&walk->heights, item);
    if (!height) {
        height = ARENA_NEW(walk->reader->scratch, int);
        map_put(walk->reader->scratch, &walk->heights, item, height);
        *height = IN_PROGRESS;
        *height = 1 + measure(walk, item, depth + 1);
    }
    if (*height == IN_PROGRESS)
        reader_fail(walk->reader, walk->start, "a type is defined in terms of itself");
    limit(walk, *height);
    return *height;
}

static int measure_type(Walk *walk, const void *item, int depth);

static int measure_node(Walk *walk, const void *item, int depth) {
    const Node *node = item;
    bool declares = node->kind == NODE_DECLARATION;
    const Type *types[] = {node->type, node->operand_type, declares ? node->symbol->type : NULL,
                           declares ? node->symbol->written_type : NULL};
    int height = 0;
    for (int i = 0; i < COUNT_OF(types); i++)
        height = larger(height, height_of(walk, types[i], depth, measure_type));
    for (int i = 0; i < node->kid_count; i++)
        height = larger(height, height_of(walk, node->kids[i], depth, measure_node));
    if (!node->directive)
        return height;
    LIST_FOR (clause, node->directive->clauses)
        LIST_FOR (operand, clause->operands)
            height = larger(height, height_of(walk, operand->expression, depth, measure_node));
    return height;
}

/* Stops at records, since a pointer may lead back to the record that holds it. */
static int measure_type(Walk *walk, const void *item, int depth) {
    const Type *type = item;
    int height = height_of(walk, type->base, depth, measure_type);
    LIST_FOR (parameter, type->parameters)
        height = larger(height, height_of(walk, parameter, depth, measure_type));
    return larger(height, height_of(walk, type->length_expression, depth, measure_node));
}

static int measure_record(Walk *walk, const void *item, int depth) {
    const Record *record = item;
    int height = 0;
    LIST_FOR (member, record->members) {
        const Type *type = member->type;
        while (type->kind == TYPE_ARRAY)
            type = type->base;
        height = larger(height, height_of(walk, type->record, depth, measure_record));
    }
    return height;
}

static bool member_fits(const Member *member, const Record *record) {
    const Type *type = member->type;
    int64_t size = type_size(type), room = record->size - member->offset;
    if (member->bit_width)
        return type_is_integer(type) && member->bit_width <= size * CHAR_BIT &&
               (member->bit_offset + member->bit_width + CHAR_BIT - 1) / CHAR_BIT <= room;
    if (type->kind == TYPE_ARRAY && type->length == LENGTH_UNKNOWN && !type->length_expression)
        return type_size(type->base) >= 0 && room >= 0;
    bool is_object = type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION;
    return is_object && (member->name || type->kind == TYPE_RECORD) && size >= 0 && size <= room;
}

static const char *record_problem(const Record *record) {
    if (!record->is_complete || record->is_opaque)
        return NULL;
    if (!record->alignment || record->size % record->alignment)
        return "the size is no multiple of the alignment";
    LIST_FOR (member, record->members)
        if (!member_fits(member, record))
            return "a member does not fit the layout";
    return NULL;
}

static const char *array_problem(const Type *type) {
    if (type->base->kind == TYPE_VOID || type->base->kind == TYPE_FUNCTION)
        return "the element is not an object";
    const Node *length = type->length_expression;
    if (length && !type_is_integer(length->type) && length->type->kind != TYPE_OPAQUE)
        return "the length is not an integer";
    return length_passes_limit(length) ? "the length has too many parts, with the lengths that it needs" : NULL;
}

static const char *function_problem(const Type *type) {
    if (type->base->kind == TYPE_ARRAY || type->base->kind == TYPE_FUNCTION)
        return "a function cannot return this type";
    LIST_FOR (parameter, type->parameters)
        if (parameter->kind == TYPE_ARRAY || parameter->kind == TYPE_FUNCTION || parameter->kind == TYPE_VOID)
            return "a parameter cannot have this type";
    return NULL;
}

static const char *type_problem(const TypeEntry *entry) {
    switch (entry->type->kind) {
    case TYPE_ARRAY:
        return array_problem(entry->type);
    case TYPE_FUNCTION:
        return function_problem(entry->type);
    case TYPE_RECORD: /* The entries of qualified copies have no children, and add nothing to check. */
        return entry->element->children.count ? record_problem(entry->type->record) : NULL;
    default:
        return NULL;
    }
}

void check_types(Reader *reader) {
    Walk walk = {.reader = reader};
    LIST_FOR (entry, reader->type_entries) {
        walk.start = entry.element;
        height_of(&walk, entry.type, 0, measure_type);
    }
    LIST_FOR (entry, reader->type_entries) {
        walk.start = entry.element;
        height_of(&walk, entry.type->record, 0, measure_record);
    }
    LIST_FOR (entry, reader->type_entries) {
        const char *problem = type_problem(&entry);
        if (problem)
            reader_fail(reader, entry.element, "%s", problem);
    }
}
