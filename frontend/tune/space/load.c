/* From the user's file to its sketch, by the driver's own ways of reading it. */
#include "frontend/driver/host/fortran.h"
#include "frontend/driver/host/preprocess.h"
#include "frontend/driver/support/files.h"
#include "frontend/tune/space/detail.h"
#include "frontend/tune/space/sketch/c_reader.h"
#include "frontend/tune/space/sketch/fortran_reader.h"
#include "frontend/tune/space/sketch/user_directive.h"
#include "frontend/tune/space/text/stand_in.h"

#include <string.h>

static bool read_c(SpaceDetail *detail, const StandIn *stand_in, Buffer *messages) {
    const Driver *driver = stand_in->driver;
    CSource *source = &detail->translator.c;
    if (!host_preprocess(driver, stand_in->input, source, messages))
        return false;
    Buffer text = stand_in_restore_name(stand_in, source->text, source->length);
    source->path = detail->translator.path;
    source->text = text.bytes;
    source->length = text.length;
    const Unit *unit = c_parse(driver->arena, driver->diagnostics, source);
    if (!unit || driver->diagnostics->error_count)
        return false;
    detail->sketch.source.expansion = listing_of_expansion(driver->arena, unit->text, unit->text_length);
    sketch_c(&detail->sketch, unit);
    return true;
}

static bool read_fortran(SpaceDetail *detail, const StandIn *stand_in, Buffer *messages) {
    const Driver *driver = stand_in->driver;
    FortranSource *source = &detail->translator.fortran;
    if (!host_read_fortran(driver, stand_in->input, source, messages))
        return false;
    Buffer text = stand_in_restore_name(stand_in, source->text, source->length);
    source->path = detail->translator.path;
    source->text = text.bytes;
    source->length = text.length;
    host_add_fortran_folders(driver, &source->options);
    FFile *file = fortran_read_file(driver->arena, driver->diagnostics, source);
    if (!file || driver->diagnostics->error_count)
        return false;
    fortran_semantics_new(driver->arena, &source->options, file);
    Source *lines = &detail->sketch.source;
    lines->form = source->options.is_fixed_form ? FORM_FIXED : FORM_FREE;
    lines->line_length = source->options.line_length;
    lines->expansion = listing_of_expansion(driver->arena, file->text, file->length);
    sketch_fortran(&detail->sketch, file);
    return true;
}

/* A program runs on a device rather than on the host if it is built for both. */
static const Backend *preferred_backend(const Driver *driver) {
    BackendList requested = targets_resolve(driver->arena, &driver->options->kernels.targets);
    LIST_FOR (backend, requested)
        if (!backend->schedules[0]->is_the_host)
            return backend;
    return requested.items[0];
}

static void leave_openmp_alone(const Sketch *sketch) {
    LIST_FOR (procedure, sketch->procedures) {
        for (int number = procedure->body->line; procedure->is_in_file && number <= procedure->body->last_line;
             number++) {
            Line line = listing_line(&sketch->source.file, number);
            if (line_after(line, " # pragma omp") || line_after(line, " !$omp") || line_after(line, "c$omp"))
                procedure->restriction = "has OpenMP directives";
        }
    }
}

static bool manages_data(const Sketch *sketch, const Step *step) {
    DirectiveKind kind = step->directive;
    if (!directive_is_compute(kind))
        return kind != DIRECTIVE_LOOP && kind != DIRECTIVE_ATOMIC && kind != DIRECTIVE_CACHE &&
               kind != DIRECTIVE_ROUTINE;
    UserDirective written = user_directive_read(sketch->arena, &sketch->source, step);
    return !written.words.count ||
           user_directive_find(&written, WORDS("async", "if", "self", "create", "present", "no_create", "deviceptr"));
}

/* The compiler would count other lines than those that edits go by. */
static bool check_line_ends(const Driver *driver, const char *path, const Listing *file) {
    LIST_FOR (line, file->lines) {
        const char *stray = memchr(line.begin, '\r', (size_t)line.length);
        if (!stray)
            continue;
        diag_error(driver->diagnostics, (Location){path, line.number, (int)(stray - line.begin) + 1},
                   "directives cannot be placed in a file that has a carriage return with no line feed; convert its "
                   "line ends");
        return false;
    }
    return true;
}

bool load_sketch(Space *space, const Driver *driver, const Input *input) {
    SpaceDetail *detail = space->detail;
    Sketch *sketch = &detail->sketch;
    if (!file_read(driver->diagnostics, input_readable_path(input), &space->text))
        return false;
    sketch->arena = driver->arena;
    sketch->source.file = listing_of_file(driver->arena, space->text.bytes, space->text.length);
    StandIn stand_in;
    if (!check_line_ends(driver, space->path, &sketch->source.file) ||
        !stand_in_make(driver, input, &sketch->source.file, &stand_in))
        return false;
    detail->translator = (Translator){driver, space->path, .backend = preferred_backend(driver)};
    Buffer messages = buffer_new(driver->arena);
    if (!(input->kind == INPUT_FORTRAN ? read_fortran : read_c)(detail, &stand_in, &messages)) {
        show_messages(&messages);
        return false;
    }
    if (options_choose(driver->options, "-fopenmp", "-fno-openmp", false))
        leave_openmp_alone(sketch);
    LIST_FOR (step, sketch->steps)
        detail->manages_data |= step->kind == STEP_DIRECTIVE && manages_data(sketch, step);
    return true;
}
