/* Where GCC and Clang put the members of a struct or union. */
#ifndef ACCC_FRONTEND_C_SEMANTICS_LAYOUT_H
#define ACCC_FRONTEND_C_SEMANTICS_LAYOUT_H

#include "frontend/c/dialect.h"

/* A member as it was declared, or a bit-field with no name. */
typedef struct Field {
    const char *name;
    const Type *type;
    bool is_bit_field, is_packed;
    int bit_width;
    int64_t alignment; /* That an attribute asks for, or 0. */
} Field;

typedef struct RecordPlan {
    LIST(Field) fields;
    bool is_packed;
    int64_t alignment; /* That an attribute asks for, or 0. */
    int pack_setting;  /* Of #pragma pack, or 0. */
} RecordPlan;

/* Completes the record. A field of unknown size makes it opaque. */
void layout_record(Arena *arena, const Dialect *dialect, const RecordPlan *plan, Record *record);

#endif
