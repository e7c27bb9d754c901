/* iso_c_binding and iso_fortran_env, with gfortran's values on LP64 Linux. They are written out in the form of a .mod
 * file, so that their entities are the very ones that other modules repeat. */
#include "frontend/fortran/modules/module_file.h"

#include "xcodeml/support/buffer.h"

#include <float.h>
#include <string.h>

enum { LONG_DOUBLE_KIND = LDBL_MANT_DIG == 64 ? 10 : 16 };

typedef struct Constant {
    const char *name;
    int value;
} Constant;

static const Constant c_kinds[] = {
    {"c_signed_char", 1},
    {"c_short", 2},
    {"c_int", 4},
    {"c_long", 8},
    {"c_long_long", 8},
    {"c_size_t", 8},
    {"c_int8_t", 1},
    {"c_int16_t", 2},
    {"c_int32_t", 4},
    {"c_int64_t", 8},
    {"c_int128_t", 16},
    {"c_int_least8_t", 1},
    {"c_int_least16_t", 2},
    {"c_int_least32_t", 4},
    {"c_int_least64_t", 8},
    {"c_int_least128_t", 16},
    {"c_int_fast8_t", 1},
    {"c_int_fast16_t", 8},
    {"c_int_fast32_t", 8},
    {"c_int_fast64_t", 8},
    {"c_int_fast128_t", 16},
    {"c_intmax_t", 8},
    {"c_intptr_t", 8},
    {"c_ptrdiff_t", 8},
    {"c_float", 4},
    {"c_double", 8},
    {"c_long_double", LONG_DOUBLE_KIND},
    {"c_float128", 16},
    {"c_float_complex", 4},
    {"c_double_complex", 8},
    {"c_long_double_complex", LONG_DOUBLE_KIND},
    {"c_float128_complex", 16},
    {"c_bool", 1},
    {"c_char", 1},
};

static const Constant c_characters[] = {
    {"c_null_char", '\0'}, {"c_alert", '\a'},           {"c_backspace", '\b'},      {"c_form_feed", '\f'},
    {"c_new_line", '\n'},  {"c_carriage_return", '\r'}, {"c_horizontal_tab", '\t'}, {"c_vertical_tab", '\v'},
};

static const char *const c_procedures[] = {"c_associated", "c_f_pointer", "c_f_procpointer",
                                           "c_funloc",     "c_loc",       "c_sizeof"};

static const Constant environment_constants[] = {
    {"int8", 1},
    {"int16", 2},
    {"int32", 4},
    {"int64", 8},
    {"real32", 4},
    {"real64", 8},
    {"real128", 16},
    {"input_unit", 5},
    {"output_unit", 6},
    {"error_unit", 0},
    {"iostat_end", -1},
    {"iostat_eor", -2},
    {"character_storage_size", 8},
    {"numeric_storage_size", 32},
    {"file_storage_size", 8},
    {"atomic_int_kind", 4},
    {"atomic_logical_kind", 4},
};

typedef struct Text {
    const char *module;
    int integer_kind, count;
    Buffer symbols, names;
} Text;

/* `rest` is the body from its components on. */
static void add_symbol(Text *text, const char *name, const char *attributes, const char *rest) {
    text->count++;
    buffer_printf(&text->symbols, "%d '%s' '%s' '' 1 ((%s) %s) ", text->count, name, text->module, attributes, rest);
    buffer_printf(&text->names, "'%s' 0 %d ", name, text->count);
}

static void add_constant(Text *text, const char *name, const char *form, const char *type, const char *value) {
    const char *rest = arena_format(text->symbols.arena, "() (%s) 0 0 () (%s (%s) 0 %s)", type, form, type, value);
    add_symbol(text, name, "PARAMETER", rest);
}

static void add_integers(Text *text, const Constant *constants, int count) {
    Arena *arena = text->symbols.arena;
    const char *type = arena_format(arena, "INTEGER %d", text->integer_kind);
    for (int i = 0; i < count; i++)
        add_constant(text, constants[i].name, "CONSTANT", type, arena_format(arena, "%d", constants[i].value));
}

static void add_pointer_type(Text *text, const char *name, const char *null_name) {
    add_symbol(text, name, "DERIVED IS_BIND_C", "((0 'c_address' (INTEGER 8))) PRIVATE");
    const char *type = arena_format(text->symbols.arena, "DERIVED %d", text->count);
    add_constant(text, null_name, "STRUCTURE", type, "(((CONSTANT (INTEGER 8) 0 0)))");
}

static void add_c_binding(Text *text) {
    text->module = "__iso_c_binding";
    add_integers(text, c_kinds, COUNT_OF(c_kinds));
    for (int i = 0; i < COUNT_OF(c_characters); i++) {
        const char *value = arena_format(text->symbols.arena, "1 '\\U%08x'", c_characters[i].value);
        add_constant(text, c_characters[i].name, "CONSTANT", "CHARACTER 1 0 0 0 0 ((CONSTANT (INTEGER 8) 0 1))", value);
    }
    for (int i = 0; i < COUNT_OF(c_procedures); i++)
        add_symbol(text, c_procedures[i], "PROCEDURE INTRINSIC", "");
    add_pointer_type(text, "C_ptr", "c_null_ptr");
    add_pointer_type(text, "C_funptr", "c_null_funptr");
}

static void add_environment(Text *text) {
    text->module = "iso_fortran_env";
    add_integers(text, environment_constants, COUNT_OF(environment_constants));
}

char *intrinsic_module_text(Arena *arena, const FortranOptions *options, const char *name) {
    Text text = {.integer_kind = options->integer_kind, .symbols = buffer_new(arena), .names = buffer_new(arena)};
    if (strcmp(name, "iso_c_binding") == 0)
        add_c_binding(&text);
    else if (strcmp(name, "iso_fortran_env") == 0)
        add_environment(&text);
    else
        return NULL;
    return arena_format(arena, "() () () () () () (%s) (%s)", text.symbols.bytes, text.names.bytes);
}
