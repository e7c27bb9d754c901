#include "xcodeml/type.h"

#include "xcodeml/support/buffer.h"

#include <inttypes.h>
#include <string.h>

enum { POINTER_SIZE = 8, LARGEST_ATOMIC_SIZE = 16 };

typedef struct BasicInfo {
    Type type;
    const char *c_name;
    int size;
    bool is_unsigned;
} BasicInfo;

#define AS_INFO(id, xml_name, c_name, type_kind, size, is_unsigned) \
    [BASIC_##id] = {{.kind = (type_kind), .basic = BASIC_##id}, c_name, size, is_unsigned},
static const BasicInfo basic_info[] = {BASIC_TYPES(AS_INFO)};
#undef AS_INFO

const Type *type_basic(BasicType basic) {
    return &basic_info[basic].type;
}

static Type *copy_of(Arena *arena, const Type *type) {
    Type *copy = ARENA_NEW(arena, Type);
    *copy = *type;
    return copy;
}

const Type *type_complex(Arena *arena, const Type *part) {
    return copy_of(arena, &(Type){.kind = TYPE_COMPLEX, .base = part});
}

const Type *type_pointer(Arena *arena, const Type *pointee) {
    return copy_of(arena, &(Type){.kind = TYPE_POINTER, .base = pointee});
}

const Type *type_array(Arena *arena, const Type *element, int64_t length) {
    return copy_of(arena, &(Type){.kind = TYPE_ARRAY, .base = element, .length = length});
}

const Type *type_variable_array(Arena *arena, const Type *element, Node *length) {
    Type array = {.kind = TYPE_ARRAY, .base = element, .length = LENGTH_UNKNOWN, .length_expression = length};
    return copy_of(arena, &array);
}

static unsigned qualifiers_of(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    return type->qualifiers;
}

static const Type *with_qualifiers(Arena *arena, const Type *type, unsigned qualifiers) {
    if (qualifiers_of(type) == qualifiers)
        return type;
    bool is_basic = type->kind <= TYPE_FLOAT;
    if (is_basic && !qualifiers && !type->user_alignment)
        return type_basic(type->basic);
    Type *copy = copy_of(arena, type);
    if (type->kind == TYPE_ARRAY)
        copy->base = with_qualifiers(arena, type->base, qualifiers);
    else
        copy->qualifiers = qualifiers;
    return copy;
}

const Type *type_qualified(Arena *arena, const Type *type, unsigned added_qualifiers) {
    return with_qualifiers(arena, type, qualifiers_of(type) | added_qualifiers);
}

const Type *type_unqualified(Arena *arena, const Type *type) {
    return with_qualifiers(arena, type, 0);
}

bool type_is_integer(const Type *type) {
    return type->kind == TYPE_INTEGER || type->kind == TYPE_BOOL;
}

bool type_is_unsigned(const Type *type) {
    return type_is_integer(type) && basic_info[type->basic].is_unsigned;
}

bool type_is_arithmetic(const Type *type) {
    return type_is_integer(type) || type->kind == TYPE_FLOAT || type->kind == TYPE_COMPLEX;
}

bool type_is_scalar(const Type *type) {
    return type_is_arithmetic(type) || type->kind == TYPE_POINTER;
}

bool type_is_const(const Type *type) {
    return qualifiers_of(type) & QUALIFIER_CONST;
}

bool type_is_variable_size(const Type *type) {
    for (; type->kind == TYPE_ARRAY; type = type->base)
        if (type->length_expression)
            return true;
    return false;
}

static int64_t repeated_size(const Type *element, int64_t count) {
    int64_t element_size = type_size(element), size;
    return count < 0 || element_size < 0 || __builtin_mul_overflow(element_size, count, &size) ? -1 : size;
}

int64_t type_size(const Type *type) {
    switch (type->kind) {
    case TYPE_COMPLEX:
        return repeated_size(type->base, 2);
    case TYPE_POINTER:
        return POINTER_SIZE;
    case TYPE_ARRAY:
        return repeated_size(type->base, type->length);
    case TYPE_RECORD:
        return type->record->is_complete && !type->record->is_opaque ? type->record->size : -1;
    case TYPE_FUNCTION: /* As in GNU C, like void. */
        return 1;
    case TYPE_OPAQUE:
        return type->opaque_size ? type->opaque_size : -1;
    default:
        return basic_info[type->basic].size;
    }
}

static int64_t natural_alignment(const Type *type) {
    if (type->kind == TYPE_COMPLEX || type->kind == TYPE_ARRAY)
        return type_alignment(type->base);
    int64_t size = type_size(type);
    return type->kind == TYPE_RECORD && size >= 0 ? type->record->alignment : size;
}

int64_t type_alignment(const Type *type) {
    if (type->user_alignment)
        return type->user_alignment;
    int64_t alignment = natural_alignment(type);
    if (!(type->qualifiers & QUALIFIER_ATOMIC))
        return alignment;
    int64_t size = type_size(type);
    bool fits_one_access = size > alignment && size <= LARGEST_ATOMIC_SIZE && (size & (size - 1)) == 0;
    return fits_one_access ? size : alignment;
}

/* These two rely on BASIC_TYPES listing types by rank, with each unsigned type right after its signed one. */
static BasicType promoted_basic(BasicType basic) {
    return basic < BASIC_INT ? BASIC_INT : basic;
}

static BasicType common_basic(BasicType a, BasicType b) {
    BasicType low = promoted_basic(a < b ? a : b), high = promoted_basic(a < b ? b : a);
    const BasicInfo *lower = &basic_info[low], *higher = &basic_info[high];
    bool loses_values =
        higher->type.kind == TYPE_INTEGER && !higher->is_unsigned && lower->is_unsigned && lower->size == higher->size;
    return loses_values ? high + 1 : high;
}

const Type *type_promoted(Arena *arena, const Type *type) {
    return type_is_integer(type) ? type_basic(promoted_basic(type->basic)) : type_unqualified(arena, type);
}

static BasicType part_basic(const Type *type) {
    return type->kind == TYPE_COMPLEX ? type->base->basic : type->basic;
}

const Type *type_common(Arena *arena, const Type *a, const Type *b) {
    if (!type_is_arithmetic(a) || !type_is_arithmetic(b))
        return type_unqualified(arena, type_is_arithmetic(a) ? b : a);
    const Type *part = type_basic(common_basic(part_basic(a), part_basic(b)));
    return a->kind == TYPE_COMPLEX || b->kind == TYPE_COMPLEX ? type_complex(arena, part) : part;
}

const Type *type_decayed(Arena *arena, const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return type_pointer(arena, type->base);
    return type->kind == TYPE_FUNCTION ? type_pointer(arena, type) : type_unqualified(arena, type);
}

static bool compatible_but_for_qualifiers(const Type *a, const Type *b);

static bool compatible_parameters(const Type *a, const Type *b) {
    if (!a->has_prototype || !b->has_prototype)
        return true;
    if (a->is_variadic != b->is_variadic || a->parameters.count != b->parameters.count)
        return false;
    for (int i = 0; i < a->parameters.count; i++)
        if (!compatible_but_for_qualifiers(a->parameters.items[i], b->parameters.items[i]))
            return false;
    return true;
}

static bool compatible_but_for_qualifiers(const Type *a, const Type *b) {
    if (a == b)
        return true;
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case TYPE_COMPLEX:
    case TYPE_POINTER:
        return type_compatible(a->base, b->base);
    case TYPE_ARRAY:
        return (a->length == b->length || a->length == LENGTH_UNKNOWN || b->length == LENGTH_UNKNOWN) &&
               type_compatible(a->base, b->base);
    case TYPE_RECORD:
        return a->record == b->record;
    case TYPE_FUNCTION:
        return compatible_but_for_qualifiers(a->base, b->base) && compatible_parameters(a, b);
    case TYPE_OPAQUE:
        return a->opaque_size == b->opaque_size && strcmp(a->name, b->name) == 0;
    default:
        return a->basic == b->basic;
    }
}

