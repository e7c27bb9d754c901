/* Gives aligned arrays their storage, and keeps the runtime, the ghost and the layout words in step with it. */
#include "translator/xmp/fortran/fortran_writer.h"

const char *const fw_cycle_words[] = {"shift", "period", "width"};

static StringList global_bounds(FortranWriter *w, const XmpObject *array) {
    StringList bounds = {0};
    LIST_FOR (dimension, array->variable->dimensions) {
        LIST_PUSH(w->arena, bounds, dimension.lower);
        LIST_PUSH(w->arena, bounds, dimension.upper);
    }
    return bounds;
}

static const char *layout_word(FortranWriter *w, const char *layout, int dimension, int word) {
    return fortran_language.element(&w->base, layout, dimension * ACCC_XMP_LAYOUT_WORDS + word);
}

/* From the ghost. Returns the bounds of this node's part. */
static const char *write_shape(FortranWriter *w, const XmpObject *array) {
    const char *layout = xmp_write_shape(&w->base, array, global_bounds(w, array));
    StringList local = {0};
    for (int i = 0; i < array->rank; i++) {
        for (int word = 0; array->axes[i].is_cyclic && word < COUNT_OF(fw_cycle_words); word++)
            fw_statement(w, "%s = %s", fw_axis_name(w, array, fw_cycle_words[word], i),
                         layout_word(w, layout, i, ACCC_XMP_SHIFT + word));
        const char *lower = layout_word(w, layout, i, ACCC_XMP_LOWER);
        LIST_PUSH(w->arena, local,
                  arena_format(w->arena, "%s:%s + %s - 1", lower, lower, layout_word(w, layout, i, ACCC_XMP_EXTENT)));
    }
    return fw_join(w, local);
}

static void reallocate_ghost(FortranWriter *w, const XmpObject *array, const char *shape) {
    const char *ghost = fxmp_ghost(w->arena, array_of(array));
    fw_statement(w, "if (" FXMP_PREFIX "allocated(%s)) deallocate(%s)", ghost, ghost);
    fw_statement(w, "allocate(%s(%s))", ghost, shape);
}

static const char *has_storage(FortranWriter *w, const XmpObject *array, const char *name) {
    return arena_format(w->arena, FXMP_PREFIX "%s(%s)",
                        array_of(array)->form == FXMP_POINTER ? "associated" : "allocated", name);
}

/* Left undefined, these would draw warnings about every path on which the program does not use the array anyway. */
static void write_empty_shape(FortranWriter *w, const XmpObject *array) {
    StringList shape = {0};
    for (int i = 0; i < array->rank; i++) {
        LIST_PUSH(w->arena, shape, "0");
        for (int word = 0; array->axes[i].is_cyclic && word < COUNT_OF(fw_cycle_words); word++)
            fw_statement(w, "%s = 1", fw_axis_name(w, array, fw_cycle_words[word], i));
    }
    reallocate_ghost(w, array, fw_join(w, shape));
}

void fw_follow_storage(FortranWriter *w, const XmpObject *array, const char *name) {
    const char *handle = fw_handle(&w->base, array), *label = fw_c_string(w, name);
    StringList shape = {0};
    for (int i = 0; i < array->rank; i++)
        LIST_PUSH(w->arena, shape,
                  arena_format(w->arena, "accc_xmp_held_bound(%s, %s, %d_8):accc_xmp_held_bound(%s, %s, %d_8)", label,
                               name, 2 * i, label, name, 2 * i + 1));
    fw_statement(w, "if (%s) then", has_storage(w, array, name));
    reallocate_ghost(w, array, fw_join(w, shape));
    write_shape(w, array);
    fw_statement(w, "call accc_xmp_adopt(%s, %s)", handle, name);
    fw_statement(w, "else");
    write_empty_shape(w, array);
    fw_statement(w, "call accc_xmp_bind(%s)", handle);
    fw_statement(w, "end if");
}

void fw_rewrite_allocation(FortranWriter *w, const FXmpLine *line, const FXmpMention *mention) {
    const XmpObject *array = mention->array->variable.array;
    if (mention->subscripts.count != array->rank) {
        diag_error(w->base.diagnostics, mention->loc, "'%s' is distributed, so 'allocate' must give all its bounds",
                   mention->name);
        return;
    }
    StringList shape = {0};
    LIST_FOR (bounds, mention->subscripts) {
        const char *first = bounds.first.spelling ? fw_render(w, bounds.first.span) : "";
        LIST_PUSH(w->arena, shape,
                  bounds.second.spelling ? arena_format(w->arena, "%s:%s", first, fw_render(w, bounds.second.span))
                                         : first);
    }
    xmp_write_location(&w->base, mention->loc);
    reallocate_ghost(w, array, fw_join(w, shape));
    fw_replace(w, mention->whole, arena_format(w->arena, "%s(%s)", mention->name, write_shape(w, array)));
    fw_append(w, &changes_of(w, line)->prelude);
    fw_statement(w, "if (%s) call accc_xmp_hold(%s, %s)", has_storage(w, array, mention->name),
                 fw_handle(&w->base, array), mention->name);
    fw_append(w, &changes_of(w, line)->postlude);
}

static void follow_dummy(FortranWriter *w, const XmpObject *array) {
    bool is_optional = array_of(array)->is_optional;
    if (is_optional)
        fw_statement(w, "if (" FXMP_PREFIX "present(%s)) then", array->name);
    fw_follow_storage(w, array, array->name);
    if (is_optional)
        fw_statement(w, "end if");
}

void fw_write_array_creation(FortranWriter *w, const XmpObject *object) {
    const FXmpVariable *array = array_of(object);
    const char *handle = fw_handle(&w->base, object), *name = object->name;
    if (array->form < FXMP_ALLOCATABLE && !fw_has_declared_ghost(array)) {
        xmp_write_location(&w->base, object->place->directive->loc);
        reallocate_ghost(w, object, fw_global_shape(w, array));
    }
    xmp_write_creation(&w->base, object);
    fw_keep_offsets(w, object);
    if (array->form >= FXMP_ALLOCATABLE) {
        write_empty_shape(w, object);
        if (array->is_dummy && !array->is_undefined_at_entry)
            follow_dummy(w, object);
        return;
    }
    const char *local_shape = write_shape(w, object);
    if (array->is_static)
        fw_statement(w, "allocate(%s(%s))", name, local_shape);
    fw_statement(w, "call accc_xmp_%s(%s, %s)",
                 array->is_static               ? "hold"
                 : array->form == FXMP_EXPLICIT ? "bind"
                                                : "adopt",
                 handle, name);
}
