#include "runtime/xmp/support/elements.h"

#include "runtime/xmp/support/memory.h"
#include "runtime/xmp/support/messages.h"

#include <stdint.h>
#include <string.h>

#define EACH(operation, value)           \
    case operation:                      \
        for (Word i = 0; i < count; i++) \
            a[i] = value;                \
        return true;

#define FIELD_CASES                           \
    EACH(ACCC_XMP_SUM, a[i] + b[i])           \
    EACH(ACCC_XMP_PRODUCT, (a[i] * b[i]))     \
    EACH(ACCC_XMP_AND, a[i] && b[i])          \
    EACH(ACCC_XMP_OR, a[i] || b[i])           \
    EACH(ACCC_XMP_EQUIVALENT, !a[i] == !b[i]) \
    EACH(ACCC_XMP_NOT_EQUIVALENT, !a[i] != !b[i])
#define ORDER_CASES                               \
    FIELD_CASES                                   \
    EACH(ACCC_XMP_MAX, b[i] > a[i] ? b[i] : a[i]) \
    EACH(ACCC_XMP_MIN, b[i] < a[i] ? b[i] : a[i])
#define BIT_CASES                         \
    ORDER_CASES                           \
    EACH(ACCC_XMP_BIT_AND, (a[i] & b[i])) \
    EACH(ACCC_XMP_BIT_OR, a[i] | b[i])    \
    EACH(ACCC_XMP_BIT_XOR, a[i] ^ b[i])

#ifdef __SIZEOF_FLOAT128__
__extension__ typedef __float128 Quad;
#else
typedef long double Quad;
#endif
__extension__ typedef __int128 Int128;
__extension__ typedef unsigned __int128 Uint128;

/* name, C type, kind, its operations */
#define ORDERED_TYPES(X)                        \
    X(int8, int8_t, SIGNED, BIT_CASES)          \
    X(int16, int16_t, SIGNED, BIT_CASES)        \
    X(int32, int32_t, SIGNED, BIT_CASES)        \
    X(int64, int64_t, SIGNED, BIT_CASES)        \
    X(int128, Int128, SIGNED, BIT_CASES)        \
    X(uint8, uint8_t, UNSIGNED, BIT_CASES)      \
    X(uint16, uint16_t, UNSIGNED, BIT_CASES)    \
    X(uint32, uint32_t, UNSIGNED, BIT_CASES)    \
    X(uint64, uint64_t, UNSIGNED, BIT_CASES)    \
    X(uint128, Uint128, UNSIGNED, BIT_CASES)    \
    X(single, float, REAL, ORDER_CASES)         \
    X(double, double, REAL, ORDER_CASES)        \
    X(extended, long double, REAL, ORDER_CASES) \
    X(quad, Quad, QUAD, ORDER_CASES)
#define COMPLEX_TYPES(X)                                     \
    X(single_complex, float _Complex, COMPLEX, FIELD_CASES)  \
    X(double_complex, double _Complex, COMPLEX, FIELD_CASES) \
    X(extended_complex, long double _Complex, COMPLEX, FIELD_CASES)

#define AS_FUNCTIONS(name, Type, kind, CASES)                                                                          \
    static Number load_##name(const void *element) {                                                                   \
        return (Number) * (const Type *)element;                                                                       \
    }                                                                                                                  \
    static void store_##name(void *element, Number value) {                                                            \
        *(Type *)element = (Type)value;                                                                                \
    }                                                                                                                  \
    static bool combine_##name(Word operation, void *into, const void *other, Word count) {                            \
        Type *a = into;                                                                                                \
        const Type *b = other;                                                                                         \
        switch (operation) { CASES }                                                                                   \
        return false;                                                                                                  \
    }                                                                                                                  \
    static void add_multiple_##name(void *restrict into, const void *factor, const void *restrict other, Word count) { \
        Type scale = *(const Type *)factor;                                                                            \
        for (Word i = 0; i < count; i++)                                                                               \
            ((Type *)into)[i] += scale * ((const Type *)other)[i];                                                     \
    }
#define AS_COMPARISON(name, Type, kind, CASES)                                                \
    static int compare_##name(const void *a, const void *b) {                                 \
        return (*(const Type *)a > *(const Type *)b) - (*(const Type *)a < *(const Type *)b); \
    }
ORDERED_TYPES(AS_FUNCTIONS)
ORDERED_TYPES(AS_COMPARISON)
COMPLEX_TYPES(AS_FUNCTIONS)

#define ROW(name, Type, kind, compare) \
    {{ACCC_XMP_##kind, sizeof(Type)}, {load_##name, store_##name, combine_##name, add_multiple_##name, compare}},
#define AS_ORDERED_ROW(name, Type, kind, CASES) ROW(name, Type, kind, compare_##name)
#define AS_COMPLEX_ROW(name, Type, kind, CASES) ROW(name, Type, kind, NULL)
static const struct {
    ElementType type;
    Arithmetic arithmetic;
} types[] = {ORDERED_TYPES(AS_ORDERED_ROW) COMPLEX_TYPES(AS_COMPLEX_ROW)};

const Arithmetic *arithmetic_of(ElementType type) {
    if (type.kind == ACCC_XMP_LOGICAL)
        type.kind = ACCC_XMP_UNSIGNED;
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (is_same_type(types[i].type, type))
            return &types[i].arithmetic;
    stop("this needs numbers, but the elements are of another type, of %lld bytes", type.size);
}

static bool is_integer(ElementType type) {
    return type.kind == ACCC_XMP_SIGNED || type.kind == ACCC_XMP_UNSIGNED;
}

bool is_idempotent(Word operation) {
    return operation != ACCC_XMP_SUM && operation != ACCC_XMP_PRODUCT && operation != ACCC_XMP_BIT_XOR &&
           operation != ACCC_XMP_EQUIVALENT && operation != ACCC_XMP_NOT_EQUIVALENT;
}

void *new_identities(ElementType type, Word operation, Word count) {
    char *identities = new_zeroed(count, type.size);
    for (Word i = 0; i < count && (operation == ACCC_XMP_PRODUCT || operation == ACCC_XMP_EQUIVALENT); i++)
        arithmetic_of(type)->store(identities + i * type.size, 1);
    return identities;
}

bool is_same_representation(ElementType a, ElementType b) {
    bool is_untyped = a.kind == ACCC_XMP_BYTES || b.kind == ACCC_XMP_BYTES;
    return a.size == b.size && (a.kind == b.kind || is_untyped || (is_integer(a) && is_integer(b)));
}

void elements_convert(ElementType to_type, void *to, ElementType from_type, const void *from, Word count) {
    const Arithmetic *source = arithmetic_of(from_type);
    const Arithmetic *target = arithmetic_of(to_type);
    for (Word i = 0; i < count; i++) {
        Number value = source->load((const char *)from + i * from_type.size);
        target->store((char *)to + i * to_type.size, to_type.kind == ACCC_XMP_LOGICAL ? value != 0 : value);
    }
}

void elements_pick(char *to, const char *from, const Word *indices, Word count, Word size) {
    for (Word i = 0; i < count; i++)
        memcpy(to + i * size, from + indices[i] * size, size);
}

void elements_place(char *to, const Word *indices, const char *from, Word count, Word size) {
    for (Word i = 0; i < count; i++)
        memcpy(to + indices[i] * size, from + i * size, size);
}
