#include "frontend/driver/options/fortran_options.h"

#include "frontend/driver/support/files.h"
#include "frontend/driver/support/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { FIXED_FORM_LINE_LENGTH = 72 };

bool fortran_is_preprocessed_with_cpp(const Options *options, const Input *input) {
    const char *extension = path_extension(input->path);
    bool by_name = input->language ? strstr(input->language, "-cpp-input") != NULL
                                   : isupper((unsigned char)extension[1]) || strcmp(extension, ".fpp") == 0;
    return options_choose(options, "-cpp", "-nocpp", by_name) && !options_find(options, WORDS("-fpreprocessed"));
}

const char *fortran_module_folder(const Options *options) {
    const Argument *folder = options_find(options, WORDS("-J*"));
    return folder ? argument_value(folder, "-J") : ".";
}

static bool is_fixed_form(const Options *options, const Input *input) {
    bool by_name =
        (input->language && word_matches(input->language, "f77*")) ||
        words_contain(WORDS(".f", ".for", ".ftn", ".fpp", ".F", ".FOR", ".FTN", ".FPP"), path_extension(input->path));
    return options_choose(options, "-ffixed-form", "-ffree-form", by_name);
}

/* A long line in free form is not cut but refused, which gfortran does for us. Directives may be longer. */
static int line_length(const Options *options, bool is_fixed) {
    const Argument *limit = options_find(options, WORDS("-ffixed-line-length-*"));
    if (!is_fixed)
        return 0;
    return limit ? (int)strtol(word_after(limit->word, "-ffixed-line-length-"), NULL, 10) : FIXED_FORM_LINE_LENGTH;
}

/* The kind that the last option of the form PREFIXn asks for. */
static int kind_after(Arena *arena, const Options *options, const char *prefix, int otherwise) {
    const Argument *option = options_find(options, WORDS(arena_format(arena, "%s*", prefix)));
    return option ? (int)strtol(word_after(option->word, prefix), NULL, 10) : otherwise;
}

static void read_kinds(Arena *arena, const Options *options, FortranOptions *fortran) {
    fortran->integer_kind =
        kind_after(arena, options, "-fdefault-integer-", kind_after(arena, options, "-finteger-4-integer-", 4));
    fortran->real_4_kind = kind_after(arena, options, "-freal-4-real-", 4);
    fortran->real_8_kind = kind_after(arena, options, "-freal-8-real-", 8);
    fortran->real_kind = kind_after(arena, options, "-fdefault-real-", fortran->real_4_kind);
    /* Double precision stays wider than a promoted real, unless it is pinned. */
    int double_kind = options_find(options, WORDS("-fdefault-real-*")) ? 16 : fortran->real_8_kind;
    fortran->double_kind = kind_after(arena, options, "-fdefault-double-", double_kind);
}

static StringList search_folders(Arena *arena, const Options *options, const Input *input, const char *own_folder) {
    StringList folders = {0};
    words_add(arena, &folders, WORDS(".", path_folder(arena, input->path), own_folder));
    LIST_FOR (argument, options->arguments)
        if (word_matches(argument.word, "-I*"))
            LIST_PUSH(arena, folders, argument_value(&argument, "-I"));
    LIST_PUSH(arena, folders, fortran_module_folder(options));
    return folders;
}

FortranOptions fortran_options_read(Arena *arena, const Options *options, const Input *input, const char *own_folder) {
    bool is_fixed = is_fixed_form(options, input);
    FortranOptions fortran = {
        .is_fixed_form = is_fixed,
        .line_length = line_length(options, is_fixed),
        .has_openmp_lines = options_choose(options, "-fopenmp", "-fno-openmp", false),
        .has_debug_lines = options_choose(options, "-fd-lines-as-code", "-fd-lines-as-comments", false),
        .has_backslash = options_choose(options, "-fbackslash", "-fno-backslash", false),
        .is_implicit_none = options_choose(options, "-fimplicit-none", "-fno-implicit-none", false),
        .include_dirs = search_folders(arena, options, input, own_folder),
    };
    read_kinds(arena, options, &fortran);
    return fortran;
}
