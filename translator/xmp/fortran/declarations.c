/* The declarations of objects. An aligned array with bounds becomes allocatable, a dummy gets the bounds of the node's
 * part, and each gets a ghost, which takes no memory and answers for its global bounds:
 *
 *     real :: a(0:n)          =>          real :: a(:)
 *                                         allocatable :: a
 *                                         character(0) :: a_whole(0:n)
 */
#include "translator/xmp/fortran/fortran_writer.h"

#include <string.h>

const char *fw_colons(FortranWriter *w, int rank) {
    StringList colons = {0};
    while (colons.count < rank)
        LIST_PUSH(w->arena, colons, ":");
    return fw_join(w, colons);
}

XmpBounds fw_declared_bounds(FortranWriter *w, const FXmpVariable *array, int dimension) {
    const XmpAccessSubscript *given = &array->shape.items[dimension];
    const XmpText *upper = given->is_range ? &given->second : &given->first;
    bool has_upper = upper->spelling && strcmp(upper->spelling, "*") != 0;
    return (XmpBounds){given->is_range && given->first.spelling ? fw_render(w, given->first.span) : "1",
                       has_upper ? fw_render(w, upper->span) : NULL};
}

const char *fw_global_shape(FortranWriter *w, const FXmpVariable *array) {
    const char *name = array->variable.name;
    StringList shape = {0};
    for (int i = 0; i < array->shape.count; i++) {
        XmpBounds bounds = fw_declared_bounds(w, array, i);
        if (!bounds.upper)
            bounds.upper = arena_format(w->arena, "(%s) + accc_xmp_held_extent(%s, %s, %d_8) - 1", bounds.lower,
                                        fw_c_string(w, name), name, i);
        LIST_PUSH(w->arena, shape, arena_format(w->arena, "%s:%s", bounds.lower, bounds.upper));
    }
    return fw_join(w, shape);
}

/* Other files count on a module's, whatever its default. */
static const char *access_of(const XmpObject *object) {
    return home_of(object)->kind == FXMP_MODULE ? ", public" : "";
}

static void declare_word(FortranWriter *w, const XmpObject *object, const char *name) {
    map_put_name(w->arena, &w->homes, name, home_of(object));
    bool is_lasting = home_of(object)->kind == FXMP_MODULE || map_get(&w->saved, object);
    fw_statement(w, "integer(8)%s :: %s%s", access_of(object), name, is_lasting ? " = 0" : "");
}

static bool has_kept_offset(const XmpAxis *axis) {
    return axis->target >= 0 && (!axis->offset || axis->offset[strspn(axis->offset, "0123456789+- ")]);
}

void fw_keep_offsets(FortranWriter *w, const XmpObject *array) {
    for (int i = 0; i < array->rank; i++)
        if (has_kept_offset(&array->axes[i]))
            fw_statement(w, "%s = %s", fw_axis_name(w, array, "offset", i), xmp_axis_offset(&w->base, array, i));
}

void fw_use_kept_offsets(FortranWriter *w, XmpObject *object) {
    for (int i = 0; object->kind == XMP_OBJECT_ARRAY && i < object->rank; i++)
        if (has_kept_offset(&object->axes[i]))
            object->axes[i].offset = fw_axis_name(w, object, "offset", i);
}

static void declare_axes(FortranWriter *w, const XmpObject *array) {
    for (int i = 0; i < array->rank; i++) {
        const XmpAxis *axis = &array->axes[i];
        if (has_kept_offset(axis))
            declare_word(w, array, fw_axis_name(w, array, "offset", i));
        for (int word = 0; axis->is_cyclic && word < COUNT_OF(fw_cycle_words); word++)
            declare_word(w, array, fw_axis_name(w, array, fw_cycle_words[word], i));
    }
}

bool fw_has_declared_ghost(const FXmpVariable *array) {
    return array->form == FXMP_EXPLICIT || (array->form < FXMP_ALLOCATABLE && array->first_need);
}

static void declare_ghost(FortranWriter *w, const XmpObject *object) {
    const FXmpVariable *array = array_of(object);
    const char *ghost = fxmp_ghost(w->arena, array);
    bool needs_save = map_get(&w->saved, object) && !home_of(object)->saves_all;
    if (fw_has_declared_ghost(array))
        fw_statement(w, "character(0)%s :: %s(%s)", access_of(object), ghost, fw_global_shape(w, array));
    else
        fw_statement(w, "character(0), allocatable%s%s :: %s(%s)", needs_save ? ", save" : "", access_of(object), ghost,
                     fw_colons(w, object->rank));
}

