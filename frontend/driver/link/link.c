#include "frontend/driver/link/link.h"

#include "frontend/driver/compile/kernel_unit.h"
#include "frontend/driver/host/kernel_objects.h"
#include "frontend/driver/link/elf.h"
#include "frontend/driver/link/finish.h"
#include "frontend/driver/link/libraries.h"
#include "frontend/driver/link/linker.h"

#include <string.h>

static bool mentions(const Buffer *bytes, const char *text) {
    return memmem(bytes->bytes, bytes->length, text, strlen(text)) != NULL;
}

static bool add_object_of(const Driver *driver, const Buffer *code, StringList *objects) {
    const char *object = workspace_path(driver->workspace, "extra.o");
    LIST_PUSH(driver->arena, *objects, object);
    return compile_kernel_unit(driver, code, &driver->options->kernels, object);
}

/* A program that calls the runtime and has no kernel has no other way to tell it the targets. */
static bool add_target_list(const Driver *driver, StringList *objects) {
    const Targets *targets = &driver->options->kernels.targets;
    if (targets->is_automatic)
        return true;
    Buffer needed = elf_read_section(driver->arena, options_link_output(driver->options), ".dynstr");
    if (!mentions(&needed, RUNTIME_LIBRARY))
        return true;
    Buffer code = buffer_new(driver->arena);
    kernels_append_target_list(targets, &code);
    return add_object_of(driver, &code, objects);
}

/* A shared library links even with its kernels missing. */
static bool complete_linked_file(const Driver *driver, StringList *objects) {
    ObjectRecordList records;
    if (!records_read(driver, options_link_output(driver->options), &records))
        return false;
    bool has_regions = false;
    LIST_FOR (record, records) {
        if (record.is_unfinished)
            return finish_kernels(driver, objects);
        has_regions |= record.has_regions;
    }
    return has_regions ? check_shared_target(driver, records) : add_target_list(driver, objects);
}

static bool report_link(const Driver *driver, bool has_linked, const Buffer *messages) {
    show_messages(messages);
    if (!has_linked && linker_is_static(driver->options) &&
        (mentions(messages, "accc_register_unit") || mentions(messages, "accc_xmp_at")))
        diag_error(driver->diagnostics, (Location){0},
                   "a program with directives cannot be linked with -static, since it loads its devices' drivers; "
                   "-static-libaccc makes one that needs no accc");
    if (!has_linked && !driver->options->has_xmp && mentions(messages, "accc_xmp_at"))
        diag_error(driver->diagnostics, (Location){0}, "objects that were compiled with -fxmp must be linked with it");
    return has_linked;
}

/* Makefiles often give an option to the compile steps alone. */
static bool lacks_hooks(const Driver *driver, const Buffer *messages) {
    return !driver->options->kernels.is_checked && mentions(messages, "__tsan_");
}

/* Without a checked kernel, it is the host compiler's own thread sanitizer that the objects were built for. */
static bool link_with_hooks(const Driver *driver, const Buffer *first_messages) {
    Options options = *driver->options;
    options.kernels.is_checked = true;
    Driver checked = *driver;
    checked.options = &options;
    if (!link_program(&checked))
        return false;
    Buffer needed = elf_read_section(driver->arena, options_link_output(&options), ".dynstr");
    return mentions(&needed, "accc_check_gang_end") || report_link(driver, false, first_messages);
}

bool link_program(const Driver *driver) {
    if (!check_static_runtime(driver))
        return false;
    const char *output = driver->options->output;
    Buffer messages = buffer_new(driver->arena);
    StringList objects = {0};
    bool has_linked = linker_run(driver, objects, output, &messages);
    if (options_find(driver->options, WORDS("-r")) || linker_is_static(driver->options))
        return report_link(driver, has_linked, &messages);
    if (!has_linked && lacks_hooks(driver, &messages))
        return link_with_hooks(driver, &messages);
    if (has_linked && !complete_linked_file(driver, &objects))
        return false;
    if (!has_linked && mentions(&messages, ACC_UNFINISHED_MODULE_PREFIX) && !finish_kernels(driver, &objects))
        return false;
    if (objects.count > 0) {
        messages = buffer_new(driver->arena);
        has_linked = linker_run(driver, objects, output, &messages);
    }
    return report_link(driver, has_linked, &messages);
}

bool link_device_code(const Driver *driver) {
    StringList objects = {0};
    if (!finish_kernels(driver, &objects))
        return false;
    /* A build rule needs its object even when nothing was waiting. */
    Buffer nothing = buffer_new(driver->arena);
    if (objects.count == 0 && !add_object_of(driver, &nothing, &objects))
        return false;
    return join_objects(driver, objects, driver->options->output);
}
