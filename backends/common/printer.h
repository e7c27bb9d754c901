/* Prints the kernel form as C. The C-family targets differ only by a Dialect. */
#ifndef ACCC_BACKENDS_COMMON_PRINTER_H
#define ACCC_BACKENDS_COMMON_PRINTER_H

#include "translator/ir/ir.h"
#include "xcodeml/support/buffer.h"

typedef struct Printer Printer;

typedef struct Dialect {
    const char *prelude;                              /* Defines ACCC_ROUTINE and the builtins; see prelude.h. */
    const char *local_qualifier;                      /* Of a variable in a gang's local memory. */
    const char *pointee_qualifiers[SPACE_GLOBAL + 1]; /* All NULL where pointers are generic. */
    const char *barrier;
    const char *math_prefix;
    bool overloads_math;  /* sqrt serves for floats too. */
    bool has_long_double; /* Otherwise it is stored in the host's format and computed as double. */
    const char *simd_pragma, *no_unroll_pragma, *unroll_pragma; /* Or NULL. */
    bool simd_names_reductions;
    void (*print_kernel)(Printer *printer, const IrFunction *kernel);
} Dialect;

struct Printer {
    Arena *arena;
    const Dialect *dialect;
    const char *prefix; /* Of the names at file scope, where several modules share a file. */
    bool has_line_markers;
    Location marked_line;
    bool is_launcher; /* Device pointers are AcccPointers, and reading through one is a transfer. */
    Buffer types, code;
    Map defined_types;
    int depth;
    const IrLabel *break_label, *continue_label;
    Map keyword_jumps; /* Label to how many of its jumps were printed as break or continue. */
};

Printer printer_new(Arena *arena, const Dialect *dialect, const char *prefix, bool has_line_markers);
void print(Printer *printer, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Starts an indented line. */
void print_line(Printer *printer, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* As a literal, or 0 for NULL. */
void print_string(Printer *printer, const char *text);
/* Defines a static array. The printer's prefix goes before `name`. */
void print_bytes(Printer *printer, const char *name, const char *bytes, size_t size);

/* print_types.c. Defines the type first if it needs that. `space` is what a pointer points into. */
const char *type_spelling(Printer *printer, const IrType *type, IrSpace space);
/* The same for a value that is computed rather than stored. */
const char *value_type_spelling(Printer *printer, const IrType *type, IrSpace space);
/* A name of the user's as an identifier that every dialect takes. It needs a suffix to stay clear of keywords. */
const char *plain_identifier(Printer *printer, const char *name);
const char *variable_name(Printer *printer, const IrVar *variable);
const char *function_name(Printer *printer, const IrFunction *function);
const char *variable_declaration(Printer *printer, const IrVar *variable);

/* print_expressions.c */
void print_value(Printer *printer, const IrExpr *value);
/* As an operand of `<`. */
void print_compared(Printer *printer, const IrExpr *value);
/* As it is kept in a variable, and so also passed and returned. */
void print_stored(Printer *printer, const IrExpr *value);

/* print_statements.c. Prints one level deeper, without braces. */
void print_block(Printer *printer, const IrBlock *block);
/* Says which of the user's lines the next line comes from. With no place, it is the same as last time. */
void print_line_marker(Printer *printer, Location loc);

/* print_sites.c. The table that the checks of a checked target's code refer to. */
void print_sites(Printer *printer, const IrModule *module);

/* print_functions.c. The parameters without their parentheses. */
void print_parameters(Printer *printer, const IrFunction *function);
/* NAME_gang: a function that runs one gang, whose number is a last parameter called accc_gang. */
void print_gang_function(Printer *printer, const IrFunction *kernel);
void print_functions(Printer *printer, const IrModule *module);

#endif
