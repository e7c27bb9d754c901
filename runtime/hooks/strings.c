/* The functions of string.h. Those that end in _chk are what _FORTIFY_SOURCE makes of them. */
#include "runtime/hooks/hooks.h"

#define WRAP_COPY(name)                                           \
    WRAP(name, void *, void *to, const void *from, size_t size) { \
        COPIES(from, size);                                       \
        WRITES(to, size);                                         \
        return __real_##name(to, from, size);                     \
    }
#define WRAP_FORTIFIED_COPY(name)                                              \
    WRAP(name, void *, void *to, const void *from, size_t size, size_t room) { \
        COPIES(from, size);                                                    \
        WRITES(to, size);                                                      \
        return __real_##name(to, from, size, room);                            \
    }
#define WRAP_COMPARISON(name)                                             \
    WRAP(name, int, const void *first, const void *second, size_t size) { \
        COPIES(first, size);                                              \
        COPIES(second, size);                                             \
        return __real_##name(first, second, size);                        \
    }
#define WRAP_STRING_COPY(name)                       \
    WRAP(name, char *, char *to, const char *from) { \
        size_t size = string_size(from, SIZE_MAX);   \
        READS(from, size);                           \
        WRITES(to, size);                            \
        return __real_##name(to, from);              \
    }
#define WRAP_SEARCH(name)                                 \
    WRAP(name, char *, const char *text, int character) { \
        READS(text, string_size(text, SIZE_MAX));         \
        return __real_##name(text, character);            \
    }

WRAP_COPY(memcpy)
WRAP_COPY(memmove)
WRAP_COPY(mempcpy)
WRAP_FORTIFIED_COPY(__memcpy_chk)
WRAP_FORTIFIED_COPY(__memmove_chk)
WRAP_COMPARISON(memcmp)
WRAP_COMPARISON(bcmp)
WRAP_STRING_COPY(strcpy)
WRAP_STRING_COPY(stpcpy)
WRAP_SEARCH(strchr)
WRAP_SEARCH(strrchr)

WRAP(memset, void *, void *to, int byte, size_t size) {
    WRITES(to, size);
    return __real_memset(to, byte, size);
}

WRAP(__memset_chk, void *, void *to, int byte, size_t size, size_t room) {
    WRITES(to, size);
    return __real___memset_chk(to, byte, size, room);
}

WRAP(memchr, void *, const void *bytes, int byte, size_t size) {
    char *found = __real_memchr(bytes, byte, size);
    READS(bytes, found ? (size_t)(found - (const char *)bytes) + 1 : size);
    return found;
}

WRAP(strlen, size_t, const char *text) {
    size_t length = __real_strlen(text);
    READS(text, length + 1);
    return length;
}

WRAP(strdup, char *, const char *text) {
    READS(text, string_size(text, SIZE_MAX));
    return __real_strdup(text);
}

WRAP(strncpy, char *, char *to, const char *from, size_t size) {
    READS(from, string_size(from, size));
    WRITES(to, size);
    return __real_strncpy(to, from, size);
}

WRAP(strcat, char *, char *to, const char *from) {
    size_t kept = string_size(to, SIZE_MAX), added = string_size(from, SIZE_MAX);
    READS(to, kept);
    READS(from, added);
    WRITES(to + kept - 1, added);
    return __real_strcat(to, from);
}

static void compare_strings(const char *first, const char *second, size_t limit, const void *caller) {
    size_t size = 0;
    for (bool goes_on = true; goes_on && size < limit; size++)
        goes_on = first[size] && first[size] == second[size];
    tell(ACCC_HOST_READS, first, size, caller);
    tell(ACCC_HOST_READS, second, size, caller);
}

WRAP(strcmp, int, const char *first, const char *second) {
    compare_strings(first, second, SIZE_MAX, CALLER);
    return __real_strcmp(first, second);
}

WRAP(strncmp, int, const char *first, const char *second, size_t limit) {
    compare_strings(first, second, limit, CALLER);
    return __real_strncmp(first, second, limit);
}
