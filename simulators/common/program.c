#include "simulators/common/program.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static bool write_all(int file, const char *bytes, size_t size) {
    while (size) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        }
    }
    return true;
}

static bool is_loaded(const char *path) {
    void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    if (library)
        dlclose(library);
    return library != NULL;
}

/* The loader takes a path that it has seen before for the library that it named then, and descriptors are reused. So
 * the path gets leading slashes until it is new. */
static void *open_under_new_path(int file) {
    char process[NAME_MAX] = "self"; /* By number if possible, since "self" misleads a debugger. */
    ssize_t length = readlink("/proc/self", process, sizeof process - 1);
    if (length > 0)
        process[length] = '\0';
    char text[PATH_MAX];
    memset(text, '/', sizeof text);
    char *path = text + sizeof text - 2 * NAME_MAX;
    snprintf(path, 2 * NAME_MAX, "/proc/%s/fd/%d", process, file);
    while (is_loaded(path))
        if (path-- == text)
            return NULL;
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

static void *open_library(const void *bytes, size_t size, SimError *error) {
    void *library = NULL;
    const char *reason = NULL;
    int file = memfd_create("accc device code", MFD_CLOEXEC);
    if (file < 0 || !write_all(file, bytes, size))
        reason = strerror(errno);
    else if (!(library = open_under_new_path(file)))
        reason = dlerror();
    if (!library)
        sim_fail(error, "cannot load device code: %s", reason ? reason : "too many programs are loaded");
    if (file >= 0)
        close(file);
    return library;
}

static int find_image(struct dl_phdr_info *object, size_t info_size, void *data) {
    (void)info_size;
    SimProgram *program = data;
    AcccSimRange image = {.start = object->dlpi_addr};
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD)
            image.size = segment->p_vaddr + segment->p_memsz; /* They stand in ascending order. */
    }
    if ((AcccSimAddress)program->module - image.start >= image.size)
        return 0;
    program->image = image;
    return 1;
}

bool sim_program_load(SimProgram *program, const char *machine, const void *bytes, size_t size, SimError *error) {
    *program = (SimProgram){.library = open_library(bytes, size, error)};
    if (!program->library)
        return false;
    const AcccSimModule *module = dlsym(program->library, "accc_sim_module");
    if (!module || module->version > ACCC_SIM_MODULE_VERSION || strcmp(module->machine, machine) != 0) {
        sim_program_unload(program);
        return sim_fail(error, "the device code was not built for this version of the %s simulator; compile it again",
                        machine);
    }
    program->module = module;
    dl_iterate_phdr(find_image, program);
    return true;
}

void sim_program_unload(SimProgram *program) {
    dlclose(program->library);
    *program = (SimProgram){0};
}

const AcccSimKernel *sim_program_find_kernel(const SimProgram *program, const char *name) {
    for (int i = 0; i < program->module->kernel_count; i++)
        if (strcmp(program->module->kernels[i].name, name) == 0)
            return &program->module->kernels[i];
    return NULL;
}
