#include "translator/acc/variable_table.h"

#include "translator/acc/outline.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* These mirror accc_variables_abi.h. */
enum { VERSION = 1 };
enum { AS_BYTES, AS_SIGNED, AS_UNSIGNED, AS_REAL, AS_COMPLEX, AS_RECORD, AS_POINTER, AS_DESCRIPTOR };

typedef struct TypeRow {
    int64_t kind, size, first_part, part_count;
} TypeRow;

typedef struct PartRow {
    int64_t name, type, offset, size, first_dimension, rank;
} PartRow;

typedef struct Number {
    int64_t argument, constant;
} Number;

typedef struct DimensionRow {
    Number lower, extent, stride;
} DimensionRow;

typedef LIST(PartRow) PartRows;

typedef struct PendingRecord {
    const Record *record;
    int64_t row;
} PendingRecord;

typedef struct Table {
    Arena *arena;
    bool is_fortran;
    LIST(TypeRow) types;
    PartRows parts;
    LIST(DimensionRow) dimensions;
    Buffer names;
    Map row_of_key;
    LIST(PendingRecord) records; /* Their members come later, since chains of pointers can be of any length. */
    Map pointees;                /* From a variable or a member with no pointee type, to the one that it is cast to. */
} Table;

/* A variable, a member or the target of a pointer. */
typedef struct Subject {
    const void *declared; /* The symbol or the member. */
    const char *name, *lower_bounds;
    const Type *type;
    const Region *region; /* Whose arguments may give its bounds; or NULL. */
    const Symbol *symbol; /* Or NULL. */
} Subject;

static bool note_cast(const Node *node, void *state) {
    Table *table = state;
    const Node *operand = node->kind == NODE_CAST && node->type->kind == TYPE_POINTER ? node->kids[0] : NULL;
    if (operand && operand->kind == NODE_MEMBER && operand->kids[0]->type->record->is_descriptor)
        operand = operand->kids[0];
    if (operand && (operand->kind == NODE_MEMBER || operand->kind == NODE_VAR) && node->type->base->kind != TYPE_VOID)
        map_put(table->arena, &table->pointees, operand->member ? (const void *)operand->member : operand->symbol,
                (void *)node->type->base);
    return true;
}

static void note_casts(Table *table, const AccUnit *acc) {
    LIST_FOR (region, acc->regions)
        node_walk(region->node, note_cast, table);
    LIST_FOR (function, acc->device_functions)
        if (function->definition)
            node_walk(function->definition, note_cast, table);
}

static Number constant(int64_t value) {
    return (Number){-1, value};
}

static Number host_value(const Table *table, const Subject *subject, const char *format, int dimension,
                         int64_t otherwise) {
    if (!subject->region || !table->is_fortran)
        return constant(otherwise);
    const char *spelling = arena_format(table->arena, format, subject->name, dimension + 1);
    LIST_FOR (capture, subject->region->captures)
        if (capture->kind == CAPTURE_VALUE && capture->symbol->is_host_value &&
            strcmp(capture->symbol->spelling, spelling) == 0)
            return (Number){capture->argument, 0};
    return constant(otherwise);
}

static Number lower_bound(const Table *table, const Subject *subject, int dimension) {
    const char *bound = subject->lower_bounds;
    for (int i = 0; bound && i < dimension; i++)
        bound = strchr(bound + 1, ',');
    int64_t written = bound ? strtoll(bound + (*bound == ','), NULL, 10) : table->is_fortran;
    return host_value(table, subject, "lbound(%s,%d)", dimension, written);
}

static Number extent_of(const Subject *subject, const Type *array) {
    if (subject->region && array->length_expression)
        LIST_FOR (capture, subject->region->captures)
            if (capture->kind == CAPTURE_EXTENT && capture->extent == array->length_expression)
                return (Number){capture->argument, 0};
    return constant(array->length > 0 ? array->length : 0);
}

