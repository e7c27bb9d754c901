/* What each program unit gains. A procedure makes its objects on entry and releases them wherever it returns. A module
 * makes them in a procedure of its own, which the main program and every procedure that needs them call first. */
#include "translator/xmp/fortran/fortran_writer.h"

#include <string.h>

static void write_creation(FortranWriter *w, const XmpObject *object) {
    bool is_saved = map_get(&w->saved, object);
    if (is_saved)
        fw_statement(w, "if (%s == 0) then", fw_handle(&w->base, object));
    if (object->kind == XMP_OBJECT_ARRAY)
        fw_write_array_creation(w, object);
    else
        xmp_write_creation(&w->base, object);
    if (is_saved)
        fw_statement(w, "end if");
}

/* An array that became allocatable would not be freed under a bare save statement or -fno-automatic. */
static void write_releases(FortranWriter *w, const FXmpUnit *unit) {
    for (int i = w->base.xmp->objects.count - 1; i >= 0; i--) {
        const XmpObject *object = w->base.xmp->objects.items[i];
        if (home_of(object) != unit || map_get(&w->saved, object))
            continue;
        fw_statement(w, "call accc_xmp_release(%s)", fw_handle(&w->base, object));
        if (object->kind == XMP_OBJECT_ARRAY && array_of(object)->is_static)
            fw_statement(w, "deallocate(%s)", object->name);
    }
}

void fw_write_lifetimes(FortranWriter *w, const FXmpUnit *unit) {
    LIST_FOR (object, w->base.xmp->objects)
        if (home_of(object) == unit)
            write_creation(w, object);
    fw_append(w, fw_statements_of(w, &w->setups, unit));
    for (int i = unit->first->index; unit->kind == FXMP_PROCEDURE && i <= unit->ending->index; i++) {
        if (!w->file->lines.items[i]->returns && i < unit->ending->index)
            continue;
        write_releases(w, unit);
        fw_append(w, &w->changes[i].prelude);
    }
}

static bool sees_by_host(const FXmpUnit *unit, const FXmpUnit *module) {
    return unit->module && strcmp(unit->module, module->key) == 0;
}

static bool calls_start(const FXmpUnit *unit, const FXmpUnit *module) {
    return unit != module && unit->can_call && unit->kind != FXMP_OTHER_UNIT;
}

static void write_uses(FortranWriter *w, const FXmpUnit *unit, const UnitNeeds *needs) {
    if (needs->runtime.count)
        fw_statement(w, "use accc_xmp_abi_1, only: %s", fw_join(w, needs->runtime));
    if (unit->undeclared.count)
        fw_statement(w, "use xmp_lib, only: %s", fw_join(w, unit->undeclared));
    LIST_FOR (module, needs->modules) {
        StringList names = {0};
        if (calls_start(unit, module))
            LIST_PUSH(w->arena, names, fw_start_name(w, module));
        LIST_FOR (name, needs->parts)
            if (map_get_name(&w->homes, name) == module)
                LIST_PUSH(w->arena, names, name);
        if (names.count && !sees_by_host(unit, module))
            fw_statement(w, "use %s, only: %s", module->key, fw_join(w, names));
    }
    fw_prepend(w, unit->header ? &changes_of(w, unit->header)->after : &changes_of(w, unit->first)->before);
}

static void write_kept(FortranWriter *w, Map *lists, const FXmpUnit *unit) {
    LIST_FOR (statement, *fw_statements_of(w, lists, unit))
        LIST_PUSH(w->arena, w->code, statement);
}

static void declare_temporaries(FortranWriter *w, const UnitNeeds *needs) {
    LIST_FOR (name, needs->temporaries)
        fw_statement(w, "%s", (const char *)map_get_name(&w->temporaries, name));
}

static void write_setup(FortranWriter *w, const FXmpUnit *unit, const UnitNeeds *needs) {
    LIST_FOR (module, needs->modules)
        if (calls_start(unit, module))
            fw_statement(w, "call %s()", fw_start_name(w, module));
    write_kept(w, &w->setups, unit);
}

static void write_module_start(FortranWriter *w, const FXmpUnit *module, const UnitNeeds *needs) {
    if (!module->has_contains)
        fw_statement(w, "contains");
    fw_statement(w, "subroutine %s()", fw_start_name(w, module));
    declare_temporaries(w, needs);
    fw_statement(w, "logical :: accc_xmp_has_started = .false.");
    fw_statement(w, "if (accc_xmp_has_started) return");
    fw_statement(w, "accc_xmp_has_started = .true.");
    write_setup(w, module, needs);
    fw_statement(w, "end subroutine");
    LineChanges *ending = changes_of(w, module->ending);
    fw_append(w, module->has_contains ? &ending->after : &ending->before);
}

static void finish_module(FortranWriter *w, const FXmpUnit *module, const UnitNeeds *needs) {
    write_kept(w, &w->declarations, module);
    LIST_FOR (name, module->object_names)
        fw_statement(w, "integer, parameter :: %s = 0", name);
    fw_statement(w, "character(*), parameter, public :: %s = %s", fxmp_description_name(w->arena, module->key),
                 fortran_string(w->arena, module->description));
    fw_statement(w, "public :: %s", fw_start_name(w, module));
    fw_append(w, &changes_of(w, module->ending)->before);
    write_module_start(w, module, needs);
}

void fw_finish_unit(FortranWriter *w, const FXmpUnit *unit) {
    UnitNeeds needs = fw_find_needs(w, unit);
    if (unit->description) {
        finish_module(w, unit, &needs);
    } else {
        write_kept(w, &w->declarations, unit);
        declare_temporaries(w, &needs);
        write_setup(w, unit, &needs);
        fw_prepend(w, &changes_of(w, unit->first_executable)->before);
    }
    write_uses(w, unit, &needs);
}
