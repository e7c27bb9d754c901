/* The types of lowered code: fixed widths, and records with the host's layout. A pointer that is stored in an array, in
 * a record or behind another pointer is a void pointer, so no type refers to itself. */
#ifndef ACCC_TRANSLATOR_IR_TYPE_H
#define ACCC_TRANSLATOR_IR_TYPE_H

#include "xcodeml/support/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* id, name, size. A bool is a byte that holds 0 or 1. F80 is the host's long double. */
#define IR_BASIC_TYPES(X) \
    X(VOID, "void", 1)    \
    X(BOOL, "bool", 1)    \
    X(U8, "u8", 1)        \
    X(U16, "u16", 2)      \
    X(U32, "u32", 4)      \
    X(U64, "u64", 8)      \
    X(I8, "i8", 1)        \
    X(I16, "i16", 2)      \
    X(I32, "i32", 4)      \
    X(I64, "i64", 8)      \
    X(F32, "f32", 4)      \
    X(F64, "f64", 8)      \
    X(F80, "f80", 16)

#define AS_ENUM(id, name, size) IR_##id,
typedef enum IrTypeKind { IR_BASIC_TYPES(AS_ENUM) IR_POINTER, IR_ARRAY, IR_RECORD } IrTypeKind;
#undef AS_ENUM

typedef struct IrType IrType;

typedef struct IrField {
    const char *name;
    const IrType *type;
    int64_t offset;
    bool is_filler; /* Bytes that no other field covers: padding, bit-fields, members that cannot be lowered. */
} IrField;

struct IrType {
    IrTypeKind kind;
    const char *name; /* An identifier. Two types are the same if their names are. */
    int64_t size, alignment;
    const IrType *base; /* Pointee or element. */
    int64_t length;
    LIST(IrField *) fields; /* In order, with no gap between them unless it is a union. */
    bool is_union;
    bool is_complex; /* A record of a real and an imaginary part. */
};

const IrType *ir_type(IrTypeKind basic);
const IrType *ir_integer_type(int64_t size, bool is_unsigned);
const IrType *ir_pointer_type(Arena *arena, const IrType *pointee);
const IrType *ir_array_type(Arena *arena, const IrType *element, int64_t length);
const IrType *ir_complex_type(Arena *arena, const IrType *part);

bool ir_same_type(const IrType *a, const IrType *b);
bool ir_is_integer(const IrType *type); /* Bool too. */
bool ir_is_unsigned(const IrType *type);
bool ir_is_float(const IrType *type);
bool ir_holds_array(const IrType *type); /* Or is one. Padding does not count. */
bool ir_is_scalar(const IrType *type);   /* Neither an array nor a record. */

#endif