/* Fortran's only arrays of unsigned characters are its strings. */
static bool has_subscript(const Table *table, const Type *type) {
    return type->kind == TYPE_ARRAY &&
           !(table->is_fortran && type->base->kind == TYPE_INTEGER && type_is_unsigned(type->base));
}

static void add_dimension(Table *table, const Subject *subject, PartRow *part, Number extent) {
    int index = (int)part->rank++;
    LIST_PUSH(table->arena, table->dimensions,
              ((DimensionRow){lower_bound(table, subject, index), extent,
                              host_value(table, subject, "accc_f_stride(%s,%d_4)", index, 0)}));
}

/* Returns the type of the elements. */
static const Type *add_dimensions(Table *table, const Subject *subject, const Type *type, PartRow *part) {
    if (!has_subscript(table, type))
        return type;
    const Type *element = add_dimensions(table, subject, type->base, part);
    add_dimension(table, subject, part, extent_of(subject, type));
    return element;
}

static int64_t type_row(Table *table, const Type *type, const void *declared);

static PartRow part_row(Table *table, const Subject *subject) {
    PartRow part = {.name = (int64_t)table->names.length, .first_dimension = table->dimensions.count};
    buffer_append(&table->names, subject->name, strlen(subject->name) + 1);
    const Type *element = add_dimensions(table, subject, subject->type, &part);
    /* The type of a strided array does not show its rank, and that of a shared scalar has a dimension too many. */
    while (table->is_fortran && subject->symbol && part.rank && part.rank < subject->symbol->rank)
        add_dimension(table, subject, &part, constant(0));
    if (table->is_fortran && subject->symbol && subject->symbol->rank == 0)
        part.rank = 0;
    part.size = type_size(subject->type) > 0 ? type_size(subject->type) : 0;
    part.type = type_row(table, element, subject->declared);
    return part;
}

static void set_parts(Table *table, int64_t row, PartRows parts) {
    table->types.items[row].first_part = table->parts.count;
    table->types.items[row].part_count = parts.count;
    LIST_FOR (part, parts)
        LIST_PUSH(table->arena, table->parts, part);
}

/* In C a pointer leads to an array, and in Fortran to one thing. */
static const Type *target_of(const Table *table, const Type *holder, const void *declared) {
    const Type *pointee = holder->kind == TYPE_POINTER ? holder->base : type_basic(BASIC_VOID);
    const Type *cast = declared ? map_get(&table->pointees, declared) : NULL;
    pointee = cast && (pointee->kind == TYPE_VOID || table->is_fortran) ? cast : pointee;
    return table->is_fortran ? pointee : type_array(table->arena, pointee, LENGTH_UNKNOWN);
}

static int64_t add_type(Table *table, int kind, int64_t size) {
    LIST_PUSH(table->arena, table->types, ((TypeRow){kind, size, 0, 0}));
    return table->types.count - 1;
}

static int64_t pointer_row(Table *table, const Type *holder, const void *declared) {
    int64_t row = add_type(table, holder->kind == TYPE_POINTER ? AS_POINTER : AS_DESCRIPTOR, type_size(holder));
    PartRow target = part_row(table, &(Subject){.name = "", .type = target_of(table, holder, declared)});
    set_parts(table, row, (PartRows){&target, 1, 1});
    return row;
}

static int kind_of(const Type *type) {
    const Type *number = type->kind == TYPE_COMPLEX ? type->base : type;
    if (number->kind == TYPE_FLOAT && number->basic != BASIC_FLOAT16 && number->basic != BASIC_FLOAT128)
        return number == type ? AS_REAL : AS_COMPLEX;
    if (type_is_integer(type) && type_size(type) <= (int64_t)sizeof(int64_t))
        return type_is_unsigned(type) ? AS_UNSIGNED : AS_SIGNED;
    return type->kind == TYPE_RECORD && type_size(type) > 0 ? AS_RECORD : AS_BYTES;
}

