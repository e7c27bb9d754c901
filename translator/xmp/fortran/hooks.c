/* Fortran's spelling of the expressions and statements that the translation asks for. */
#include "translator/xmp/fortran/fortran_writer.h"

#include <string.h>

#define WORD_TYPE "integer(8)"

static const char *text_of(XmpWriter *writer, const XmpText *text) {
    return fw_render(fortran_writer(writer), text->span);
}

static const char *as_word(XmpWriter *writer, const char *integer) {
    if (!integer[strspn(integer, "0123456789")])
        return arena_format(writer->arena, "%s_8", integer);
    const char *declaration = map_get_name(&fortran_writer(writer)->temporaries, integer);
    if (declaration && strncmp(declaration, WORD_TYPE, strlen(WORD_TYPE)) == 0)
        return integer;
    return arena_format(writer->arena, FXMP_PREFIX "int(%s, 8)", integer);
}

static const char *element(XmpWriter *writer, const char *temporary, int index) {
    return arena_format(writer->arena, "%s(%d)", temporary, index + 1);
}

static const char *apply(XmpWriter *writer, XmpOperator operation, const char *left, const char *right) {
    if (operation == XMP_AND || operation == XMP_OR)
        return arena_format(writer->arena, "(%s %s %s)", left, operation == XMP_AND ? ".and." : ".or.", right);
    const char *function = operation == XMP_MAX ? "max" : operation == XMP_MIN ? "min" : "mod";
    return arena_format(writer->arena, FXMP_PREFIX "%s(%s, %s)", function, left, right);
}

static const char *designator(FortranWriter *w, const XmpReference *data) {
    StringList subscripts = {0};
    LIST_FOR (subscript, data->subscripts) {
        const char *first = subscript.first ? subscript.first : "", *last = subscript.second ? subscript.second : "";
        LIST_PUSH(w->arena, subscripts,
                  subscript.kind == XMP_SUBSCRIPT_RANGE ? arena_format(w->arena, "%s:%s", first, last) : first);
    }
    return subscripts.count ? arena_format(w->arena, "%s(%s)", data->name.text, fw_join(w, subscripts))
                            : data->name.text;
}

static int rank_of(const XmpReference *data) {
    int rank = data->subscripts.count ? 0 : data->name.variable->dimensions.count;
    LIST_FOR (subscript, data->subscripts)
        rank += subscript.kind == XMP_SUBSCRIPT_RANGE;
    return rank;
}

static const char *count_of(XmpWriter *writer, const XmpReference *data) {
    const XmpVariable *variable = data->name.variable;
    if (!data->subscripts.count && ((const FXmpVariable *)variable->declaration)->form == FXMP_ASSUMED_SIZE)
        diag_error(writer->diagnostics, data->name.loc, "the size of '%s' is not known, so give a section of it",
                   data->name.text);
    if (!rank_of(data))
        return "1";
    return arena_format(writer->arena, FXMP_PREFIX "size(%s, kind=8_4)", designator(fortran_writer(writer), data));
}

static const char *new_words(XmpWriter *writer, int count) {
    return fw_new_temporary(fortran_writer(writer), WORD_TYPE, count ? arena_format(writer->arena, "(%d)", count) : "");
}

static const char *new_handle(XmpWriter *writer) {
    return new_words(writer, 0);
}

static const char *name_integer(XmpWriter *writer) {
    return fw_new_temporary(fortran_writer(writer), "integer(4)", "");
}

static void keep_result(XmpWriter *writer, const char *integer, const char *function) {
    fw_statement(fortran_writer(writer), "%s = %s()", integer, function);
}

/* The host compiler passes a copy of strided data, which does no harm unless the address is used again. */
static const char *data_argument(FortranWriter *w, const XmpArgument *argument) {
    const XmpReference *data = argument->data;
    const FXmpVariable *variable = data->name.variable->declaration;
    const char *text = designator(w, data);
    if (argument->is_kept && rank_of(data) && (variable->may_be_strided || data->subscripts.count))
        fw_statement(w, "call accc_xmp_require_contiguous(%s, %s)", fw_c_string(w, data->name.text), text);
    return text;
}

