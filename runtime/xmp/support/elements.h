/* Arithmetic on elements whose type is known only at run time. */
#ifndef ACCC_RUNTIME_XMP_SUPPORT_ELEMENTS_H
#define ACCC_RUNTIME_XMP_SUPPORT_ELEMENTS_H

#include "runtime/xmp/support/words.h"

typedef struct ElementType {
    Word kind, size;
} ElementType;

static inline bool is_same_type(ElementType a, ElementType b) {
    return a.kind == b.kind && a.size == b.size;
}

/* Holds every 64-bit integer exactly. */
typedef long double _Complex Number;

typedef struct Arithmetic {
    Number (*load)(const void *element);
    void (*store)(void *element, Number value);
    /* into[i] = into[i] OPERATION other[i]. Returns false if the type has no such operation. */
    bool (*combine)(Word operation, void *into, const void *other, Word count);
    /* into[i] += *factor * other[i] */
    void (*add_multiple)(void *into, const void *factor, const void *other, Word count);
    int (*compare)(const void *a, const void *b); /* NULL for complex numbers. */
} Arithmetic;

/* Stops unless it is a type of numbers or truth values. */
const Arithmetic *arithmetic_of(ElementType type);

/* Whether a value may as well count several times in such a reduction. */
bool is_idempotent(Word operation);
/* For any other: new elements that change no value that they are combined with. */
void *new_identities(ElementType type, Word operation, Word count);

/* Whether elements can be assigned without conversion. */
bool is_same_representation(ElementType a, ElementType b);
void elements_convert(ElementType to_type, void *to, ElementType from_type, const void *from, Word count);

/* to[i] = from[indices[i]], and to[indices[i]] = from[i] */
void elements_pick(char *to, const char *from, const Word *indices, Word count, Word size);
void elements_place(char *to, const Word *indices, const char *from, Word count, Word size);

#endif
