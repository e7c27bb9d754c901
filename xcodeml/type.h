/* The types of the tree, with the host's sizes and layouts (LP64). Typedef names and enum tags are resolved away. */
#ifndef ACCC_XCODEML_TYPE_H
#define ACCC_XCODEML_TYPE_H

#include "xcodeml/support/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Node Node;
typedef struct Type Type;

typedef enum TypeKind {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INTEGER,
    TYPE_FLOAT,
    TYPE_COMPLEX, /* `base` is the type of one part. */
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_RECORD,
    TYPE_FUNCTION,
    TYPE_OPAQUE, /* Vectors, va_list and whatever was not understood. `name` says which. */
} TypeKind;

/* id, XcodeML name, C name, kind, size, unsigned. Plain char has two rows, since options and hosts differ on it. */
#define BASIC_TYPES(X)                                                                       \
    X(VOID, "void", "void", TYPE_VOID, 1, false)                                             \
    X(BOOL, "bool", "_Bool", TYPE_BOOL, 1, true)                                             \
    X(CHAR, "char", "char", TYPE_INTEGER, 1, false)                                          \
    X(CHAR_WITHOUT_SIGN, "char_without_sign", "char", TYPE_INTEGER, 1, true)                 \
    X(SIGNED_CHAR, "signed_char", "signed char", TYPE_INTEGER, 1, false)                     \
    X(UNSIGNED_CHAR, "unsigned_char", "unsigned char", TYPE_INTEGER, 1, true)                \
    X(SHORT, "short", "short", TYPE_INTEGER, 2, false)                                       \
    X(UNSIGNED_SHORT, "unsigned_short", "unsigned short", TYPE_INTEGER, 2, true)             \
    X(INT, "int", "int", TYPE_INTEGER, 4, false)                                             \
    X(UNSIGNED, "unsigned", "unsigned", TYPE_INTEGER, 4, true)                               \
    X(LONG, "long", "long", TYPE_INTEGER, 8, false)                                          \
    X(UNSIGNED_LONG, "unsigned_long", "unsigned long", TYPE_INTEGER, 8, true)                \
    X(LONG_LONG, "long_long", "long long", TYPE_INTEGER, 8, false)                           \
    X(UNSIGNED_LONG_LONG, "unsigned_long_long", "unsigned long long", TYPE_INTEGER, 8, true) \
    X(INT128, "int128", "__int128", TYPE_INTEGER, 16, false)                                 \
    X(UNSIGNED_INT128, "unsigned_int128", "unsigned __int128", TYPE_INTEGER, 16, true)       \
    X(FLOAT16, "float16", "_Float16", TYPE_FLOAT, 2, false)                                  \
    X(FLOAT, "float", "float", TYPE_FLOAT, 4, false)                                         \
    X(DOUBLE, "double", "double", TYPE_FLOAT, 8, false)                                      \
    X(LONG_DOUBLE, "long_double", "long double", TYPE_FLOAT, 16, false)                      \
    X(FLOAT128, "float128", "_Float128", TYPE_FLOAT, 16, false)

#define AS_ENUM(id, xml_name, c_name, kind, size, is_unsigned) BASIC_##id,
typedef enum BasicType { BASIC_TYPES(AS_ENUM) BASIC_TYPE_COUNT } BasicType;
#undef AS_ENUM

enum { QUALIFIER_CONST = 1, QUALIFIER_VOLATILE = 2, QUALIFIER_RESTRICT = 4, QUALIFIER_ATOMIC = 8 };

typedef struct Member {
    const char *name; /* NULL for an anonymous struct or union. Unnamed bit-fields are not members. */
    const Type *type;
    int64_t offset;            /* In bytes. For a bit-field, the byte that holds its lowest bit. */
    int bit_offset, bit_width; /* 0 to 7 within that byte; the width is 0 unless it is a bit-field. */
    const char *lower_bounds;  /* In Fortran, as those of a symbol. */
} Member;

/* One per struct or union, shared by the qualified copies of its type. */
typedef struct Record {
    const char *tag; /* Or NULL. */
    bool is_union, is_complete;
    bool is_opaque;            /* A member was not understood, so the layout is unknown. */
    bool is_descriptor;        /* gfortran's, of an allocatable or pointer array. */
    bool has_bound_procedures; /* Or is polymorphic or has a finaliser: it cannot be passed as type(*). */
    LIST(Member *) members;
    int64_t size, alignment;
} Record;

typedef LIST(const Type *) TypeList;

enum { LENGTH_UNKNOWN = -1 };

struct Type {
    TypeKind kind;
    BasicType basic;     /* Of void, bool, integer and float types. */
    unsigned qualifiers; /* Those of an array are on its element. */
    const Type *base;    /* Pointee, element, result or part. */
    int64_t length;      /* Of an array; LENGTH_UNKNOWN for [] and for a variable length. */
    /* A variable length. The address of this node identifies the extent: the qualified copies of a type share it. */
    Node *length_expression;
    Record *record;
    TypeList parameters; /* After arrays and functions became pointers. */
    bool has_prototype, is_variadic;
    const char *name;       /* Of an opaque type. */
    int64_t opaque_size;    /* 0 when unknown. */
    int64_t user_alignment; /* From an attribute on a typedef, or that of an opaque type; else 0. */
};

const Type *type_basic(BasicType basic);
const Type *type_complex(Arena *arena, const Type *part);
const Type *type_pointer(Arena *arena, const Type *pointee);
const Type *type_array(Arena *arena, const Type *element, int64_t length);
const Type *type_variable_array(Arena *arena, const Type *element, Node *length);
const Type *type_qualified(Arena *arena, const Type *type, unsigned added_qualifiers);
const Type *type_unqualified(Arena *arena, const Type *type);

bool type_is_integer(const Type *type); /* Bool too. */
bool type_is_unsigned(const Type *type);
bool type_is_arithmetic(const Type *type); /* Complex too. */
bool type_is_scalar(const Type *type);     /* Arithmetic or pointer. */
bool type_is_const(const Type *type);      /* Looks through arrays. */
/* An array whose size is known only at run time, through its own length or its element's. */
bool type_is_variable_size(const Type *type);

/* Returns -1 for a size that is incomplete, opaque or variable. */
int64_t type_size(const Type *type);
int64_t type_alignment(const Type *type);

/* The integer promotions, and the usual arithmetic conversions. Results are unqualified. */
const Type *type_promoted(Arena *arena, const Type *type);
const Type *type_common(Arena *arena, const Type *a, const Type *b);
/* The type of a value: arrays and functions become pointers, and qualifiers go. */
const Type *type_decayed(Arena *arena, const Type *type);
bool type_compatible(const Type *a, const Type *b);

/* For messages: "double *", "struct cell". */
const char *type_describe(Arena *arena, const Type *type);

#endif
