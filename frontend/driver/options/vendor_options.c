#include "frontend/driver/options/vendor_options.h"

#include "frontend/driver/support/words.h"

#include <ctype.h>
#include <string.h>

typedef enum Action {
    SAME_AS,       /* `text` is the same option in our spelling; "" if it asks for what happens anyway. */
    KERNEL_OPTION, /* The same, for kernels alone. */
    TARGET,
    IGNORE,
    REFUSE, /* `text` says why. */
} Action;

typedef struct Rule {
    const char *patterns; /* Between spaces. The first rule that matches counts. */
    Action action;
    const char *text;
} Rule;

static const Rule option_rules[] = {
    {"-acc", SAME_AS, "-fopenacc"},
    {"-noacc", SAME_AS, "-fno-openacc"},
    {"-Minfo=* -Mneginfo*", SAME_AS, "-Minfo"},
    {"-fast -fastsse", SAME_AS, "-O3"},
    {"-mp -mp=*", SAME_AS, "-fopenmp"},
    {"-nomp", SAME_AS, "-fno-openmp"},
    {"-tp=native -tp=host", SAME_AS, "-march=native"},
    {"-c89", SAME_AS, "-std=gnu89"},
    {"-c99 -c9x", SAME_AS, "-std=gnu99"},
    {"-c11 -c1x", SAME_AS, "-std=gnu11"},
    {"-c17 -c18", SAME_AS, "-std=gnu17"},
    {"-gopt", SAME_AS, "-g"},
    {"-Kpic -KPIC", SAME_AS, "-fPIC"},
    {"-Mfma", SAME_AS, "-ffp-contract=fast"},
    {"-Mnofma", SAME_AS, "-ffp-contract=off"},
    {"-Muchar", SAME_AS, "-funsigned-char"},
    {"-Mschar", SAME_AS, "-fsigned-char"},
    {"-Mfcon", SAME_AS, "-fsingle-precision-constant"},
    {"-Mpreprocess", SAME_AS, "-cpp"},
    {"-Mfree -Mfreeform -Mnofixed", SAME_AS, "-ffree-form -ffree-line-length-none"},
    {"-Mfixed -Mnofree -Mnofreeform", SAME_AS, "-ffixed-form"},
    {"-Mextend", SAME_AS, "-ffixed-line-length-132"},
    {"-Mdlines", SAME_AS, "-fd-lines-as-code"},
    {"-r8 -Mr8", SAME_AS, "-fdefault-real-8 -fdefault-double-8"},
    {"-i8", SAME_AS, "-fdefault-integer-8"},
    {"-Mbackslash", SAME_AS, "-fno-backslash"},
    {"-Mnobackslash", SAME_AS, "-fbackslash"},
    {"-Mdclchk", SAME_AS, "-fimplicit-none"},
    {"-Mbounds", SAME_AS, "-fcheck=bounds"},
    {"-Mrecursive", SAME_AS, "-frecursive"},
    {"-Msave", SAME_AS, "-fno-automatic"},
    {"-byteswapio -Mbyteswapio", SAME_AS, "-fconvert=swap"},
    {"-Kieee -Mlarge_arrays -Mm128 -r4 -i4 -Mallocatable=03", SAME_AS, ""},
    {"-stdpar*", REFUSE, "accc does not offload standard-language parallelism"},
    {"-tp=* -cuda -Knoieee -Ktrap=* -traceback -notraceback -nvmalloc -nonvmalloc -acclibs --diag_* "
     "--display_error_number "
     "-foffload* -fopenacc-dim=* --param=openacc-* -Wopenacc-* -Wno-openacc-*",
     IGNORE, NULL},
    {NULL, IGNORE, NULL},
};

/* For the words in -acc=, -ta= and -gpu=. */
static const Rule device_rules[] = {
    {"gpu tesla nvidia", TARGET, "cuda"},
    {"host multicore", TARGET, "host"},
    {"radeon", TARGET, "opencl"},
    {"managed* unified* mem:managed* mem:unified*", REFUSE,
     "accc has no managed or unified memory, so data must be moved with data clauses"},
    {"deepcopy", REFUSE, "accc does not copy what the pointers in a struct point to unless a clause names it"},
    {"fastmath", KERNEL_OPTION, "-ffast-math"},
    {"nofma", KERNEL_OPTION, "-ffp-contract=off"},
    {"fma", KERNEL_OPTION, "-ffp-contract=fast"},
    {"debug lineinfo", KERNEL_OPTION, "-g"},
    {"nomanaged nounified mem:separate ccall ccall-major ccnative rdc nordc nodebug nolineinfo", SAME_AS, ""},
    {NULL, IGNORE, NULL},
};

