/* The variables that stand for nodes, templates and the layouts of arrays, and the code that sets them. Those at file
 * scope are set by a constructor. Those of a block are set at their last directive, and released with the block. */
#include "translator/xmp/c/c_writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const CObject *c_object(const CWriter *writer, const XmpObject *object) {
    return map_get(&writer->objects, object);
}

static bool is_global(const XmpObject *object) {
    return !object->place->scope->parent;
}

/* Templates that are distributed differently are not the same, whatever their names. */
static const char *shared_template_name(Arena *arena, const XmpObject *template) {
    Buffer formats = buffer_new(arena);
    LIST_FOR (format, template->formats)
        buffer_printf(&formats, "%d %s,", format.kind, format.first ? format.first : "");
    buffer_puts(&formats, template->base ? template->base->name : "");
    return arena_format(arena, "__accc_xmp_%s_%08" PRIx32, template->name,
                        (uint32_t)hash_bytes(HASH_SEED, formats.bytes, formats.length));
}

static const char *add_variable(CWriter *writer, CObject *array, const char *purpose) {
    const char *name = arena_format(writer->base.arena, "%s_%s%d", array->handle, purpose, array->leading.count);
    LIST_PUSH(writer->base.arena, array->variables, name);
    return name;
}

static bool is_constant(const char *upper) {
    return upper && !upper[strspn(upper, "0123456789")];
}

static void add_dimension(CWriter *writer, CObject *array, int number) {
    const XmpVariable *variable = array->object->variable;
    const XmpAxis *axis = &array->object->axes[number];
    const char *upper = variable->dimensions.items[number].upper;
    CDimension dimension = {.axis = axis};
    dimension.size = is_constant(upper) && variable->storage != XMP_ALLOCATED
                         ? arena_format(writer->base.arena, "%lld", strtoll(upper, NULL, 10) + 1)
                         : add_variable(writer, array, "size");
    dimension.lower = axis->is_whole ? NULL : add_variable(writer, array, "lower");
    dimension.extent = axis->is_whole ? dimension.size : add_variable(writer, array, "extent");
    if (axis->is_cyclic) {
        dimension.shift = add_variable(writer, array, "shift");
        dimension.period = add_variable(writer, array, "period");
        dimension.width = axis->has_unit_blocks ? NULL : add_variable(writer, array, "width");
    }
    LIST_PUSH(writer->base.arena, array->leading, dimension);
}

static void lay_out(CWriter *writer, CObject *array) {
    const XmpObject *object = array->object;
    int kept = 0;
    while (kept < object->rank - 1 && object->axes[kept].is_whole &&
           is_constant(object->variable->dimensions.items[kept].upper))
        kept++;
    for (int number = object->rank - 1; number >= kept; number--)
        add_dimension(writer, array, number);
}

static bool is_external(const XmpObject *array) {
    return ((const CDeclaration *)array->variable->declaration)->symbol->storage == STORAGE_EXTERNAL;
}

/* The name under which all files know a template, or NULL if each has its own. */
static const char *shared_handle_of_template(const XmpUnit *xmp, const XmpObject *template) {
    if (xmp_awaits_template_fix(template))
        return shared_template_name(xmp->arena, template);
    LIST_FOR (object, xmp->objects)
        if (object->base == template && object->variable && xmp_is_split(object->variable) && is_external(object))
            return arena_format(xmp->arena, "__accc_xmp_template_of_%s", object->name);
    return NULL;
}

/* What one file settles at run time must hold in the others: template_fix, xmp_malloc, and the split of gpudata. */
void c_name_objects(CWriter *writer) {
    Arena *arena = writer->base.arena;
    LIST_FOR (object, writer->base.xmp->objects) {
        CObject *own = ARENA_NEW(arena, CObject);
        *own = (CObject){.object = object, .handle = arena_format(arena, "__accc_%s_%d", object->name, object->number)};
        map_put(arena, &writer->objects, object, own);
        bool is_global_template = object->kind == XMP_OBJECT_TEMPLATE && is_global(object);
        const char *shared = is_global_template ? shared_handle_of_template(writer->base.xmp, object) : NULL;
        if (shared) {
            own->is_shared = true;
            own->handle = shared;
        }
        if (object->kind != XMP_OBJECT_ARRAY)
            continue;
        own->declaration = object->variable->declaration;
        own->is_shared =
            is_external(object) && (object->variable->storage == XMP_ALLOCATED || xmp_is_split(object->variable));
        if (own->declaration->symbol->storage == STORAGE_PARAMETER)
            xmp_check_dummy_is_not_split(writer->base.xmp, object);
        if (own->is_shared)
            own->handle = arena_format(arena, "__accc_xmp_array_%s", object->name);
        lay_out(writer, own);
    }
}

