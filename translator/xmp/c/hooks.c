/* The expressions and statements of the translation, in C. The code of each directive is a block of its own. */
#include "translator/xmp/c/c_writer.h"

#include <stdlib.h>
#include <string.h>

#define TEMPORARY_PREFIX "__accc_xmp_"

void c_write(CWriter *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_printf(&writer->code, "%s\n", arena_vformat(writer->base.arena, format, arguments));
    va_end(arguments);
}

const char *c_take_code(CWriter *writer) {
    const char *code = writer->code.bytes;
    writer->code = buffer_new(writer->base.arena);
    return code;
}

const char *c_new_name(CWriter *writer) {
    return arena_format(writer->base.arena, TEMPORARY_PREFIX "%d", ++writer->temporary_count);
}

static const char *handle(XmpWriter *writer, const XmpObject *object) {
    return c_object(c_writer(writer), object)->handle;
}

static const char *text_of(XmpWriter *writer, const XmpText *text) {
    CWord *words = c_writer(writer)->outline->words.first;
    return c_render(writer->arena, (CPhrase){words + text->span.begin, words + text->span.end});
}

static const char *as_word(XmpWriter *writer, const char *integer) {
    size_t prefix = strlen(TEMPORARY_PREFIX);
    bool is_temporary =
        strncmp(integer, TEMPORARY_PREFIX, prefix) == 0 && !integer[prefix + strspn(integer + prefix, "0123456789")];
    return is_temporary ? integer : arena_format(writer->arena, "(AcccXmpWord)(%s)", integer);
}

static const char *element(XmpWriter *writer, const char *temporary, int index) {
    return arena_format(writer->arena, "%s[%d]", temporary, index);
}

static const char *apply(XmpWriter *writer, XmpOperator operation, const char *left, const char *right) {
    static const char *const signs[] = {
        [XMP_MAX] = ">", [XMP_MIN] = "<", [XMP_MODULO] = "%", [XMP_AND] = "&&", [XMP_OR] = "||"};
    if (operation == XMP_MAX || operation == XMP_MIN)
        return arena_format(writer->arena, "(%s %s %s ? %s : %s)", left, signs[operation], right, left, right);
    return arena_format(writer->arena, "(%s %s %s)", left, signs[operation], right);
}

static const char *new_words(XmpWriter *writer, int count) {
    const char *name = c_new_name(c_writer(writer));
    c_write(c_writer(writer), "AcccXmpWord %s%s;", name, count ? element(writer, "", count) : "");
    return name;
}

static const char *new_handle(XmpWriter *writer) {
    const char *name = c_new_name(c_writer(writer));
    c_write(c_writer(writer), "AcccXmpObject *%s;", name);
    return name;
}

static const char *name_integer(XmpWriter *writer) {
    return arena_format(writer->arena, "%s_int", c_new_name(c_writer(writer)));
}

static void keep_result(XmpWriter *writer, const char *integer, const char *function) {
    c_write(c_writer(writer), "const int %s = %s();", integer, function);
}

static void write_words(Buffer *out, StringList words) {
    LIST_FOR (word, words)
        buffer_printf(out, "%s%s", word_index ? ", " : "__extension__ (const AcccXmpWord[]){", word);
    buffer_puts(out, words.count ? "}" : "0");
}

/* A number is passed as a copy, since one whose address has escaped cannot stay in a register during a loop. */
static void write_data(CWriter *writer, const XmpArgument *argument, Buffer *out, Buffer *afterwards) {
    const XmpVariable *variable = argument->data->name.variable;
    if (argument->is_kept || variable->dimensions.count || variable->element == XMP_BYTES) {
        buffer_puts(out, c_address_of(&writer->base, argument->data));
        return;
    }
    const char *copy = c_new_name(writer);
    c_write(writer, "__typeof__(%s) %s = %s;", variable->name, copy, variable->name);
    buffer_printf(out, "(void *)&%s", copy);
    buffer_printf(afterwards, " %s = %s;", variable->name, copy);
}

static void call(XmpWriter *writer, const char *result, const char *function, const XmpArgument *arguments) {
    Buffer list = buffer_new(writer->arena), afterwards = buffer_new(writer->arena);
    for (const XmpArgument *argument = arguments; argument->kind != XMP_ARGUMENT_END; argument++) {
        buffer_puts(&list, argument > arguments ? ", " : "");
        if (argument->kind == XMP_ARGUMENT_WORDS)
            write_words(&list, argument->words);
        else if (argument->kind == XMP_ARGUMENT_STRING)
            buffer_put_literal(&list, argument->text, strlen(argument->text));
        else if (argument->kind == XMP_ARGUMENT_DATA)
            write_data(c_writer(writer), argument, &list, &afterwards);
        else
            buffer_puts(&list, argument->text ? argument->text : "0");
    }
    c_write(c_writer(writer), "%s%s%s(%s);%s", result ? result : "", result ? " = " : "", function, list.bytes,
            afterwards.bytes);
}

