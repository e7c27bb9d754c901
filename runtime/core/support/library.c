#include "runtime/core/support/library.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char runtime_folder[PATH_MAX];

/* The loader may know the runtime by a relative path, which is good only until the program changes its folder. This
 * comes before the constructor that starts the runtime. */
__attribute__((constructor(101))) static void find_runtime_folder(void) {
    Dl_info runtime;
    if (dladdr(runtime_folder, &runtime) && realpath(runtime.dli_fname, runtime_folder))
        strrchr(runtime_folder, '/')[1] = '\0';
    else
        runtime_folder[0] = '\0';
}

void *library_open_any(const char *const *names) {
    void *library = NULL;
    for (; *names && !library; names++)
        library = dlopen(*names, RTLD_NOW | RTLD_LOCAL);
    return library;
}

void *library_open_beside_runtime(const char *name) {
    char path[PATH_MAX + NAME_MAX];
    snprintf(path, sizeof path, "%s%s", runtime_folder, name);
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

const char *library_bind(void *library, const LibraryFunction *functions, size_t count, void *table) {
    const char *missing = NULL;
    for (size_t i = 0; i < count; i++) {
        void *address = dlsym(library, functions[i].name);
        memcpy((char *)table + functions[i].offset, &address, sizeof address);
        if (!address && !missing)
            missing = functions[i].name;
    }
    return missing;
}