static const char *argument_text(FortranWriter *w, const XmpArgument *argument) {
    switch (argument->kind) {
    case XMP_ARGUMENT_WORD:
        return as_word(&w->base, argument->text);
    case XMP_ARGUMENT_WORDS:
        return argument->words.count ? fw_words(w, argument->words) : FXMP_PREFIX "null()";
    case XMP_ARGUMENT_OBJECT:
        return argument->text ? argument->text : "0_8";
    case XMP_ARGUMENT_STRING:
        return fw_c_string(w, argument->text);
    case XMP_ARGUMENT_DATA:
        return data_argument(w, argument);
    default:
        return argument->text;
    }
}

static void call(XmpWriter *writer, const char *result, const char *function, const XmpArgument *arguments) {
    FortranWriter *w = fortran_writer(writer);
    if (w->recipe) {
        fw_record_call(w, result, function, arguments);
        return;
    }
    StringList texts = {0};
    for (const XmpArgument *argument = arguments; argument->kind != XMP_ARGUMENT_END; argument++)
        LIST_PUSH(w->arena, texts, argument_text(w, argument));
    if (result)
        fw_statement(w, "%s = %s(%s)", result, function, fw_join(w, texts));
    else
        fw_statement(w, "call %s(%s)", function, fw_join(w, texts));
}

static void assign(XmpWriter *writer, const char *variable, const char *word) {
    fw_statement(fortran_writer(writer), "%s = %s", variable, word);
}

static void open_if(XmpWriter *writer, const char *condition) {
    FortranWriter *w = fortran_writer(writer);
    fw_statement(w, "if (%s) then", condition);
    LIST_PUSH(w->arena, w->open_ifs, NULL);
}

static void defer(XmpWriter *writer, const char *function) {
    StringList *open_ifs = &fortran_writer(writer)->open_ifs;
    open_ifs->items[open_ifs->count - 1] = function;
}

static void close_if(XmpWriter *writer) {
    FortranWriter *w = fortran_writer(writer);
    const char *deferred = w->open_ifs.items[--w->open_ifs.count];
    if (deferred)
        fw_statement(w, "call %s()", deferred);
    fw_statement(w, "end if");
}

static void open_while(XmpWriter *writer, const char *condition) {
    fw_statement(fortran_writer(writer), "do while (%s)", condition);
}

static void close_while(XmpWriter *writer) {
    fw_statement(fortran_writer(writer), "end do");
}

static void open_kernels(XmpWriter *writer, const char *clauses) {
    FortranWriter *w = fortran_writer(writer);
    LIST_PUSH(w->arena, w->code, ((NewStatement){arena_format(w->arena, "kernels%s", clauses), "!$acc"}));
}

static void close_kernels(XmpWriter *writer) {
    FortranWriter *w = fortran_writer(writer);
    LIST_PUSH(w->arena, w->code, ((NewStatement){"end kernels", "!$acc"}));
}

/* Each statement that can move an array is followed by code that tells the runtime, so it always knows. */
static void bind(XmpWriter *writer, const XmpObject *array) {
    (void)writer, (void)array;
}

const XmpLanguage fortran_language = {
    .handle = fw_handle,
    .text_of = text_of,
    .as_word = as_word,
    .element = element,
    .apply = apply,
    .count_of = count_of,
    .new_words = new_words,
    .new_handle = new_handle,
    .name_integer = name_integer,
    .call = call,
    .assign = assign,
    .keep_result = keep_result,
    .open_if = open_if,
    .close_if = close_if,
    .open_while = open_while,
    .close_while = close_while,
    .open_kernels = open_kernels,
    .close_kernels = close_kernels,
    .defer = defer,
    .bind = bind,
    .put_before = fw_put_before,
    .put_after = fw_put_after,
    .remove_statement = fw_remove_statement,
    .set_range = fw_set_range,
    .skip_unless = fw_skip_unless,
    .sweep = fw_sweep,
};
