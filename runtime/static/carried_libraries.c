/* Under -static-libaccc there is no folder of libraries beside the runtime. The program carries them as data, and the
 * linker sends the calls of library_open_beside_runtime here. They are still loaded only on demand. */
#include "runtime/core/support/failure.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define CARRIED(id, name, path)                                                                      \
    __asm__(".pushsection .rodata\n" #id "_start: .incbin \"" path "\"\n" #id "_end:\n.popsection"); \
    extern const char id##_start[] __attribute__((visibility("hidden")));                            \
    extern const char id##_end[] __attribute__((visibility("hidden")));
#include "carried_libraries.inc"
#undef CARRIED

typedef struct CarriedLibrary {
    const char *name, *start, *end;
} CarriedLibrary;

static const CarriedLibrary carried[] = {
#define CARRIED(id, name, path) {name, id##_start, id##_end},
#include "carried_libraries.inc"
};

/* The file stays open, since the loader would take another with the same number for this library. */
static void *open_carried(const CarriedLibrary *library) {
    int file = memfd_create(library->name, MFD_CLOEXEC);
    ssize_t size = library->end - library->start;
    errno = file < 0 ? errno : ENOSPC; /* A short write sets none. */
    if (file < 0 || write(file, library->start, (size_t)size) != size)
        fail("cannot unpack %s: %s", library->name, strerror(errno));
    char path[PATH_MAX];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

void *open_from_program(const char *name) __asm__("__wrap_library_open_beside_runtime");

void *open_from_program(const char *name) {
    for (size_t i = 0; i < sizeof carried / sizeof *carried; i++)
        if (strcmp(carried[i].name, name) == 0)
            return open_carried(&carried[i]);
    fail("-static-libaccc has not put %s in this program", name);
}
