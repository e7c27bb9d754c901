/* A dummy array stays an ordinary array, which the host compiler and OpenACC optimise as any other. So the bounds of
 * the node's part are needed before any statement runs. The calls that will make its objects are therefore also written
 * as one list of words, a recipe, from which a pure function of the runtime works out a bound. */
#include "translator/xmp/fortran/fortran_writer.h"

#include <accc_xmp_fortran_abi.h>
#include <string.h>

typedef struct Recipe {
    StringList words, strings;
    StringList made; /* The handles that its steps have given. */
} Recipe;

static const char *const step_functions[] = {
    [ACCC_XMP_STEP_AT] = "accc_xmp_at",
    [ACCC_XMP_STEP_NODES] = "accc_xmp_nodes",
    [ACCC_XMP_STEP_TEMPLATE] = "accc_xmp_template",
    [ACCC_XMP_STEP_BOUNDS] = "accc_xmp_template_bounds",
    [ACCC_XMP_STEP_DISTRIBUTE] = "accc_xmp_distribute",
    [ACCC_XMP_STEP_GBLOCK] = "accc_xmp_gblock",
    [ACCC_XMP_STEP_ALIGN] = "accc_xmp_align",
    [ACCC_XMP_STEP_SHADOW] = "accc_xmp_shadow",
};

static void push_number(FortranWriter *w, int number) {
    LIST_PUSH(w->arena, w->recipe->words, arena_format(w->arena, "%d", number));
}

static void push_list(FortranWriter *w, StringList words) {
    push_number(w, words.count);
    LIST_FOR (word, words)
        LIST_PUSH(w->arena, w->recipe->words, word);
}

static void push_object(FortranWriter *w, const char *handle) {
    LIST_FOR (made, w->recipe->made) {
        if (handle && strcmp(made, handle) == 0) {
            push_number(w, -1 - made_index);
            return;
        }
    }
    xmp_push(&w->base, &w->recipe->words, handle);
}

/* A declaration cannot read a local variable, but that has its initial value on the first entry at least. */
static void push_sizes(FortranWriter *w, const XmpVariable *sizes) {
    const FXmpVariable *source = sizes->declaration;
    if (source->initial_values.count) {
        push_list(w, source->initial_values);
        return;
    }
    LIST_PUSH(w->arena, w->recipe->words, arena_format(w->arena, FXMP_PREFIX "size(%s, kind=8_4)", sizes->name));
    LIST_PUSH(w->arena, w->recipe->words, sizes->name);
}

/* Each file's name would make the recipe much longer. */
static void push_string(FortranWriter *w, const char *value) {
    StringList *strings = &w->recipe->strings;
    int index = 0;
    while (index < strings->count && strcmp(strings->items[index], value) != 0)
        index++;
    if (index == strings->count)
        LIST_PUSH(w->arena, *strings, value);
    push_number(w, index);
}

void fw_record_call(FortranWriter *w, const char *result, const char *function, const XmpArgument *arguments) {
    int step = 0;
    while (step < COUNT_OF(step_functions) && strcmp(step_functions[step], function) != 0)
        step++;
    /* The other calls do not bear on a node's part. */
    if (step == COUNT_OF(step_functions))
        return;
    push_number(w, step);
    for (const XmpArgument *argument = arguments; argument->kind != XMP_ARGUMENT_END; argument++) {
        if (argument->kind == XMP_ARGUMENT_WORDS) {
            push_list(w, argument->words);
        } else if (argument->kind == XMP_ARGUMENT_OBJECT) {
            push_object(w, argument->text);
        } else if (argument->kind == XMP_ARGUMENT_STRING) {
            push_string(w, argument->text);
        } else if (argument->kind == XMP_ARGUMENT_DATA) {
            push_sizes(w, argument->data->name.variable);
            break;
        } else {
            LIST_PUSH(w->arena, w->recipe->words, argument->text);
        }
    }
    if (result)
        LIST_PUSH(w->arena, w->recipe->made, result);
}

static void record_base(FortranWriter *w, const XmpObject *object, const FXmpUnit *unit) {
    if (!object || home_of(object) != unit)
        return;
    record_base(w, object->base, unit);
    xmp_write_creation(&w->base, object);
}

/* The declaration can name neither the array nor its ghost. */
static void record_array(FortranWriter *w, const XmpObject *array) {
    XmpVariable declared = {.name = array->name, .element = XMP_BYTES, .element_size = "1"};
    for (int i = 0; i < array->rank; i++)
        LIST_PUSH(w->arena, declared.dimensions, fw_declared_bounds(w, array_of(array), i));
    XmpObject copy = *array;
    copy.variable = &declared;
    xmp_write_creation(&w->base, &copy);
    push_number(w, ACCC_XMP_STEP_SHAPE);
    LIST_FOR (bounds, declared.dimensions) {
        push_number(w, bounds.upper != NULL);
        LIST_PUSH(w->arena, w->recipe->words, bounds.lower);
        xmp_push(&w->base, &w->recipe->words, bounds.upper);
    }
}

static const char *record(FortranWriter *w, const XmpObject *array) {
    Recipe recipe = {0};
    w->recipe = &recipe;
    record_base(w, array->base, home_of(array));
    record_array(w, array);
    w->recipe = NULL;
    Buffer arguments = buffer_new(w->arena);
    LIST_FOR (string, recipe.strings)
        buffer_printf(&arguments, "%s%s", string_index ? "//" : "", fw_c_string(w, string));
    buffer_printf(&arguments, ", %s", fw_words(w, recipe.words));
    return arguments.bytes;
}

const char *fw_local_shape_of_dummy(FortranWriter *w, const XmpObject *array) {
    const char *recipe = record(w, array);
    const char *open_end = array_of(array)->form == FXMP_ASSUMED_SIZE ? "*" : "";
    StringList shape = {0};
    for (int i = 0; i < array->rank; i++) {
        XmpBounds bounds = fw_declared_bounds(w, array_of(array), i);
        if (!array->axes[i].is_whole) {
            bounds.lower = arena_format(w->arena, "accc_xmp_local_bound(%s, %d_8)", recipe, 2 * i);
            bounds.upper =
                bounds.upper ? arena_format(w->arena, "accc_xmp_local_bound(%s, %d_8)", recipe, 2 * i + 1) : NULL;
        }
        LIST_PUSH(w->arena, shape,
                  arena_format(w->arena, "%s:%s", bounds.lower, bounds.upper ? bounds.upper : open_end));
    }
    return fw_join(w, shape);
}