static int64_t type_row(Table *table, const Type *type, const void *declared) {
    if (type->kind == TYPE_POINTER || (type->kind == TYPE_RECORD && type->record->is_descriptor))
        return pointer_row(table, type, declared);
    int kind = kind_of(type);
    int64_t size = type_size(type) > 0 ? type_size(type) : 1;
    const char *key = arena_format(table->arena, "%d %lld %p", kind, (long long)size, (void *)type->record);
    intptr_t number = (intptr_t)map_get_name(&table->row_of_key, key);
    if (number)
        return number;
    int64_t row = add_type(table, kind, size);
    map_put_name(table->arena, &table->row_of_key, key, (void *)(intptr_t)row);
    if (kind == AS_RECORD)
        LIST_PUSH(table->arena, table->records, ((PendingRecord){type->record, row}));
    return row;
}

static void describe_members(Table *table, PendingRecord pending) {
    PartRows parts = {0};
    LIST_FOR (member, pending.record->members) {
        Subject subject = {member, member->name ? member->name : "", member->lower_bounds, .type = member->type};
        if (member->bit_width)
            subject.type = type_basic(BASIC_VOID);
        PartRow part = part_row(table, &subject);
        part.offset = member->offset;
        if (member->bit_width)
            part.size = (member->bit_offset + member->bit_width + CHAR_BIT - 1) / CHAR_BIT;
        LIST_PUSH(table->arena, parts, part);
    }
    set_parts(table, pending.row, parts);
}

static void describe_arguments(Table *table, const Region *region) {
    PartRows parts = {0};
    LIST_FOR (capture, region->captures) {
        const Symbol *symbol = capture->symbol;
        Subject subject = {symbol, symbol_title(symbol), symbol->lower_bounds, symbol->type, region, symbol};
        if (capture->kind == CAPTURE_VALUE || capture->kind == CAPTURE_EXTENT)
            subject = (Subject){.name = "", .type = type_basic(BASIC_VOID)};
        else if (symbol->type->kind == TYPE_POINTER && capture->kind != CAPTURE_OBJECT)
            subject.type = target_of(table, symbol->type, symbol);
        if (capture->argument >= 0)
            LIST_PUSH(table->arena, parts, part_row(table, &subject));
    }
    set_parts(table, 1 + region->index, parts);
}

static void add_globals(Table *table, const AccUnit *acc, PartRows *parts) {
    LIST_FOR (global, acc->globals)
        LIST_PUSH(table->arena, *parts,
                  part_row(table, &(Subject){global, acc_global_key(acc->unit, global), global->lower_bounds,
                                             .type = global->type}));
}

static void append_rows(Buffer *out, const void *rows, int count, size_t size) {
    if (count)
        buffer_append(out, rows, (size_t)count * size);
}

Buffer variable_table(const AccUnit *acc, const AccUnit *const *others, int other_count) {
    Arena *arena = acc->unit->arena;
    Table table = {arena, acc_is_fortran(acc), .names = buffer_new(arena)};
    int64_t globals_row = add_type(&table, AS_RECORD, 0);
    for (int i = 0; i < acc->regions.count; i++)
        add_type(&table, AS_RECORD, 0);
    PartRows globals = {0};
    for (int i = -1; i < other_count; i++) {
        note_casts(&table, i < 0 ? acc : others[i]);
        add_globals(&table, i < 0 ? acc : others[i], &globals);
    }
    set_parts(&table, globals_row, globals);
    LIST_FOR (region, acc->regions)
        describe_arguments(&table, region);
    LIST_FOR (pending, table.records)
        describe_members(&table, pending);
    Buffer out = buffer_new(arena);
    const int64_t head[] = {VERSION, table.is_fortran, table.types.count, table.parts.count, table.dimensions.count};
    buffer_append(&out, head, sizeof head);
    append_rows(&out, table.types.items, table.types.count, sizeof(TypeRow));
    append_rows(&out, table.parts.items, table.parts.count, sizeof(PartRow));
    append_rows(&out, table.dimensions.items, table.dimensions.count, sizeof(DimensionRow));
    append_rows(&out, table.names.bytes, (int)table.names.length, 1);
    return out;
}