bool c_can_move(const CObject *array) {
    return array->object->variable->storage != XMP_DECLARED || is_external(array->object);
}

void c_bind(XmpWriter *writer, const XmpObject *array) {
    const CObject *own = c_object(c_writer(writer), array);
    if (c_can_move(own))
        c_write(c_writer(writer), "accc_xmp_bind(%s, (void *)%s);", own->handle, array->name);
}

static void take_layout_word(CWriter *writer, const char *variable, const char *layout, int index) {
    if (variable)
        c_write(writer, "%s = %s[%d];", variable, layout, index);
}

void c_write_shape(CWriter *writer, const CObject *array, StringList sizes) {
    const XmpObject *object = array->object;
    LIST_FOR (dimension, array->leading)
        if (!is_constant(dimension.size))
            c_write(writer, "%s = %s;", dimension.size, sizes.items[dimension_index]);
    StringList bounds = {0};
    for (int number = 0; number < object->rank; number++) {
        int position = object->rank - 1 - number;
        xmp_push(&writer->base, &bounds, "0");
        xmp_push(&writer->base, &bounds,
                 position < array->leading.count ? xmp_minus(&writer->base, array->leading.items[position].size, "1")
                                                 : object->variable->dimensions.items[number].upper);
    }
    const char *layout = xmp_write_shape(&writer->base, object, bounds);
    LIST_FOR (dimension, array->leading) {
        int first = (object->rank - 1 - dimension_index) * ACCC_XMP_LAYOUT_WORDS;
        take_layout_word(writer, dimension.lower, layout, first + ACCC_XMP_LOWER);
        take_layout_word(writer, dimension.lower ? dimension.extent : NULL, layout, first + ACCC_XMP_EXTENT);
        take_layout_word(writer, dimension.shift, layout, first + ACCC_XMP_SHIFT);
        take_layout_word(writer, dimension.period, layout, first + ACCC_XMP_PERIOD);
        take_layout_word(writer, dimension.width, layout, first + ACCC_XMP_WIDTH);
    }
}

/* Whether its shape waits for xmp_malloc, in this file or another. */
static bool is_shaped_later(const CObject *array) {
    const XmpObject *object = array->object;
    bool cannot_tell = xmp_awaits_template_fix(object->base) || object->axes[object->rank - 1].target < 0;
    return array->declaration->has_xmp_malloc ||
           (array->is_shared && object->variable->storage == XMP_ALLOCATED && cannot_tell);
}

/* A pointer that is given an array from elsewhere goes as far as its template. */
static const char *declared_upper_bound(CWriter *writer, const XmpObject *array, int number) {
    const char *upper = array->variable->dimensions.items[number].upper;
    if (upper)
        return upper;
    if (array->axes[number].target < 0) {
        diag_error(writer->base.diagnostics, array->declaration->name.loc,
                   "the size of '%s' is not known: declare it, or use 'xmp_malloc'", array->name);
        return "0";
    }
    XmpDimension along = {&array->place->directive->on, array->axes[number].target,
                          xmp_axis_offset(&writer->base, array, number)};
    return xmp_upper_bound(&writer->base, along);
}

static void give_storage(CWriter *writer, const CObject *array) {
    const XmpObject *object = array->object;
    if (is_shaped_later(array))
        return;
    xmp_write_location(&writer->base, object->place->directive->loc);
    StringList sizes = {0};
    for (int i = 0; i < array->leading.count; i++)
        xmp_push(&writer->base, &sizes,
                 xmp_plus(&writer->base, declared_upper_bound(writer, object, object->rank - 1 - i), "1"));
    c_write_shape(writer, array, sizes);
    if (object->variable->storage == XMP_DECLARED)
        c_write(writer, "%s = accc_xmp_allocate(%s);", object->name, array->handle);
    else if (array->declaration->symbol->storage == STORAGE_PARAMETER)
        c_write(writer, "accc_xmp_check_argument(%s, (const void *)%s);", array->handle, object->name);
}

