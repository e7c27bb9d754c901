/* The declarations of aligned arrays, and their names in expressions. */
#include "translator/xmp/c/c_writer.h"

#include <string.h>

const char *c_local_index(CWriter *writer, const CDimension *dimension, const char *index) {
    XmpWriter *base = &writer->base;
    index = dimension->shift
                ? xmp_cyclic_index(base, dimension->axis, index, dimension->shift, dimension->period, dimension->width)
                : c_language.as_word(base, index);
    return xmp_minus(base, index, dimension->lower);
}

const char *c_stride(CWriter *writer, const CObject *array, int first) {
    const char *product = NULL;
    for (int i = first; i < array->leading.count; i++)
        product = xmp_times(&writer->base, product, c_language.as_word(&writer->base, array->leading.items[i].extent));
    return product;
}

const char *c_element(CWriter *writer, const XmpVariable *variable, StringList indices, const CReference *reference) {
    XmpWriter *base = &writer->base;
    const CObject *array = variable->array ? c_object(writer, variable->array) : NULL;
    const char *offset = NULL, *text = variable->name;
    int taken = 0;
    for (; array && taken < array->leading.count && taken < indices.count; taken++) {
        const CDimension *dimension = &array->leading.items[taken];
        const char *counted = reference ? c_counted_index(writer, reference, dimension, indices.items[taken]) : NULL;
        offset = xmp_plus(base, offset ? xmp_times(base, offset, dimension->extent) : NULL,
                          counted ? counted : c_local_index(writer, dimension, indices.items[taken]));
    }
    if (array && taken < array->leading.count)
        return arena_format(base->arena, "(%s + %s)", text, xmp_times(base, offset, c_stride(writer, array, taken)));
    if (offset)
        text = arena_format(base->arena, "%s[%s]", text, offset);
    for (; taken < indices.count; taken++)
        text = arena_format(base->arena, "%s[%s]", text, indices.items[taken]);
    return text;
}

static const CWord *before_parentheses(const CWord *word) {
    for (word--; c_word_is(word, "("); word--)
        continue;
    return word;
}

static bool is_measured(const CWord *name) {
    return C_IS_AMONG(before_parentheses(name), "sizeof", "typeof", "__typeof", "__typeof__");
}

/* Whether the pointer is given new storage or none, rather than some that has elements. */
static bool is_given_own_storage(CWord *name) {
    if (!c_word_is(name + 1, "="))
        return false;
    bool has_name = false;
    for (const CWord *word = name + 2, *end = c_skip_expression(name + 2, ",;"); word < end; word++) {
        if (c_word_is(word, "xmp_malloc"))
            return true;
        has_name |= word->is_name && !c_word_is(word, "void");
    }
    return !has_name;
}

void c_list_uses(XmpOutline *outline) {
    LIST_FOR (reference, ((const COutline *)outline->source)->references) {
        CWord *name = reference.name;
        if (!is_measured(name) && !c_word_is(before_parentheses(name), "free") && !is_given_own_storage(name))
            LIST_PUSH(outline->unit->arena, outline->uses, ((XmpUse){reference.variable, name->loc, reference.place}));
    }
}

static bool is_pointer(const CObject *array) {
    return array->declaration->symbol->type->kind == TYPE_POINTER;
}

/* The array with the type that it was declared with, so that sizeof gives global sizes. */
static const char *as_declared(CWriter *writer, const CObject *array) {
    Buffer sizes = buffer_new(writer->base.arena);
    for (int i = is_pointer(array); i < array->leading.count; i++)
        buffer_printf(&sizes, "[%s]", array->leading.items[i].size);
    const char *name = array->object->name;
    return arena_format(writer->base.arena, "(%s(__typeof__(*%s) (*)%s)%s)", is_pointer(array) ? "" : "*", name,
                        sizes.bytes, name);
}

/* Whether a parenthesis only groups, and is no part of a call or a statement. */
static bool is_grouping(const CWord *open) {
    return c_word_is(open, "(") && (!open[-1].is_name || C_IS_AMONG(open - 1, "return", "else", "do"));
}

static bool changes_something(CPhrase phrase) {
    for (const CWord *word = phrase.first; word < phrase.end; word++)
        if (C_IS_AMONG(word, "++", "--", "=", "+=", "-="))
            return true;
    return false;
}

/* Macros put parentheses anywhere: ((a)[i])[j]. Returns the indices, and widens `whole` to all that they take. */
static StringList take_subscripts(CWriter *writer, const CObject *array, CPhrase *whole) {
    StringList indices = {0};
    while (indices.count < array->leading.count) {
        CPhrase wider = *whole;
        for (; is_grouping(wider.first - 1) && c_word_is(wider.end, ")"); wider.end++)
            wider.first--;
        if (!c_word_is(wider.end, "["))
            break;
        CPhrase index = {wider.end + 1, c_partner(wider.end)};
        if (array->leading.items[indices.count].width && changes_something(index))
            diag_error(writer->base.diagnostics, index.first->loc,
                       "a subscript of a block-cyclic dimension cannot change a variable");
        LIST_PUSH(writer->base.arena, indices, c_render(writer->base.arena, index));
        *whole = (CPhrase){wider.first, index.end + 1};
    }
    return indices;
}

/* Where a pointer is handed on whole, its new type must not show. */
static bool is_handed_on(CPhrase phrase) {
    return C_IS_AMONG(phrase.first - 1, "(", ",", "=", "{", "return") && C_IS_AMONG(phrase.end, ")", ",", ";", "}");
}

