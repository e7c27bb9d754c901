/* The bounds of a node's part of a dummy array, for its declaration. The objects that this makes are gone when it
 * returns, so Fortran may take it for pure. */
#include "runtime/include/accc_xmp_fortran_abi.h"
#include "runtime/xmp/fortran/entries.h"
#include "runtime/xmp/mapping/object.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct Recipe {
    const char *strings;
    const Word *next;
    Object **made;
    size_t made_count;
} Recipe;

static Word take_word(Recipe *recipe) {
    return *recipe->next++;
}

static const Word *take_list(Recipe *recipe) {
    Word length = take_word(recipe);
    recipe->next += length;
    return length ? recipe->next - length : NULL;
}

static const char *take_string(Recipe *recipe) {
    const char *string = recipe->strings;
    for (Word skipped = take_word(recipe); skipped > 0; skipped--)
        string += strlen(string) + 1;
    return string;
}

static Object *take_object(Recipe *recipe) {
    Word word = take_word(recipe);
    return word < 0 && recipe->made ? recipe->made[-1 - word] : (Object *)(intptr_t)word;
}

/* A module makes its objects when a statement first needs them, and a declaration comes before all statements. */
static Object *take_existing_object(Recipe *recipe) {
    Object *object = take_object(recipe);
    if (!object)
        stop("this needs a module's nodes or template before anything has; use that module in the main program");
    return object;
}

static void keep(Recipe *recipe, Object *object) {
    recipe->made = with_room(recipe->made, recipe->made_count, sizeof(Object *));
    recipe->made[recipe->made_count++] = object;
}

static void make_nodes(Recipe *recipe) {
    const char *name = take_string(recipe);
    Word rank = take_word(recipe);
    const Word *extents = take_list(recipe);
    Word origin = take_word(recipe);
    Object *parent = origin == ACCC_XMP_OF_SECTION ? take_existing_object(recipe) : take_object(recipe);
    keep(recipe, accc_xmp_nodes(name, rank, extents, origin, parent, take_list(recipe)));
}

static void make_array(Recipe *recipe) {
    const char *name = take_string(recipe);
    Object *template = take_existing_object(recipe);
    Word rank = take_word(recipe);
    const Word *axes = take_list(recipe);
    Word type = take_word(recipe);
    keep(recipe, accc_xmp_align(name, template, rank, axes, type, take_word(recipe)));
}

static void describe(Recipe *recipe, Word step) {
    Object *object = take_existing_object(recipe);
    if (step == ACCC_XMP_STEP_BOUNDS) {
        accc_xmp_template_bounds(object, take_list(recipe));
    } else if (step == ACCC_XMP_STEP_SHADOW) {
        accc_xmp_shadow(object, take_list(recipe));
    } else if (step == ACCC_XMP_STEP_DISTRIBUTE) {
        Object *nodes = take_existing_object(recipe);
        accc_xmp_distribute(object, nodes, take_list(recipe));
    } else {
        Word dimension = take_word(recipe), count = *recipe->next;
        accc_xmp_gblock(object, dimension, take_list(recipe), sizeof(Word), count);
    }
}

static void follow(Recipe *recipe, Word step) {
    if (step == ACCC_XMP_STEP_NODES) {
        make_nodes(recipe);
    } else if (step == ACCC_XMP_STEP_ALIGN) {
        make_array(recipe);
    } else if (step == ACCC_XMP_STEP_AT) {
        const char *file = take_string(recipe);
        accc_xmp_at(file, take_word(recipe));
    } else if (step == ACCC_XMP_STEP_TEMPLATE) {
        const char *name = take_string(recipe);
        keep(recipe, accc_xmp_template(name, take_word(recipe)));
    } else {
        describe(recipe, step);
    }
}

/* Without an upper bound only the lower ones are asked for, and those are the same however far the array goes. */
static void take_shape(Recipe *recipe, Object *array, Word *layout) {
    Word bounds[2 * MAX_RANK];
    object_require_fixed(array->parent);
    for (int d = 0; d < array->rank; d++) {
        bool has_upper = take_word(recipe);
        int axis = array->template_axes[d];
        bounds[2 * d] = take_word(recipe);
        bounds[2 * d + 1] = take_word(recipe);
        if (!has_upper)
            bounds[2 * d + 1] =
                axis == NO_AXIS ? bounds[2 * d] : array->parent->dimensions[axis].bounds.upper - array->offsets[d];
    }
    accc_xmp_shape(array, bounds, layout);
}

Word accc_xmp_local_bound(const char *strings, const Word *words, Word which) {
    Recipe recipe = {.strings = strings, .next = words};
    for (Word step; (step = take_word(&recipe)) != ACCC_XMP_STEP_SHAPE;)
        follow(&recipe, step);
    if (!recipe.made_count)
        stop("the recipe of a dummy array makes no array");
    Word layout[MAX_RANK * ACCC_XMP_LAYOUT_WORDS];
    take_shape(&recipe, recipe.made[recipe.made_count - 1], layout);
    while (recipe.made_count)
        accc_xmp_release(recipe.made[--recipe.made_count]);
    free(recipe.made);
    const Word *axis = layout + which / 2 * ACCC_XMP_LAYOUT_WORDS;
    return axis[ACCC_XMP_LOWER] + (which % 2 ? axis[ACCC_XMP_EXTENT] - 1 : 0);
}