static bool is_static(const CObject *own) {
    return is_global(own->object) || (own->declaration && own->declaration->symbol->storage == STORAGE_STATIC);
}

static void declare(CWriter *writer, const CObject *own) {
    const char *storage = own->is_shared ? "__attribute__((__weak__)) " : is_static(own) ? "static " : "";
    c_write(writer, "%sAcccXmpObject *%s%s;", storage, own->handle,
            is_static(own) ? "" : " __attribute__((__cleanup__(__accc_xmp_drop))) = 0");
    LIST_FOR (name, own->variables)
        c_write(writer, "%sAcccXmpWord %s = 0;", storage, name);
}

/* From here on, the bounds of a variable that can differ from its declaration are those that it was given. */
static void create(CWriter *writer, const CObject *own) {
    const XmpObject *object = own->object;
    bool is_array = object->kind == XMP_OBJECT_ARRAY;
    /* Another file may have made the handle, but only this one can allocate. */
    bool defines_shared = is_array && own->is_shared && object->variable->storage == XMP_DECLARED;
    c_write(writer, "if (!%s) {", own->handle);
    xmp_write_creation(&writer->base, object);
    if (is_array && !defines_shared)
        give_storage(writer, own);
    c_write(writer, "}");
    if (defines_shared) {
        c_write(writer, "{");
        give_storage(writer, own);
        c_write(writer, "}");
    }
    LIST_FOR (dimension, own->leading)
        object->variable->dimensions.items[object->rank - 1 - dimension_index].upper =
            xmp_minus(&writer->base, dimension.size, "1");
}

bool c_is_renamed(const CObject *array) {
    return array->leading.count > 1 && array->declaration->symbol->storage == STORAGE_PARAMETER;
}

static void declare_in_place_of_parameter(CWriter *writer, const CObject *array) {
    const char *name = array->object->name, *element = name;
    for (int i = 0; i < array->leading.count; i++)
        element = arena_format(writer->base.arena, "%s[0]", element);
    c_write(writer, "__typeof__(" C_PASSED_PREFIX "%s) *%s%s = (void *)" C_PASSED_PREFIX "%s;", element,
            array->declaration->symbol->type->qualifiers & QUALIFIER_RESTRICT ? "__restrict__ " : "", name, name);
}

void c_create_local_objects(CWriter *writer) {
    LIST_FOR (object, writer->base.xmp->objects) {
        if (is_global(object))
            continue;
        const CObject *own = c_object(writer, object);
        if (c_is_renamed(own))
            declare_in_place_of_parameter(writer, own);
        declare(writer, own);
        create(writer, own);
        size_t offset = object->last_place->text.end;
        splice_edit(&writer->splice, EDIT_CODE, offset, offset, c_take_code(writer));
    }
}

void c_declare_global_objects(CWriter *writer) {
    LIST_FOR (object, writer->base.xmp->objects)
        if (is_global(object))
            declare(writer, c_object(writer, object));
}

/* It has the priority of OpenACC's constructor and stands before it, so `declare` finds the arrays allocated. */
void c_write_constructor(CWriter *writer) {
    c_write(writer, "__attribute__((__constructor__(101))) static void __accc_xmp_start(void) {");
    LIST_FOR (object, writer->base.xmp->objects)
        if (is_global(object))
            create(writer, c_object(writer, object));
    c_write(writer, "}");
}

bool c_check_is_ready(const CWriter *writer, const XmpObject *object, size_t offset, Location loc) {
    if (!object || is_global(object) || object->last_place->text.begin < offset)
        return true;
    diag_error(writer->base.diagnostics, loc, "'%s' is used before its directives are complete", object->name);
    diag_note(writer->base.diagnostics, object->last_place->directive->loc, "this is the last of them");
    return false;
}