static void assign(XmpWriter *writer, const char *variable, const char *word) {
    c_write(c_writer(writer), "%s = %s;", variable, word);
}

static void open_if(XmpWriter *writer, const char *condition) {
    c_write(c_writer(writer), "if (%s) {", condition);
}

static void open_while(XmpWriter *writer, const char *condition) {
    c_write(c_writer(writer), "while (%s) {", condition);
}

static void close_block(XmpWriter *writer) {
    c_write(c_writer(writer), "}");
}

static void open_kernels(XmpWriter *writer, const char *clauses) {
    c_write(c_writer(writer), "#pragma acc kernels%s", clauses);
}

/* The construct ends with its statement. */
static void close_kernels(XmpWriter *writer) {
    (void)writer;
}

static void defer(XmpWriter *writer, const char *function) {
    c_write(c_writer(writer), "void (*%s)(void) __attribute__((__cleanup__(__accc_xmp_call))) = %s;",
            c_new_name(c_writer(writer)), function);
}

void c_enclose(CWriter *writer, EditKind kind, XmpSpan span, const char *opening, const char *closing) {
    LIST_PUSH(writer->base.arena, writer->enclosures,
              ((CEnclosure){span, writer->enclosures.count, kind, opening, closing}));
}

static int outermost_first(const void *first, const void *second) {
    const CEnclosure *a = first, *b = second;
    return a->span.begin != b->span.begin ? (a->span.begin < b->span.begin ? -1 : 1) : a->order - b->order;
}

/* Where one ends and the next begins, the closing text must come first. */
void c_splice_enclosures(CWriter *writer) {
    CEnclosure *first = writer->enclosures.items;
    if (!first)
        return;
    qsort(first, (size_t)writer->enclosures.count, sizeof(CEnclosure), outermost_first);
    for (int i = writer->enclosures.count - 1; i >= 0; i--)
        splice_edit(&writer->splice, first[i].kind, first[i].span.end, first[i].span.end, first[i].closing);
    LIST_FOR (around, writer->enclosures)
        splice_edit(&writer->splice, around.kind, around.span.begin, around.span.begin, around.opening);
}

void c_remove_directive(CWriter *writer, const XmpPlace *place) {
    if (place->text.end > place->text.begin)
        c_word_at(writer->outline, place->text.begin)->replacement = "";
}

static void put_before(XmpWriter *base, const XmpPlace *place) {
    CWriter *writer = c_writer(base);
    c_remove_directive(writer, place);
    LIST_PUSH(base->arena, writer->open_places, writer->enclosures.count);
    c_enclose(writer, EDIT_CODE, place->whole, arena_format(base->arena, "{\n%s", c_take_code(writer)), NULL);
}

static void put_after(XmpWriter *base, const XmpPlace *place) {
    (void)place;
    CWriter *writer = c_writer(base);
    close_block(base);
    writer->enclosures.items[writer->open_places.items[--writer->open_places.count]].closing = c_take_code(writer);
}

static void remove_statement(XmpWriter *writer, const XmpPlace *place) {
    (void)writer;
    c_replace(((const CStatement *)place->source)->words, "");
}

const XmpLanguage c_language = {.handle = handle,
                                .text_of = text_of,
                                .as_word = as_word,
                                .element = element,
                                .apply = apply,
                                .count_of = c_count_of,
                                .new_words = new_words,
                                .new_handle = new_handle,
                                .name_integer = name_integer,
                                .call = call,
                                .assign = assign,
                                .keep_result = keep_result,
                                .open_if = open_if,
                                .close_if = close_block,
                                .open_while = open_while,
                                .close_while = close_block,
                                .open_kernels = open_kernels,
                                .close_kernels = close_kernels,
                                .defer = defer,
                                .bind = c_bind,
                                .put_before = put_before,
                                .put_after = put_after,
                                .remove_statement = remove_statement,
                                .set_range = c_set_range,
                                .follow_cycles = c_follow_cycles,
                                .skip_unless = c_skip_unless,
                                .sweep = c_sweep};
