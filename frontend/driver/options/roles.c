#include "frontend/driver/options/roles.h"

#include "frontend/driver/support/words.h"

Role role_of_option(const char *option) {
    const struct {
        Role role;
        StringList patterns;
    } table[] = {
        {ROLE_STAGE, WORDS("-c", "-S", "-E", "-M", "-MM", "-fsyntax-only")},
        {ROLE_QUERY, WORDS("--version", "-###", "-print-*", "--print-*", "--help=*", "--target-help", "-dumpversion",
                           "-dumpfullversion", "-dumpmachine", "-dumpspecs")},
        {ROLE_OUTPUT, WORDS("-o*")},
        {ROLE_LANGUAGE, WORDS("-x*")},
        {ROLE_DEPENDENCY, WORDS("-MD", "-MMD", "-MF*", "-MT*", "-MQ*", "-MP", "-MG", "-MV", "-Wp,-M*", "-H")},
        {ROLE_FORCED_INCLUDE, WORDS("-include*", "-Wp,-include*")},
        {ROLE_MACRO, WORDS("-D*", "-U*", "-imacros*", "-undef", "-Wp,*", "-Xpreprocessor")},
        {ROLE_OPENMP, WORDS("-fopenmp", "-fopenmp=*", "-fopenmp-simd", "-fno-openmp", "-fno-openmp-simd")},
        {ROLE_LISTING, WORDS("-v", "-P", "-C", "-CC", "-dD", "-dI", "-dM", "-dN", "-dU", "-save-temps*", "-time",
                             "-ftime-report", "-fpch-preprocess")},
        {ROLE_MODULE_FOLDER, WORDS("-J*")},
        {ROLE_FORTRAN,
         WORDS("-cpp", "-nocpp", "-std=f*", "-std=gnu", "-std=legacy", "-ffixed-form", "-ffixed-line-length-*",
               "-ffree-form", "-ffree-line-length-*", "-fdefault-*", "-freal-*", "-finteger-4-integer-8",
               "-fimplicit-none", "-fbackslash", "-fno-backslash", "-fd-lines-*", "-fcheck=*", "-fbacktrace",
               "-fconvert=*", "-ffpe-*", "-finit-*", "-frecursive", "-fno-automatic", "-fallow-argument-mismatch",
               "-fno-range-check", "-fintrinsic-modules-path*")},
        {ROLE_LINK, WORDS("-l*", "-L*", "-Wl,*", "-Xlinker", "-T*", "-u", "-z", "-e", "-r", "-s", "-shared*",
                          "-static*", "-pie", "-no-pie", "-rdynamic", "-nostdlib", "-nodefaultlibs", "-nostartfiles",
                          "-nolibc", "-fuse-ld=*", "-rpath")},
    };
    for (int i = 0; i < COUNT_OF(table); i++)
        if (word_matches_any(option, table[i].patterns))
            return table[i].role;
    return ROLE_GENERAL;
}

bool option_takes_next_word(const char *option) {
    return words_contain(WORDS("-o", "-x", "-A", "-B", "-D", "-F", "-I", "-J", "-L", "-T", "-U", "-e", "-l", "-u", "-z",
                               "-MF", "-MJ", "-MQ", "-MT", "-Xanalyzer", "-Xassembler", "-Xclang", "-Xlinker",
                               "-Xpreprocessor", "-arch", "-aux-info", "-dumpbase", "-dumpbase-ext", "-dumpdir",
                               "-fintrinsic-modules-path", "-idirafter", "-imacros", "-imultiarch", "-imultilib",
                               "-include", "-include-pch", "-iprefix", "-iquote", "-isysroot", "-isystem",
                               "-iwithprefix", "-iwithprefixbefore", "-mllvm", "-rpath", "-serialize-diagnostics",
                               "-specs", "-target", "-wrapper", "--config", "--param", "--std", "--sysroot"),
                         option);
}

const char *option_short_spelling(Arena *arena, const char *word) {
    static const char *const spellings[][2] = {
        {"--assemble", "-S"},
        {"--compile", "-c"},
        {"--define-macro", "-D"},
        {"--dependencies", "-M"},
        {"--imacros", "-imacros"},
        {"--include", "-include"},
        {"--include-directory", "-I"},
        {"--language", "-x"},
        {"--library-directory", "-L"},
        {"--output", "-o"},
        {"--preprocess", "-E"},
        {"--shared", "-shared"},
        {"--static", "-static"},
        {"--undefine-macro", "-U"},
        {"--user-dependencies", "-MM"},
        {"--verbose", "-v"},
        {"--write-dependencies", "-MD"},
        {"--write-user-dependencies", "-MMD"},
    };
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        const char *rest = word_after(word, spellings[i][0]);
        if (rest && *rest == '\0')
            return spellings[i][1];
        if (rest && *rest == '=')
            return arena_format(arena, "%s%s", spellings[i][1], rest + 1);
    }
    return word;
}
