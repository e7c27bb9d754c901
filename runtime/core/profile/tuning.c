#include "runtime/core/profile/tuning.h"

#include "runtime/core/context.h"
#include "runtime/core/support/settings.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char *notes_path;
static double limit;
static atomic_bool is_noted;

void tuning_start(void) {
    const char *path = getenv("ACCC_TUNE_NOTES");
    if (!path)
        return;
    notes_path = copy_text(path);
    limit = setting_number("ACCC_TUNE_MICROSECONDS", 1, 0) * 1e-6;
}

static void note(const char *line) {
    int notes = open(notes_path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (notes < 0)
        return;
    dprintf(notes, "%s\n", line);
    close(notes);
}

void tuning_note_device(const Context *context) {
    if (!notes_path || atomic_load(&is_noted) || atomic_exchange(&is_noted, true))
        return;
    char line[2 * sizeof context->info.name];
    snprintf(line, sizeof line, "%s %s %s", context->driver->is_simulator ? "simulated" : "real", context->target->name,
             context->info.name);
    note(line);
}

void tuning_check_modelled_time(double seconds) {
    if (limit == 0 || seconds <= limit)
        return;
    note("stopped");
    _exit(EXIT_FAILURE);
}
