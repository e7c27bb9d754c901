#include "runtime/core/data/declare.h"

#include "runtime/core/data/clauses.h"
#include "runtime/core/units.h"

#include <stdlib.h>

typedef struct DeclaredData {
    struct DeclaredData *next;
    const AcccUnit *unit;
    Group group;
} DeclaredData;

void accc_declare(AcccUnit *unit, const AcccDirective *directive) {
    enter_directive(directive);
    units_add_declaration(unit, directive);
}

static void map_declaration(Context *context, const Declaration *declaration) {
    Place place = current_place();
    enter_directive(&declaration->directive);
    DeclaredData *data = allocate_zeroed(1, sizeof *data);
    *data = (DeclaredData){.next = context->declared, .unit = declaration->unit};
    context->declared = data;
    group_add_items(&data->group, declaration->directive.items, declaration->directive.item_count);
    Operation operation = operation_begin_locked(context, ACCC_ASYNC_SYNC);
    group_begin_region(&operation, &data->group);
    operation_end_locked(&operation);
    set_current_place(place);
}

void map_new_declarations(Context *context) {
    if (context->driver->shares_memory)
        return;
    for (const Declaration *declaration; (declaration = units_declaration_after(context->last_declaration));) {
        context->last_declaration = declaration->serial;
        map_declaration(context, declaration);
    }
}

static void remove_data(DeclaredData **link) {
    DeclaredData *data = *link;
    *link = data->next;
    group_free(&data->group);
    free(data);
}

void unmap_declarations(Context *context, const AcccUnit *unit) {
    for (DeclaredData **link = &context->declared; *link;) {
        if ((*link)->unit != unit) {
            link = &(*link)->next;
            continue;
        }
        Operation operation = operation_begin_locked(context, ACCC_ASYNC_SYNC);
        group_end_region(&operation, &(*link)->group);
        operation_end_locked(&operation);
        remove_data(link);
    }
}

void forget_all_declarations(Context *context) {
    while (context->declared)
        remove_data(&context->declared);
    context->last_declaration = 0;
}