static bool is_moved(const FXmpVariable *array) {
    return array->is_dummy && array->form < FXMP_ALLOCATABLE;
}

/* Its bounds come from the directives, which may name what is declared after it. */
static void move_declarator(FortranWriter *w, const XmpObject *object) {
    const FXmpVariable *array = array_of(object);
    const FXmpLine *line = array->declaration;
    fw_statement(w, "%s%s(%s)%s", fw_render(w, (XmpSpan){line->action.begin, line->declarators.items[0].begin}),
                 object->name, fw_local_shape_of_dummy(w, object),
                 fw_render(w, (XmpSpan){array->shaped_name.end, array->declarator.end}));
}

static bool is_moved_declarator(const FortranWriter *w, XmpSpan declarator) {
    LIST_FOR (object, w->base.xmp->objects)
        if (object->kind == XMP_OBJECT_ARRAY && is_moved(array_of(object)) &&
            array_of(object)->declarator.begin == declarator.begin)
            return true;
    return false;
}

void fw_finish_declaration(FortranWriter *w, const FXmpLine *line) {
    if (line->needs_colons.end)
        fw_replace(w, line->needs_colons, arena_format(w->arena, "%s ::", fw_render(w, line->needs_colons)));
    StringList kept = {0};
    LIST_FOR (declarator, line->declarators)
        if (!is_moved_declarator(w, declarator))
            LIST_PUSH(w->arena, kept, fw_render(w, declarator));
    if (kept.count == line->declarators.count)
        return;
    changes_of(w, line)->is_removed = !kept.count;
    fw_replace(w, (XmpSpan){line->declarators.items[0].begin, line->code.end}, fw_join(w, kept));
}

static void check_dynamic_array(const FortranWriter *w, const XmpObject *object) {
    const FXmpVariable *array = array_of(object);
    Location loc = object->declaration->name.loc;
    for (const XmpAxis *axis = object->axes; axis < object->axes + object->rank; axis++)
        if (axis->target >= 0 && !axis->offset)
            diag_error(w->base.diagnostics, loc, "the bounds of '%s' are not known here, so align it by index names",
                       object->name);
    if (array->first_need && array->is_dummy)
        diag_error(w->base.diagnostics, array->first_need->loc,
                   "'%s' is distributed and allocatable or a pointer, so a declaration cannot ask for its bounds",
                   object->name);
}

static void check_template_is_fixed(const FortranWriter *w, const XmpObject *object) {
    if (xmp_awaits_template_fix(object->base) && home_of(object->base) == home_of(object))
        diag_error(w->base.diagnostics, object->declaration->name.loc,
                   "'%s' waits for 'template_fix', so '%s' must be allocatable or a pointer", object->base->name,
                   object->name);
}

static void declare_array(FortranWriter *w, const XmpObject *object) {
    const FXmpVariable *array = array_of(object);
    (array->form >= FXMP_ALLOCATABLE ? check_dynamic_array : check_template_is_fixed)(w, object);
    if (array->is_dummy)
        xmp_check_dummy_is_not_split(w->base.xmp, object);
    if (is_moved(array))
        move_declarator(w, object);
    declare_ghost(w, object);
    if (array->is_static) {
        fw_replace(w, array->shaped_name, arena_format(w->arena, "%s(%s)", object->name, fw_colons(w, object->rank)));
        fw_statement(w, "allocatable :: %s", object->name);
    }
    fw_append(w, array->first_need ? &changes_of(w, array->first_need)->before
                                   : fw_statements_of(w, &w->declarations, array->home));
}

void fw_declare_object(FortranWriter *w, const XmpObject *object) {
    FXmpUnit *home = home_of(object);
    declare_word(w, object, fw_handle(&w->base, object));
    if (object->kind == XMP_OBJECT_ARRAY)
        declare_axes(w, object);
    fw_append(w, fw_statements_of(w, &w->declarations, home));
    if (object->kind != XMP_OBJECT_ARRAY)
        return;
    map_put_name(w->arena, &w->homes, fxmp_ghost(w->arena, array_of(object)), home);
    if (!home->is_imported)
        declare_array(w, object);
}