typedef struct Translator {
    Diagnostics *diagnostics;
    VendorRequests *requests;
    StringList *translation;
} Translator;

/* A table's last rule, which has no patterns, matches whatever the others do not. */
static const Rule *find_rule(Arena *arena, const Rule *rules, const char *word) {
    while (rules->patterns && !word_matches_any(word, words_split_at(arena, rules->patterns, " ")))
        rules++;
    return rules;
}

static void apply(const Translator *translator, const Rule *rule, const char *spelling) {
    Arena *arena = translator->diagnostics->arena;
    switch (rule->action) {
    case SAME_AS:
        words_add(arena, translator->translation, words_split_at(arena, rule->text, " "));
        break;
    case KERNEL_OPTION:
        LIST_PUSH(arena, translator->requests->kernel_words, rule->text);
        break;
    case TARGET:
        LIST_PUSH(arena, translator->requests->targets, rule->text);
        break;
    case IGNORE:
        LIST_PUSH(arena, translator->requests->ignored, spelling);
        break;
    case REFUSE:
        diag_error(translator->diagnostics, (Location){0}, "'%s' is not supported: %s", spelling, rule->text);
        break;
    }
}

/* -ta=tesla:cc70,managed nests its words with colons, and -gpu=mem:managed has a colon within one. */
static void translate_device_list(const Translator *translator, const char *option) {
    Arena *arena = translator->diagnostics->arena;
    const char *list = strchr(option, '=') + 1;
    StringList words = words_split_at(arena, list, word_matches(option, "-ta=*") ? ",:" : ",");
    LIST_FOR (word, words) {
        const char *spelling = arena_format(arena, "%.*s%s", (int)(list - option), option, word);
        const char *architecture = word_matches(word, "sm_*") ? word_after(word, "sm_") : word_after(word, "cc");
        if (architecture && isdigit((unsigned char)architecture[0]))
            LIST_PUSH(arena, translator->requests->kernel_words, arena_format(arena, "-gpu=cc%s", architecture));
        else
            apply(translator, find_rule(arena, device_rules, word), spelling);
    }
    if (!word_matches(option, "-gpu=*"))
        LIST_PUSH(arena, *translator->translation, "-fopenacc");
}

static void translate_libraries(Arena *arena, const char *option, StringList *translation) {
    StringList names = words_split_at(arena, strchr(option, '=') + 1, ",");
    LIST_FOR (name, names)
        LIST_PUSH(arena, *translation, arena_format(arena, "-l%s", name));
}

bool vendor_option_takes_next_word(const char *option) {
    return words_contain(
        WORDS("-module", "-tp", "-ta", "-gpu", "--diag_suppress", "--diag_warning", "--diag_error", "--diag_remark"),
        option);
}

/* The -M options of GCC and Clang go on in capitals. */
static bool is_nvidia_tuning(const char *option) {
    return word_matches(option, "-M*") && islower((unsigned char)option[2]) && strcmp(option, "-Minfo") != 0;
}

bool vendor_translate(Diagnostics *diagnostics, const char *option, const char *value, VendorRequests *requests,
                      StringList *translation) {
    Arena *arena = diagnostics->arena;
    Translator translator = {.diagnostics = diagnostics, .requests = requests, .translation = translation};
    if (vendor_option_takes_next_word(option))
        option = arena_format(arena, "%s=%s", option, value);
    const Rule *rule = find_rule(arena, option_rules, option);
    if (word_matches_any(option, WORDS("-acc=*", "-ta=*", "-gpu=*")))
        translate_device_list(&translator, option);
    else if (word_matches_any(option, WORDS("-cudalib=*", "-Mcudalib=*")))
        translate_libraries(arena, option, translation);
    else if (word_matches(option, "-module=*"))
        LIST_PUSH(arena, *translation, arena_format(arena, "-J%s", word_after(option, "-module=")));
    else if (rule->patterns || is_nvidia_tuning(option))
        apply(&translator, rule, option);
    else
        return false;
    return true;
}
