#include "frontend/driver/compile/load.h"

#include "frontend/driver/compile/xmp.h"
#include "frontend/driver/host/facts.h"
#include "frontend/driver/host/fortran.h"
#include "frontend/driver/host/pragmas.h"
#include "frontend/driver/host/preprocess.h"
#include "frontend/driver/support/files.h"
#include "xcodeml/xml.h"

#include <string.h>

static Unit *read_xcodeml(const Driver *driver, const Input *input) {
    Buffer xml = buffer_new(driver->arena);
    if (!file_read(driver->diagnostics, input_readable_path(input), &xml))
        return NULL;
    return xcodeml_read(driver->arena, driver->diagnostics, input_name(input), xml.bytes, xml.length);
}

/* Fortran's loop directives outside device code show only in the outline of its host code. */
static bool is_plain(const Driver *driver, const Unit *unit) {
    return unit && unit->directive_count == 0 && !(driver->options->kernels.is_checked && unit->host_flow.count) &&
           driver->diagnostics->error_count == 0;
}

/* With `may_skip`, a file that the host compiler can take as it is leaves `unit` NULL. */
static bool parse_c(const Driver *driver, const Input *input, bool may_skip, Buffer *messages, Unit **unit) {
    CSource source;
    Unit *translated = NULL;
    if (!host_preprocess(driver, input, &source, messages) ||
        (driver->options->has_xmp && !translate_xmp_in_c(driver, &source, &translated)))
        return false;
    if (may_skip && (source.ignores_openacc || !c_may_have_directives(source.text, source.length))) {
        *unit = translated;
        return true;
    }
    *unit = c_parse(driver->arena, driver->diagnostics, &source);
    if (!*unit)
        return false;
    if (may_skip && is_plain(driver, *unit))
        *unit = translated;
    return true;
}

static bool parse_fortran(const Driver *driver, const Input *input, bool may_skip, Buffer *messages, Unit **unit) {
    FortranSource source;
    Unit *translated = NULL;
    if (!host_read_fortran(driver, input, &source, messages) ||
        (driver->options->has_xmp && !translate_xmp_in_fortran(driver, &source, &translated)))
        return false;
    if (may_skip && (driver->options->ignores_directives || !fortran_may_have_directives(driver->arena, &source))) {
        *unit = translated;
        return true;
    }
    host_add_fortran_folders(driver, &source.options);
    *unit = fortran_parse(driver->arena, driver->diagnostics, &source);
    if (!*unit)
        return false;
    if (may_skip && is_plain(driver, *unit))
        *unit = translated;
    return true;
}

static bool parse(const Driver *driver, const Input *input, bool may_skip, Unit **unit) {
    Buffer messages = buffer_new(driver->arena);
    bool is_parsed = input->kind == INPUT_FORTRAN ? parse_fortran(driver, input, may_skip, &messages, unit)
                                                  : parse_c(driver, input, may_skip, &messages, unit);
    /* A file that is skipped is preprocessed again, with the same messages. */
    if (*unit || !is_parsed)
        show_messages(&messages);
    return is_parsed;
}

Unit *load_unit(const Driver *driver, const Input *input) {
    if (input->kind == INPUT_XCODEML)
        return read_xcodeml(driver, input);
    Unit *unit = NULL;
    parse(driver, input, false, &unit);
    return unit;
}

/* The host code is the text in the document, and only the kind of compiler that preprocessed it can read it. */
static bool check_host_text(const Driver *driver, const Input *input, const Unit *unit) {
    if (!unit->text || !unit->text_flavor) {
        diag_error(driver->diagnostics, (Location){0}, "%s: the document has no source text to compile",
                   input_name(input));
        return false;
    }
    if (unit->language == LANGUAGE_FORTRAN)
        return true;
    if (!host_learn_facts(driver))
        return false;
    if (strcmp(unit->text_flavor, driver->host->flavor) == 0)
        return true;
    diag_error(driver->diagnostics, (Location){0}, "%s was made with %s as the host compiler, but that is now %s",
               input_name(input), unit->text_flavor, driver->host->flavor);
    return false;
}

bool load_unit_to_translate(const Driver *driver, const Input *input, Unit **unit) {
    *unit = NULL;
    if (input->kind == INPUT_XCODEML) {
        *unit = read_xcodeml(driver, input);
        return *unit && check_host_text(driver, input, *unit);
    }
    return (driver->options->ignores_directives && !driver->options->has_xmp) || parse(driver, input, true, unit);
}

bool check_foreign_source(const Driver *driver, const Input *input) {
    Buffer text = buffer_new(driver->arena);
    if (input->kind != INPUT_CXX || !buffer_read_file(&text, input_readable_path(input)))
        return true;
    Location directive = find_pragma(&text, input_name(input), WORDS("xmp"));
    if (directive.line && driver->options->has_xmp) {
        diag_error(driver->diagnostics, directive, "accc does not translate XcalableMP in C++");
        return false;
    }
    if (driver->options->ignores_directives)
        return true;
    directive = find_pragma(&text, input_name(input), WORDS("acc"));
    if (directive.line)
        diag_error(driver->diagnostics, directive, "accc does not translate C++; -fno-openacc ignores its directives");
    return !directive.line;
}
