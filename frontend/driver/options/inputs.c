#include "frontend/driver/options/inputs.h"

#include "frontend/driver/support/files.h"
#include "frontend/driver/support/words.h"

#include <string.h>

static InputKind kind_of(const char *path, const char *language) {
    const struct {
        InputKind kind;
        StringList languages, extensions;
    } table[] = {
        {INPUT_C, WORDS("c"), WORDS(".c")},
        {INPUT_PREPROCESSED_C, WORDS("cpp-output"), WORDS(".i")},
        {INPUT_XCODEML, WORDS("xcodeml"), WORDS(".xml")},
        {INPUT_FORTRAN, WORDS("f77*", "f95*"),
         WORDS(".f", ".for", ".ftn", ".fpp", ".f90", ".f95", ".f03", ".f08", ".F", ".FOR", ".FTN", ".FPP", ".F90",
               ".F95", ".F03", ".F08")},
        {INPUT_CXX, WORDS("c++", "c++-cpp-output"), WORDS(".cc", ".cp", ".cxx", ".cpp", ".CPP", ".c++", ".C", ".ii")},
        {INPUT_ASSEMBLY, WORDS("assembler"), WORDS(".s")},
        {INPUT_HEADER, WORDS("c-header", "c++-header"), WORDS(".h", ".hh", ".hpp", ".hxx", ".H")},
        {INPUT_OTHER_SOURCE, WORDS("*"), WORDS(".S", ".sx", ".m", ".mm")},
    };
    for (int i = 0; i < COUNT_OF(table); i++)
        if (language ? word_matches_any(language, table[i].languages)
                     : words_contain(table[i].extensions, path_extension(path)))
            return table[i].kind;
    return strcmp(path, "-") == 0 ? INPUT_OTHER_SOURCE : INPUT_LINKER;
}

Input *input_new(Arena *arena, const char *path, const char *language) {
    Input *input = ARENA_NEW(arena, Input);
    *input = (Input){.kind = kind_of(path, language), .path = path, .language = language};
    return input;
}

bool input_is_translatable(const Input *input) {
    return input->kind == INPUT_C || input->kind == INPUT_PREPROCESSED_C || input->kind == INPUT_XCODEML ||
           input->kind == INPUT_FORTRAN;
}

bool input_is_compiled(const Input *input) {
    return input_is_translatable(input) || input->kind == INPUT_CXX;
}

bool input_is_preprocessed_by_host(const Input *input) {
    return input->kind == INPUT_C || input->kind == INPUT_CXX || input->kind == INPUT_HEADER ||
           input->kind == INPUT_OTHER_SOURCE;
}

const char *input_readable_path(const Input *input) {
    return input->copy ? input->copy : input->path;
}

const char *input_name(const Input *input) {
    return input->copy ? "<stdin>" : input->path;
}
