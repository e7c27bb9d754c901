/* The command line, sorted into what accc acts on and what it hands to the host compiler. */
#ifndef ACCC_FRONTEND_DRIVER_OPTIONS_OPTIONS_H
#define ACCC_FRONTEND_DRIVER_OPTIONS_OPTIONS_H

#include "frontend/driver/options/inputs.h"
#include "frontend/driver/options/kernel_options.h"
#include "frontend/driver/options/roles.h"

/* Where the work stops. If several are asked for, the one that stands last here wins. */
typedef enum Stage {
    STAGE_LINK,
    STAGE_DEVICE_LINK,
    STAGE_OBJECT,
    STAGE_ASSEMBLY,
    STAGE_SYNTAX,
    STAGE_PREPROCESS,
    STAGE_EMIT,
    STAGE_UNTOUCHED, /* A question for the host compiler, or anything else with nothing to translate or link. */
    STAGE_PRINT_LIBS,
    STAGE_LIST_DEVICES,
    STAGE_HELP,
} Stage;

typedef enum EmitKind { EMIT_XMP, EMIT_XCODEML, EMIT_HOST, EMIT_LOOPS, EMIT_KERNELS, EMIT_DEVICE } EmitKind;

/* The values of --emit, in that order. */
StringList emit_kind_names(void);

/* An input, or an option of the host compiler with its value. */
typedef struct Argument {
    Role role;
    const char *word;
    const char *value; /* The next word, if the option takes it; else NULL. */
    Input *input;      /* For ROLE_INPUT. */
} Argument;

typedef struct Options {
    LIST(Argument) arguments; /* In the user's order. */
    LIST(Input *) inputs;
    Stage stage;
    EmitKind emit;
    const char *output;      /* NULL without -o. */
    bool ignores_directives; /* OpenACC's. */
    bool has_xmp;
    bool has_static_runtime; /* -static-libaccc */
    bool uses_fortran;       /* The command is accfc, or an input is Fortran. */
    KernelOptions kernels;
} Options;

/* Also sets how `diagnostics` reports. Returns false after an error. */
bool options_parse(Diagnostics *diagnostics, bool is_accfc, StringList words, Options *options);

/* The last option of the host compiler that matches one of the patterns, or NULL. */
const Argument *options_find(const Options *options, StringList patterns);

/* Whether `on` is the later of two opposite options, or `otherwise` if neither is there. */
bool options_choose(const Options *options, const char *on, const char *off, bool otherwise);

const char *options_link_output(const Options *options);

/* The value of an option, whether it is joined to `name` or follows it. */
const char *argument_value(const Argument *argument, const char *name);

#endif
