#include "runtime/xmp/mapping/identities.h"

#include "runtime/xmp/mapping/object.h"

#include <stdint.h>

/* Programs free storage without a word, so only the latest allocations of an array are remembered. */
enum { KEPT_PER_ARRAY = 8 };

static Identified *known; /* Oldest first. */
static size_t known_count;

static uint64_t hash_text(uint64_t hash, const char *text) {
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    return hash;
}

Word identity_of_declaration(const char *name) {
    Place place = directive_place();
    return (Word)hash_text(hash_text(place.line, place.file), name);
}

static void drop_at(size_t index) {
    for (known_count--; index < known_count; index++)
        known[index] = known[index + 1];
}

static const Identified *known_at(const char *address) {
    for (size_t i = known_count; i-- > 0;)
        if (known[i].address == address)
            return &known[i];
    return NULL;
}

static void give(Object *array, Word identity) {
    int newer = 1;
    for (size_t i = known_count; i-- > 0;)
        if (known[i].address == array->address || (known[i].array == array && newer++ >= KEPT_PER_ARRAY))
            drop_at(i);
    known = with_room(known, known_count, sizeof *known);
    known[known_count++] = (Identified){identity, array->address, array};
}

void identity_give_new(Object *array) {
    /* The count has bits of its own, or else the second storage of `a` could pass for the first of `b`. */
    give(array, array->declaration ^ (Word)((uint64_t)++array->allocations << 32));
}

void identity_give_if_missing(Object *array) {
    if (!known_at(array->address))
        give(array, array->declaration);
}

void identity_drop(const Object *array) {
    const Identified *found = known_at(array->address);
    if (found && found->array == array)
        drop_at(found - known);
}

void identities_drop_all(const Object *array) {
    for (size_t i = known_count; i-- > 0;)
        if (known[i].array == array)
            drop_at(i);
}

Word identity_of(const Object *array) {
    const Identified *found = known_at(array->address);
    return found ? found->identity : 0;
}

const Object *identified_array_at(const void *address) {
    const Identified *found = known_at(address);
    return found && found->array->address == address ? found->array : NULL;
}

const Identified *identified_by(Word identity) {
    for (size_t i = known_count; i-- > 0;)
        if (known[i].identity == identity)
            return &known[i];
    return NULL;
}
