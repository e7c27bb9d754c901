/* The calls of xmp.h that the compiler translates. */
#include "translator/xmp/c/c_writer.h"

#include <string.h>

static bool is_allocation(const CDescriptor *descriptor) {
    const CWord *first = descriptor->words.first;
    return c_word_is(first - 1, "(") && c_word_is(first - 2, "xmp_malloc");
}

void c_find_allocations(const COutline *outline) {
    LIST_FOR (descriptor, outline->descriptors)
        if (descriptor.variable && is_allocation(&descriptor))
            ((CDeclaration *)descriptor.variable->declaration)->has_xmp_malloc = true;
}

/* The dimensions that keep their type must be given as they were declared. */
static bool read_sizes(CWriter *writer, const CObject *array, CWord *comma, StringList *sizes) {
    const XmpObject *object = array->object;
    Location loc = comma->loc;
    for (CWord *end; c_word_is(comma, ","); comma = end) {
        end = c_skip_expression(comma + 1, ",");
        LIST_PUSH(writer->base.arena, *sizes, c_render(writer->base.arena, (CPhrase){comma + 1, end}));
    }
    if (sizes->count != object->rank) {
        diag_error(writer->base.diagnostics, loc, "'%s' has %d dimension%s, and 'xmp_malloc' needs the size of each",
                   object->name, object->rank, object->rank == 1 ? "" : "s");
        return false;
    }
    LIST_FOR (size, *sizes)
        if (size_index >= array->leading.count)
            c_write(writer, "accc_xmp_conform((AcccXmpWord)(%s), %s + 1);", size,
                    object->variable->dimensions.items[object->rank - 1 - size_index].upper);
    return true;
}

static void rewrite_allocation(CWriter *writer, const CDescriptor *descriptor, const CObject *array) {
    CWord *open = descriptor->words.first - 1;
    if (!array->declaration || array->declaration->symbol->type->kind != TYPE_POINTER) {
        diag_error(writer->base.diagnostics, open[-1].loc, "'xmp_malloc' needs an aligned pointer, which '%s' is not",
                   array->object->name);
        return;
    }
    xmp_write_location(&writer->base, open->loc);
    StringList sizes = {0};
    if (read_sizes(writer, array, descriptor->words.end, &sizes))
        c_write_shape(writer, array, sizes);
    char *text = arena_format(writer->base.arena, "__extension__ ({ %saccc_xmp_malloc(%s); })", c_take_code(writer),
                              array->handle);
    for (char *newline = text; (newline = strchr(newline, '\n'));)
        *newline = ' ';
    c_replace((CPhrase){open - 1, c_partner(open) + 1}, text);
}

static void rewrite_descriptor(CWriter *writer, const CDescriptor *descriptor) {
    const CWord *name = descriptor->words.first + 2;
    const XmpObject *object = descriptor->variable ? descriptor->variable->array : NULL;
    object = object ? object : xmp_find_object(descriptor->scope, name->text);
    if (!object) {
        diag_error(writer->base.diagnostics, name->loc, "'%s' is not nodes, a template or an aligned array",
                   name->text);
        return;
    }
    const CObject *own = c_object(writer, object);
    if (!c_check_is_ready(writer, object, name->span.begin, name->loc))
        return;
    if (is_allocation(descriptor))
        rewrite_allocation(writer, descriptor, own);
    else
        c_replace(descriptor->words,
                  arena_format(writer->base.arena, "__accc_xmp_describe(%s, __FILE__, __LINE__, (const void *)%s)",
                               own->handle, own->declaration && c_can_move(own) ? object->name : "0"));
}

void c_rewrite_descriptors(CWriter *writer) {
    for (int i = writer->outline->descriptors.count - 1; i >= 0; i--)
        rewrite_descriptor(writer, &writer->outline->descriptors.items[i]);
    for (const CWord *word = writer->outline->words.first; word < writer->outline->words.end; word++)
        if (c_word_is(word, "xmp_malloc") && !word->replacement && c_word_is(word + 1, "(") &&
            !c_word_is(word - 1, "*") && !c_word_is(word + 2, "xmp_desc_of"))
            diag_error(writer->base.diagnostics, word->loc,
                       "the first argument of 'xmp_malloc' must be 'xmp_desc_of(array)'");
}

static const XmpPlace *innermost_place_around(const XmpOutline *outline, const CWord *word) {
    const XmpPlace *found = NULL;
    LIST_FOR (place, outline->places)
        if (word->span.begin >= place->statement.begin && word->span.begin < place->statement.end)
            found = place;
    return found;
}

static bool is_call_of(const CWord *word, const char *function) {
    return c_word_is(word, function) && c_word_is(word + 1, "(") && c_word_is(word + 2, ")") &&
           !C_IS_AMONG(word - 1, ".", "->", "int");
}

void c_rewrite_node_numbers(CWriter *writer) {
    XmpWriter *base = &writer->base;
    for (CWord *word = writer->outline->words.first; word < writer->outline->words.end; word++) {
        for (int i = 0; i < COUNT_OF(xmp_numbering_functions); i++) {
            if (!is_call_of(word, xmp_numbering_functions[i]))
                continue;
            const char *kept = xmp_kept_number(base, innermost_place_around(base->xmp->outline, word), word->text);
            if (kept)
                c_replace((CPhrase){word, word + 3}, kept);
        }
    }
}
