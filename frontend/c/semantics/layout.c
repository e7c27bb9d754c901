#include "frontend/c/semantics/layout.h"

#include <limits.h>

/* Offsets are counted in bits, so larger records would overflow. */
#define LARGEST_RECORD (INT64_MAX / 32)

typedef struct Layout {
    Arena *arena;
    const Dialect *dialect;
    bool is_packed;
    int64_t ceiling; /* On the alignment of fields, or 0. */
    int64_t alignment;
} Layout;

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static int64_t capped(int64_t alignment, int64_t ceiling) {
    return ceiling && alignment > ceiling ? ceiling : alignment;
}

static int64_t align_bits(int64_t bits, int64_t alignment) {
    int64_t unit = alignment * CHAR_BIT;
    return unit ? (bits + unit - 1) / unit * unit : bits;
}

/* A flexible array member takes no room. */
static int64_t field_size(const Type *type) {
    bool is_flexible = type->kind == TYPE_ARRAY && type->length == LENGTH_UNKNOWN && !type->length_expression;
    return is_flexible && type_size(type->base) >= 0 ? 0 : type_size(type);
}

static int64_t place_object(Layout *layout, const Field *field, int64_t bits) {
    /* To GCC, _Atomic does not raise the alignment of an array. */
    bool is_plain = field->type->kind == TYPE_ARRAY && !layout->dialect->is_clang;
    const Type *type = is_plain ? type_unqualified(layout->arena, field->type) : field->type;
    int64_t natural = layout->is_packed || field->is_packed ? 1 : type_alignment(type);
    int64_t alignment = capped(larger(natural, field->alignment), layout->ceiling);
    layout->alignment = larger(layout->alignment, alignment);
    return align_bits(bits, alignment);
}

/* No packing but that of the command line reaches a bit-field of width zero. */
static int64_t place_separator(Layout *layout, const Field *field, int64_t bits) {
    int64_t alignment = larger(type_alignment(field->type), field->alignment);
    if (!layout->dialect->is_clang)
        alignment = capped(alignment, layout->dialect->source->pack_structs);
    if (layout->dialect->is_aarch64)
        layout->alignment = larger(layout->alignment, alignment);
    return align_bits(bits, alignment);
}

/* Unless it is packed, a bit-field lies within one aligned object of its type. */
static int64_t avoid_straddling(const Layout *layout, const Field *field, int64_t bits) {
    int64_t size = type_size(field->type);
    bool may_straddle = layout->is_packed || field->is_packed || layout->ceiling;
    return may_straddle || bits % (size * CHAR_BIT) + field->bit_width <= size * CHAR_BIT ? bits
                                                                                          : align_bits(bits, size);
}

/* GCC gives a bit-field the alignment that it asks for first, lowered to #pragma pack. Clang does so last, or not at
 * all if that is more than #pragma pack allows. */
static int64_t place_bit_field(Layout *layout, const Field *field, int64_t bits) {
    bool is_packed = layout->is_packed || field->is_packed;
    int64_t natural = type_alignment(field->type), asked = capped(field->alignment, layout->ceiling);
    if (layout->dialect->is_clang)
        bits = align_bits(avoid_straddling(layout, field, bits), asked == field->alignment ? asked : 0);
    else
        bits = avoid_straddling(layout, field, align_bits(bits, asked));
    if (field->name || layout->dialect->is_aarch64) {
        int64_t own = is_packed && !layout->ceiling ? 1 : capped(natural, layout->ceiling);
        layout->alignment = larger(layout->alignment, larger(own, asked));
    }
    return bits;
}

/* The first bit of a field that follows `bits` bits. */
static int64_t place(Layout *layout, const Field *field, int64_t bits) {
    if (!field->is_bit_field)
        return place_object(layout, field, bits);
    return field->bit_width ? place_bit_field(layout, field, bits) : place_separator(layout, field, bits);
}

static void add_member(Arena *arena, Record *record, const Field *field, int64_t first_bit) {
    if (field->is_bit_field && !field->name)
        return;
    Member *member = ARENA_NEW(arena, Member);
    *member =
        (Member){field->name, field->type, first_bit / CHAR_BIT, (int)(first_bit % CHAR_BIT), field->bit_width, NULL};
    LIST_PUSH(arena, record->members, member);
}

void layout_record(Arena *arena, const Dialect *dialect, const RecordPlan *plan, Record *record) {
    Layout layout = {.arena = arena,
                     .dialect = dialect,
                     .is_packed = plan->is_packed,
                     .ceiling = plan->pack_setting ? plan->pack_setting : dialect->source->pack_structs,
                     .alignment = larger(plan->alignment, 1)};
    int64_t end_bit = 0;
    for (int i = 0; i < plan->fields.count; i++) {
        const Field *field = &plan->fields.items[i];
        int64_t size = field_size(field->type), first_bit = 0;
        record->is_opaque |= size < 0 || size > LARGEST_RECORD - end_bit / CHAR_BIT;
        if (!record->is_opaque) {
            first_bit = place(&layout, field, record->is_union ? 0 : end_bit);
            end_bit = larger(end_bit, first_bit + (field->is_bit_field ? field->bit_width : size * CHAR_BIT));
        }
        add_member(arena, record, field, first_bit);
    }
    record->alignment = layout.alignment;
    record->size = align_bits(end_bit, layout.alignment) / CHAR_BIT;
    record->is_complete = true;
}