/* memset(a, 0, sizeof a) */
static void warn_of_global_size(CWriter *writer, const CWord *name) {
    if (c_word_is(name + 1, "["))
        return;
    for (const CWord *word = name - 1; *word->text && !C_IS_AMONG(word, ";", "{", "}"); word--)
        if (c_word_is(word, name->text) && C_IS_AMONG(word - 1, "(", ",") && c_word_is(word + 1, ","))
            diag_warning(writer->base.diagnostics, name->loc,
                         "'sizeof' gives the global size of '%s', but this node holds only its part", name->text);
}

static void rewrite_reference(CWriter *writer, const CReference *reference) {
    const CObject *array = c_object(writer, reference->variable->array);
    CPhrase whole = {reference->name, reference->name + 1};
    if (is_measured(reference->name)) {
        if (!is_pointer(array))
            warn_of_global_size(writer, reference->name);
        c_replace(whole, as_declared(writer, array));
        return;
    }
    StringList indices = take_subscripts(writer, array, &whole);
    const char *text =
        indices.count ? c_element(writer, reference->variable, indices, reference) : reference->variable->name;
    int missing = array->leading.count - indices.count;
    bool takes_address = missing && c_word_is(whole.first - 1, "&") && (indices.count || !is_pointer(array));
    whole.first -= takes_address;
    if ((missing > 1 || takes_address) && is_handed_on(whole))
        text = arena_format(writer->base.arena, "(void *)%s", text);
    if (indices.count || strcmp(text, reference->variable->name) != 0 || takes_address)
        c_replace(whole, text);
}

static void add_access(Arena *arena, Map *names, const XmpAccess *access) {
    map_put(arena, names, ((const CPhrase *)access->source)->first, names);
}

/* Those in subscripts come later in the text, and must be rewritten first. */
void c_rewrite_references(CWriter *writer) {
    Map in_assignments = {0};
    LIST_FOR (place, writer->base.xmp->outline->places) {
        if (!place->assignment)
            continue;
        add_access(writer->base.arena, &in_assignments, place->assignment->target);
        LIST_FOR (operand, place->assignment->operands)
            add_access(writer->base.arena, &in_assignments, operand);
    }
    for (int i = writer->outline->references.count - 1; i >= 0; i--) {
        const CReference *reference = &writer->outline->references.items[i];
        const CWord *name = reference->name;
        if (c_check_is_ready(writer, reference->variable->array, name->span.begin, name->loc) &&
            !map_get(&in_assignments, name) && !(reference->openacc && c_rewrite_operand(writer, reference)))
            rewrite_reference(writer, reference);
    }
}

static void append_to(CWriter *writer, CWord *word, const char *text) {
    word->replacement =
        arena_format(writer->base.arena, "%s%s", word->replacement ? word->replacement : word->text, text);
}

static void convert_assigned_value(CWriter *writer, CWord *sign) {
    if (!c_word_is(sign, "=") || sign->replacement)
        return;
    sign->replacement = "= (void *)(";
    append_to(writer, c_skip_expression(sign + 1, ",;") - 1, ")");
}

/* a[N][M][3]  =>  (*restrict a)[3]        (*a)[M][3]  =>  (*a)[3]
 * Two arrays cannot overlap, and the dependence analysis must still know that. */
static void rewrite_declarator(CWriter *writer, const CObject *array, CWord *name) {
    if (!is_pointer(array))
        name->replacement = arena_format(writer->base.arena, "(*__restrict__ %s)", name->text);
    CWord *word = name + 1;
    for (int left = array->leading.count - is_pointer(array); c_word_is(word, ")") || c_word_is(word, "[") || left > 0;
         word++) {
        if (c_word_is(word, ")"))
            continue;
        if (!c_word_is(word, "[")) {
            diag_error(writer->base.diagnostics, name->loc,
                       "the distributed dimensions of '%s' must be in its own declaration, not in a typedef",
                       name->text);
            return;
        }
        CPhrase brackets = {word, c_partner(word) + 1};
        if (left-- > 0)
            c_replace(brackets, "");
        word = brackets.end - 1;
    }
    const Symbol *symbol = array->declaration->symbol;
    /* A file that lacks the directives would take the pointer for the array, so it must fail to link. */
    if (!is_pointer(array) && symbol->storage == STORAGE_EXTERNAL && !symbol->assembler_name)
        append_to(writer, word - 1,
                  arena_format(writer->base.arena, " __asm__(\"__accc_xmp_part_of_%s\")", name->text));
    if (array->leading.count > 1)
        convert_assigned_value(writer, word);
}

void c_rewrite_declarations(CWriter *writer) {
    LIST_FOR (object, writer->base.xmp->objects) {
        const CObject *array = c_object(writer, object);
        for (int i = 0; array->declaration && i < array->declaration->names.count; i++) {
            CWord *name = array->declaration->names.items[i];
            if (c_is_renamed(array))
                name->replacement = arena_format(writer->base.arena, C_PASSED_PREFIX "%s", name->text);
            else if (array->declaration->symbol->storage != STORAGE_PARAMETER)
                rewrite_declarator(writer, array, name);
        }
    }
    LIST_FOR (reference, writer->outline->references)
        if (c_object(writer, reference.variable->array)->leading.count > 1 && !c_word_is(reference.name - 1, "*"))
            convert_assigned_value(writer, reference.name + 1);
}
