/* Types and names. Arrays get typedefs, so that every type is spelt before the name that it declares. */
#include "backends/common/printer.h"

#include <ctype.h>
#include <string.h>

static const char *const basic_spellings[] = {
    [IR_VOID] = "void",      [IR_BOOL] = "unsigned char", [IR_U8] = "unsigned char", [IR_U16] = "unsigned short",
    [IR_U32] = "unsigned",   [IR_U64] = "unsigned long",  [IR_I8] = "signed char",   [IR_I16] = "short",
    [IR_I32] = "int",        [IR_I64] = "long",           [IR_F32] = "float",        [IR_F64] = "double",
    [IR_F80] = "long double"};

const char *plain_identifier(Printer *printer, const char *name) {
    /* Compilers keep names that start with an underscore for themselves. */
    char *plain = arena_format(printer->arena, "%s%s", isalpha((unsigned char)*name) ? "" : "u", name);
    for (char *at = plain; *at; at++)
        if ((unsigned char)*at > 127 || (!isalnum((unsigned char)*at) && *at != '_'))
            *at = 'x';
    return plain;
}

const char *variable_name(Printer *printer, const IrVar *variable) {
    return arena_format(printer->arena, "%s_%d", plain_identifier(printer, variable->name), variable->id);
}

const char *function_name(Printer *printer, const IrFunction *function) {
    if (function->kernel)
        return function->name;
    return arena_format(printer->arena, "%s_%d", plain_identifier(printer, function->name), function->id);
}

static bool is_packed(const IrType *record) {
    LIST_FOR (field, record->fields)
        if (field->offset % field->type->alignment || field->type->alignment > record->alignment)
            return true;
    return false;
}

static void define_record(Printer *printer, const IrType *record, const char *spelling) {
    const char *name = strchr(spelling, ' ') + 1;
    Buffer fields = buffer_new(printer->arena);
    int64_t alignment = 1;
    LIST_FOR (field, record->fields) {
        buffer_printf(&fields, "    %s %s;\n", type_spelling(printer, field->type, SPACE_GLOBAL),
                      plain_identifier(printer, field->name));
        alignment = field->type->alignment > alignment ? field->type->alignment : alignment;
    }
    Buffer *types = &printer->types;
    bool packs = is_packed(record);
    buffer_printf(types, "%s%s ", packs ? "#pragma pack(push, 1)\n" : "", record->is_union ? "union" : "struct");
    if (record->alignment > (packs ? 1 : alignment))
        buffer_printf(types, "ACCC_ALIGNED(%lld) ", (long long)record->alignment);
    buffer_printf(types, "%s {\n%s};\n%s", name, fields.bytes, packs ? "#pragma pack(pop)\n" : "");
    /* A device compiler that lays it out otherwise must fail, not compute with the wrong bytes. */
    buffer_printf(types, "typedef char %s_has_host_size[sizeof(%s) == %lld ? 1 : -1];\n", name, spelling,
                  (long long)record->size);
}

static const char *defined_spelling(Printer *printer, const IrType *type) {
    char *spelling = map_get_name(&printer->defined_types, type->name);
    if (spelling)
        return spelling;
    const char *keyword = type->kind == IR_ARRAY ? "" : type->is_union ? "union " : "struct ";
    spelling = arena_format(printer->arena, "%s%s%s", keyword, printer->prefix, plain_identifier(printer, type->name));
    map_put_name(printer->arena, &printer->defined_types, type->name, spelling);
    if (type->kind == IR_RECORD) {
        define_record(printer, type, spelling);
    } else {
        const char *element = type_spelling(printer, type->base, SPACE_GLOBAL);
        buffer_printf(&printer->types, "typedef %s %s[%lld];\n", element, spelling, (long long)type->length);
    }
    return spelling;
}

const char *type_spelling(Printer *printer, const IrType *type, IrSpace space) {
    if (type->kind == IR_F80 && !printer->dialect->has_long_double)
        return "accc_f80";
    if (type->kind < IR_POINTER)
        return basic_spellings[type->kind];
    if (type->kind != IR_POINTER)
        return defined_spelling(printer, type);
    const char *qualifier = printer->dialect->pointee_qualifiers[space];
    return arena_format(printer->arena, "%s %s*", type_spelling(printer, type->base, SPACE_GLOBAL),
                        qualifier ? qualifier : "");
}

const char *value_type_spelling(Printer *printer, const IrType *type, IrSpace space) {
    return type->kind == IR_F80 && !printer->dialect->has_long_double ? "double" : type_spelling(printer, type, space);
}

const char *variable_declaration(Printer *printer, const IrVar *variable) {
    return arena_format(printer->arena, "%s%s%s%s",
                        variable->space == SPACE_LOCAL ? printer->dialect->local_qualifier : "",
                        type_spelling(printer, variable->type, variable->pointee_space),
                        variable->type->kind == IR_POINTER ? "" : " ", variable_name(printer, variable));
}
