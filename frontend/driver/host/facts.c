#include "frontend/driver/host/facts.h"

#include "frontend/driver/host/command.h"

#include <string.h>

bool host_learn_facts(const Driver *driver) {
    if (driver->host->flavor)
        return true;
    Command command = command_new(driver);
    command_add_openacc(&command);
    command_add_arguments(&command, ROLE_GENERAL | ROLE_MACRO | ROLE_OPENMP);
    command_add(&command, WORDS("-w", "-E", "-dM", "-x", "c", "/dev/null"));
    Buffer messages = buffer_new(driver->arena), predefines = buffer_new(driver->diagnostics->arena);
    command_hold_messages(&command, &messages);
    if (!command_read_output(&command, &predefines)) {
        show_messages(&messages);
        return false;
    }
    driver->host->predefines = predefines.bytes;
    driver->host->flavor = host_predefined(driver, "__clang__") ? "clang" : "gcc";
    return true;
}

bool host_is_clang(const Driver *driver) {
    return strcmp(driver->host->flavor, "clang") == 0;
}

const char *host_predefined(const Driver *driver, const char *name) {
    const char *start = arena_format(driver->arena, "#define %s ", name);
    const char *line = strstr(driver->host->predefines, start);
    if (!line)
        return NULL;
    const char *text = line + strlen(start);
    return arena_copy(driver->arena, text, strcspn(text, "\n"));
}
