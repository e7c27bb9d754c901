#include "frontend/driver/link/finish.h"

#include "frontend/driver/compile/kernel_unit.h"
#include "frontend/driver/link/linker.h"

typedef struct Program {
    ObjectRecordList records;
    ObjectRecordList stored; /* Those with an excerpt. */
    AccUnitList units;       /* One for each of `stored`. */
    Map exported;            /* By routine name. */
    StringList wanted;       /* Routines that were not there until the linker was asked for them, if then. */
} Program;

static bool is_shared_by_all(ObjectRecordList records, const Backend *backend) {
    LIST_FOR (record, records)
        if (record.has_regions && !backends_contain(record.options.targets.backends, backend))
            return false;
    return true;
}

bool check_shared_target(const Driver *driver, ObjectRecordList records) {
    for (int i = 0; backends[i]; i++)
        if (is_shared_by_all(records, backends[i]))
            return true;
    diag_error(driver->diagnostics, (Location){0}, "the objects were compiled for no common target");
    LIST_FOR (record, records)
        if (record.has_regions)
            diag_note(driver->diagnostics, (Location){0}, "%s was compiled with -target=%s", record.path,
                      backends_spell(driver->arena, record.options.targets.backends));
    return false;
}

static bool link_on_trial(const Driver *driver, Program *program) {
    StringList first = {0};
    LIST_PUSH(driver->arena, first, "-Wl,--unresolved-symbols=ignore-all,--noinhibit-exec");
    /* What another driver would supply is missing here, and position-independent code could not do without it. */
    if (driver->options->stage == STAGE_DEVICE_LINK && !options_find(driver->options, WORDS("-shared")))
        LIST_PUSH(driver->arena, first, "-no-pie");
    LIST_FOR (routine, program->wanted)
        words_add(driver->arena, &first, WORDS("-u", record_marker(driver->arena, routine)));
    const char *output = workspace_path(driver->workspace, "trial");
    Buffer messages = buffer_new(driver->arena);
    if (linker_run(driver, first, output, &messages))
        return records_read(driver, output, &program->records);
    show_messages(&messages);
    return false;
}

static bool analyse_excerpts(const Driver *driver, Program *program) {
    *program = (Program){.records = program->records, .wanted = program->wanted};
    LIST_FOR (record, program->records) {
        if (record.excerpt_size == 0)
            continue;
        const AccUnit *acc = record_analyse(driver, &record);
        if (!acc)
            return false;
        LIST_PUSH(driver->arena, program->stored, record);
        LIST_PUSH(driver->arena, program->units, acc);
        LIST_FOR (routine, acc->exports)
            map_put_name(driver->arena, &program->exported, routine, program);
    }
    return true;
}

/* Returns whether there is any new routine to ask the linker for. */
static bool want_missing_routines(Arena *arena, Program *program) {
    int known_count = program->wanted.count;
    LIST_FOR (acc, program->units)
        LIST_FOR (routine, acc->imports)
            if (!map_get_name(&program->exported, routine) && !words_contain(program->wanted, routine))
                LIST_PUSH(arena, program->wanted, routine);
    return program->wanted.count > known_count;
}

/* Host code need not call a routine that kernels do, so nothing else may bring its archive member in. */
static bool gather(const Driver *driver, Program *program) {
    do {
        if (!link_on_trial(driver, program) || !analyse_excerpts(driver, program))
            return false;
    } while (want_missing_routines(driver->arena, program));
    return true;
}

/* The real link must take the same members, since their host code registers the variables that the routines use. */
static void reference_wanted_routines(const Program *program, Buffer *kernel_unit) {
    LIST_FOR (routine, program->wanted)
        if (map_get_name(&program->exported, routine))
            buffer_printf(kernel_unit, "__asm__(\".globl %s\");\n", record_marker(kernel_unit->arena, routine));
}

static bool finish_unit(const Driver *driver, const Program *program, int index, StringList *objects) {
    const KernelOptions *options = &program->stored.items[index].options;
    Kernels kernels;
    Buffer kernel_unit = buffer_new(driver->arena);
    reference_wanted_routines(program, &kernel_unit);
    return kernels_translate(driver, program->units.items[index], options, (TranslateOptions){.others = program->units},
                             &kernels) &&
           kernels_finish(kernels_start(driver, &kernels, kernel_unit), objects);
}

bool finish_kernels(const Driver *driver, StringList *objects) {
    Program program = {0};
    if (!gather(driver, &program) || !check_shared_target(driver, program.records))
        return false;
    LIST_FOR (record, program.stored)
        if (record.is_unfinished && !finish_unit(driver, &program, record_index, objects))
            return false;
    return true;
}
