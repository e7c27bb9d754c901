/* Prints what the front end learns from module files.
 *     describe-module FOLDER MODULE:NAME...
 * A name that means an entity which was already printed is shown as an alias. */
#include "frontend/fortran/modules/modules.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_type(const FType *type) {
    static const char *const bases[] = {"none", "integer", "real", "complex", "logical", "character", "type", "class"};
    printf(" %s(", bases[type->base]);
    if (type->base >= F_DERIVED)
        printf("%s)", type->derived ? type->derived->name : "*");
    else
        printf("%" PRId64 ")", type->base == F_CHARACTER ? type->length : type->kind);
}

static void print_value(const FValue *value, const FType *type) {
    if (!value) {
        printf("null");
    } else if (value->elements.count) {
        LIST_FOR (element, value->elements) {
            putchar(element_index ? ',' : '[');
            print_value(element, value->extents.count ? type : type->derived->members.items[element_index]->type);
        }
        putchar(']');
    } else if (type->base == F_CHARACTER) {
        for (int i = 0; i < type->length; i++)
            printf(value->characters[i] >= ' ' && value->characters[i] <= '~' ? "%c" : "<%hhx>", value->characters[i]);
    } else if (type->base == F_REAL || type->base == F_COMPLEX) {
        printf(type->base == F_REAL ? "%.17Lg" : "%.17Lg%+.17Lgi", value->real, value->imaginary);
    } else {
        printf("%" PRId64, value->integer);
    }
}

static void print_bound(const FExpr *bound, const char *after) {
    if (bound && !bound->value)
        printf("variable");
    else if (bound)
        print_value(bound->value, bound->type);
    fputs(after, stdout);
}

static void print_facts(const FEntity *entity) {
#define AS_NAME(id, spelling) spelling,
    static const char *const attributes[] = {F_ATTRIBUTES(AS_NAME)};
    static const char *const shapes[] = {"", " explicit(", " assumed-size(", " assumed(", " deferred(", " any-rank"};
    if (entity->type)
        print_type(entity->type);
    fputs(shapes[entity->shape], stdout);
    LIST_FOR (bounds, entity->bounds) {
        print_bound(bounds.lower, ":");
        print_bound(bounds.upper, bounds_index + 1 < entity->bounds.count ? "," : ")");
    }
    for (int i = 0; i < F_ATTRIBUTE_COUNT; i++)
        if (entity->attributes & F_BIT(i))
            printf(" %s", attributes[i]);
    if (entity->binding_name)
        printf(" name=%s", entity->binding_name);
    if (entity->common_block)
        printf(" /%s/", entity->common_block);
    if (entity->is_equivalenced)
        printf(" equivalenced");
    if (entity->parent)
        printf(" extends(%s)", entity->parent->name);
    if (entity->bound_procedure)
        printf(" => %s pass(%s)", entity->bound_procedure->name, entity->passed_dummy ? entity->passed_dummy : "first");
    if (entity->initializer) {
        printf(" = ");
        print_value(entity->initializer->value, entity->initializer->type);
    }
}

static void print_entity(const FEntity *entity, int depth) {
    static const char *const kinds[] = {[FE_VARIABLE] = "variable",
                                        [FE_PROCEDURE] = "procedure",
                                        [FE_GENERIC] = "generic",
                                        [FE_TYPE] = "type",
                                        [FE_UNKNOWN] = "unknown"};
    printf("%*s%s %s%s%s", 2 * depth, "", kinds[entity->kind], entity->module ? entity->module : "",
           entity->module ? "::" : "", entity->name);
    print_facts(entity);
    putchar('\n');
    if (depth && entity->kind != FE_GENERIC)
        return;
    LIST_FOR (member, entity->members)
        print_entity(member, depth + 1);
    LIST_FOR (binding, entity->bindings)
        print_entity(binding, depth + 1);
}

int main(int argc, char **argv) {
    Arena arena = {0};
    FortranOptions options = {.integer_kind = 4};
    LIST_PUSH(&arena, options.include_dirs, argv[1]);
    FModules *modules = fortran_modules_new(&arena, &options);
    Map printed = {0};
    for (int i = 2; i < argc; i++) {
        size_t colon = strcspn(argv[i], ":");
        FModule *module = module_open(modules, arena_copy(&arena, argv[i], colon));
        const FEntity *entity = module_lookup(module, argv[i] + colon + 1);
        const char *first_name = entity ? map_get(&printed, entity) : NULL;
        if (!entity) {
            printf("%s: %s\n", argv[i], module_fault(module) ? module_fault(module) : "absent");
        } else if (first_name) {
            printf("%s is %s\n", argv[i], first_name);
        } else {
            map_put(&arena, &printed, entity, argv[i]);
            print_entity(entity, 0);
        }
    }
    arena_free(&arena);
    return 0;
}
