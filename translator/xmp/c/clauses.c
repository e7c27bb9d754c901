/* Aligned arrays in OpenACC's clauses. Each node names what it holds of the operand:
 *
 *     copy(a)   update host(a[lo:n])   =>   copy(a[0:extent])   update host(a[its first row of those:how many]) */
#include "translator/xmp/c/c_writer.h"

typedef struct Subscript {
    const char *first, *length; /* NULL where they are left out. */
    CPhrase words;
} Subscript;

typedef LIST(Subscript) SubscriptList;

/* The clause that has an operand which starts with the reference, or NULL. */
static const Clause *clause_of(const CReference *reference) {
    const Symbol *symbol = ((const CDeclaration *)reference->variable->declaration)->symbol;
    const CWord *name = reference->name;
    LIST_FOR (clause, reference->openacc->node->directive->clauses)
        LIST_FOR (operand, clause->operands)
            if (operand->expression && reference_root(operand->expression) == symbol &&
                operand->loc.line == name->loc.line && operand->loc.column == name->loc.column)
                return clause;
    return NULL;
}

static bool moves_data(ClauseKind kind) {
    return (kind >= CLAUSE_COPY && kind <= CLAUSE_PRESENT) || kind == CLAUSE_DELETE || kind == CLAUSE_DEVICE_RESIDENT ||
           kind == CLAUSE_HOST || kind == CLAUSE_DEVICE || kind == CLAUSE_PRIVATE || kind == CLAUSE_FIRSTPRIVATE ||
           kind == CLAUSE_REDUCTION || kind == CLAUSE_CACHE;
}

static const char *text_or_null(Arena *arena, CWord *first, CWord *end) {
    return first < end ? c_render(arena, (CPhrase){first, end}) : NULL;
}

static SubscriptList read_subscripts(Arena *arena, CWord *open) {
    SubscriptList subscripts = {0};
    for (CWord *close; c_word_is(open, "["); open = close + 1) {
        close = c_partner(open);
        CWord *colon = c_skip_expression(open + 1, ":");
        Subscript subscript = {text_or_null(arena, open + 1, colon),
                               colon < close ? text_or_null(arena, colon + 1, close) : "1",
                               {open, close + 1}};
        LIST_PUSH(arena, subscripts, subscript);
    }
    return subscripts;
}

/* The local index at which a global one lies, or would. A cyclic dimension is rounded outwards to whole cycles. */
static const char *position_of(CWriter *writer, const CDimension *dimension, const char *index, bool is_end) {
    XmpWriter *base = &writer->base;
    if (dimension->shift) {
        const char *shifted = xmp_plus(base, index, dimension->shift);
        shifted = is_end ? xmp_plus(base, shifted, xmp_minus(base, dimension->period, "1")) : shifted;
        index = xmp_times(base, arena_format(base->arena, "(%s / %s)", shifted, dimension->period), dimension->width);
    }
    const char *position = c_language.apply(base, XMP_MAX, xmp_minus(base, index, dimension->lower), "0");
    return c_language.apply(base, XMP_MIN, position, dimension->extent);
}

/* The subscript may be NULL. `stride` scales the result. */
static const char *local_section(CWriter *writer, const CDimension *dimension, const Subscript *subscript,
                                 const char *stride) {
    XmpWriter *base = &writer->base;
    const char *first = subscript ? xmp_word(base, subscript->first) : NULL,
               *length = subscript ? xmp_word(base, subscript->length) : NULL;
    const char *past = length ? xmp_plus(base, first, length) : NULL;
    const char *overhang =
        xmp_overhang(base, dimension->axis, (XmpBounds){first, past}, (XmpBounds){NULL, dimension->size});
    const char *begin = first ? position_of(writer, dimension, xmp_minus(base, first, overhang), false) : NULL;
    const char *end = past ? position_of(writer, dimension, xmp_plus(base, past, overhang), true) : dimension->extent;
    return arena_format(base->arena, "[%s:%s]", begin ? xmp_times(base, begin, stride) : "0",
                        xmp_times(base, xmp_minus(base, end, begin), stride));
}

/* An update must move nothing else, so it goes through a pointer that has all the dimensions. */
static const char *exact_section(CWriter *writer, const CReference *reference, const CObject *array,
                                 SubscriptList subscripts) {
    Arena *arena = writer->base.arena;
    const char *name = array->object->name, *view = arena_format(arena, "%s_of_%s", c_new_name(writer), name);
    Buffer extents = buffer_new(arena), section = buffer_new(arena);
    LIST_FOR (dimension, array->leading) {
        if (dimension_index)
            buffer_printf(&extents, "[%s > 0 ? %s : 1]", dimension.extent, dimension.extent);
        buffer_puts(&section,
                    local_section(writer, &dimension,
                                  dimension_index < subscripts.count ? &subscripts.items[dimension_index] : NULL,
                                  NULL));
    }
    const Node *directive = reference->openacc->node;
    c_enclose(writer, EDIT_CODE, (XmpSpan){directive->begin, directive->end},
              arena_format(arena, "{ __typeof__(*%s) (*%s)%s = (void *)%s;", name, view, extents.bytes, name), "}");
    return arena_format(arena, "%s%s", view, section.bytes);
}

bool c_rewrite_operand(CWriter *writer, const CReference *reference) {
    const Clause *clause = clause_of(reference);
    if (!clause || !moves_data(clause->kind))
        return clause && !c_word_is(reference->name + 1, "[");
    const CObject *array = c_object(writer, reference->variable->array);
    SubscriptList subscripts = read_subscripts(writer->base.arena, reference->name + 1);
    bool is_exact = array->leading.count == 1 || reference->openacc->node->directive->kind == DIRECTIVE_UPDATE;
    int replaced = is_exact && subscripts.count > array->leading.count ? array->leading.count : subscripts.count;
    CPhrase operand = {reference->name, replaced > 0 ? subscripts.items[replaced - 1].words.end : reference->name + 1};
    if (is_exact && replaced > 1)
        c_replace(operand, exact_section(writer, reference, array, subscripts));
    else
        c_replace(operand, arena_format(writer->base.arena, "%s%s", array->object->name,
                                        local_section(writer, array->leading.items, subscripts.items,
                                                      c_stride(writer, array, 1))));
    return true;
}

void c_respell_openacc(CWriter *writer) {
    LIST_FOR (reference, writer->outline->references)
        if (reference.openacc)
            c_word_at(writer->outline, reference.openacc->node->begin)->replacement = arena_format(
                writer->base.arena, "#pragma acc %s", c_render(writer->base.arena, reference.openacc->words));
}
