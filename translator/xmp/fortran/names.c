/* The names that generated code makes up, and which of them a program unit needs. */
#include "translator/xmp/fortran/fortran_writer.h"

#include <string.h>

static const char NAME_CHARACTERS[] = "abcdefghijklmnopqrstuvwxyz0123456789_$";

const char *fw_handle(XmpWriter *writer, const XmpObject *object) {
    return fxmp_name(writer->arena, home_of(object), object->name, object->kind == XMP_OBJECT_ARRAY ? "array" : "");
}

const char *fw_axis_name(FortranWriter *w, const XmpObject *array, const char *what, int dimension) {
    return fxmp_name(w->arena, home_of(array), array->name, arena_format(w->arena, "%s%d", what, dimension + 1));
}

const char *fw_start_name(FortranWriter *w, const FXmpUnit *module) {
    return fxmp_name(w->arena, module, module->key, "start");
}

const char *fw_new_temporary(FortranWriter *w, const char *type, const char *shape) {
    const char *name = arena_format(w->arena, FXMP_PREFIX "%zu", w->temporaries.count + 1);
    map_put_name(w->arena, &w->temporaries, name, arena_format(w->arena, "%s :: %s%s", type, name, shape));
    return name;
}

/* The next made-up name outside strings, or NULL. */
static const char *next_name(const char *text, size_t *length) {
    for (; *text; text += *length) {
        const char *closing = *text == '\'' || *text == '"' ? strchr(text + 1, *text) : NULL;
        *length = closing ? (size_t)(closing + 1 - text) : strspn(text, NAME_CHARACTERS);
        if (strncmp(text, FXMP_PREFIX, strlen(FXMP_PREFIX)) == 0)
            return text;
        *length += !*length;
    }
    return NULL;
}

static bool is_listed(StringList names, const char *text, size_t length) {
    LIST_FOR (name, names)
        if (strlen(name) == length && strncmp(name, text, length) == 0)
            return true;
    return false;
}

static bool is_usable_intrinsic(const FortranWriter *w, const char *name, size_t length) {
    return is_listed(w->file->intrinsics, name + strlen(FXMP_PREFIX), length - strlen(FXMP_PREFIX));
}

const char *fw_with_intrinsics(const FortranWriter *w, const char *statement) {
    Buffer text = buffer_new(w->arena);
    size_t length;
    for (const char *name; (name = next_name(statement, &length)); statement = name + length) {
        size_t dropped = is_usable_intrinsic(w, name, length) ? strlen(FXMP_PREFIX) : 0;
        buffer_append(&text, statement, (size_t)(name - statement));
        buffer_append(&text, name + dropped, length - dropped);
    }
    buffer_puts(&text, statement);
    return text.bytes;
}

static void add_module(FortranWriter *w, UnitNeeds *needs, const FXmpUnit *home) {
    LIST_FOR (module, needs->modules)
        if (module == home)
            return;
    LIST_PUSH(w->arena, needs->modules, home);
}

static void search(FortranWriter *w, const char *text, UnitNeeds *needs) {
    size_t length;
    for (const char *name; (name = next_name(text, &length)); text = name + length) {
        if (is_usable_intrinsic(w, name, length) || map_get_text(&needs->seen, name, length))
            continue;
        const FXmpUnit *home = map_get_text(&w->homes, name, length);
        StringList *list = home                                          ? &needs->parts
                           : map_get_text(&w->temporaries, name, length) ? &needs->temporaries
                                                                         : &needs->runtime;
        map_put_text(w->arena, &needs->seen, name, length, list);
        LIST_PUSH(w->arena, *list, arena_copy(w->arena, name, length));
        if (home && home->kind == FXMP_MODULE)
            add_module(w, needs, home);
    }
}

static void add_needs(FortranWriter *w, Statements statements, UnitNeeds *needs) {
    LIST_FOR (statement, statements)
        search(w, statement.text, needs);
}

void fw_share_variables(FortranWriter *w, const FXmpLine *directive) {
    UnitNeeds needs = {0};
    for (int i = directive->index + 1; i <= directive->last_governed->index; i++) {
        const LineChanges *changes = &w->changes[i];
        if (changes->replacements.count && !changes->is_removed)
            search(w, fw_render(w, w->file->lines.items[i]->code), &needs);
        if (i < directive->last_governed->index)
            add_needs(w, changes->after, &needs);
    }
    LIST_FOR (name, needs.temporaries)
        LIST_PUSH(w->arena, needs.parts, name);
    if (needs.parts.count)
        fw_replace(w, directive->code,
                   arena_format(w->arena, "%s %s(%s)", fw_render(w, directive->code), directive->sharing_clause,
                                fw_join(w, needs.parts)));
}

UnitNeeds fw_find_needs(FortranWriter *w, const FXmpUnit *unit) {
    UnitNeeds needs = {0};
    for (int i = unit->first->index; i <= unit->ending->index; i++) {
        const LineChanges *changes = &w->changes[i];
        add_needs(w, changes->before, &needs);
        add_needs(w, changes->prelude, &needs);
        if (changes->replacements.count && !changes->is_removed)
            search(w, fw_render(w, w->file->lines.items[i]->code), &needs);
        add_needs(w, changes->postlude, &needs);
        add_needs(w, changes->after, &needs);
    }
    add_needs(w, *fw_statements_of(w, &w->declarations, unit), &needs);
    add_needs(w, *fw_statements_of(w, &w->setups, unit), &needs);
    LIST_FOR (module, unit->mentioned_modules)
        add_module(w, &needs, module);
    if (unit->kind != FXMP_PROCEDURE)
        LIST_FOR (module, unit->used_modules)
            add_module(w, &needs, module);
    return needs;
}