bool type_compatible(const Type *a, const Type *b) {
    return a->qualifiers == b->qualifiers && compatible_but_for_qualifiers(a, b);
}

/* A description is a C declarator with no name: one part stands before the name's place and one after it. The cap keeps
 * a message short however the type is nested. */
enum { LONGEST_DESCRIPTION = 200 };

static void put_word(Buffer *out, const char *word) {
    if (out->length && !strchr("*( ", out->bytes[out->length - 1]))
        buffer_putc(out, ' ');
    buffer_puts(out, word);
}

static void put_qualifiers(Buffer *out, unsigned qualifiers) {
    static const char *const words[] = {"const", "volatile", "restrict", "_Atomic"};
    for (int bit = 0; bit < COUNT_OF(words); bit++)
        if (qualifiers & 1U << bit)
            put_word(out, words[bit]);
}

static bool binds_tighter_than_pointer(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION;
}

static void describe_before(Buffer *out, const Type *type) {
    if (binds_tighter_than_pointer(type)) {
        describe_before(out, type->base);
        return;
    }
    if (type->kind == TYPE_POINTER) {
        describe_before(out, type->base);
        put_word(out, binds_tighter_than_pointer(type->base) ? "(*" : "*");
    }
    put_qualifiers(out, type->qualifiers);
    if (type->kind == TYPE_RECORD) {
        put_word(out, type->record->is_union ? "union" : "struct");
        put_word(out, type->record->tag ? type->record->tag : "<anonymous>");
    } else if (type->kind == TYPE_OPAQUE) {
        put_word(out, type->name);
    } else if (type->kind != TYPE_POINTER) {
        put_word(out, basic_info[part_basic(type)].c_name);
        buffer_puts(out, type->kind == TYPE_COMPLEX ? " _Complex" : "");
    }
}

static void describe(Buffer *out, const Type *type);

static void describe_parameters(Buffer *out, const Type *function) {
    buffer_putc(out, '(');
    for (int i = 0; i < function->parameters.count && out->length <= LONGEST_DESCRIPTION; i++) {
        buffer_puts(out, i ? ", " : "");
        describe(out, function->parameters.items[i]);
    }
    if (function->is_variadic)
        buffer_puts(out, function->parameters.count ? ", ..." : "...");
    else if (function->has_prototype && !function->parameters.count)
        buffer_puts(out, "void");
    buffer_putc(out, ')');
}

static void describe(Buffer *out, const Type *type) {
    describe_before(out, type);
    for (; type->base; type = type->base) {
        if (type->kind == TYPE_POINTER && binds_tighter_than_pointer(type->base))
            buffer_putc(out, ')');
        else if (type->kind == TYPE_FUNCTION)
            describe_parameters(out, type);
        else if (type->kind == TYPE_ARRAY && type->length == LENGTH_UNKNOWN)
            buffer_puts(out, type->length_expression ? "[*]" : "[]");
        else if (type->kind == TYPE_ARRAY)
            buffer_printf(out, "[%" PRId64 "]", type->length);
    }
}

const char *type_describe(Arena *arena, const Type *type) {
    Buffer out = buffer_new(arena);
    describe(&out, type);
    return out.length > LONGEST_DESCRIPTION ? arena_format(arena, "%.*s...", LONGEST_DESCRIPTION, out.bytes)
                                            : out.bytes;
}
