#include "frontend/driver/options/kernel_options.h"

#include "frontend/driver/options/roles.h"
#include "frontend/driver/support/words.h"

#include <stdlib.h>

static bool chooses_machine(const char *option) {
    return word_matches_any(option, WORDS("-target", "--target=*", "--sysroot*", "-isysroot*", "--gcc-toolchain=*",
                                          "-B*", "-m32", "-m64", "-mx32", "-mabi=*"));
}

bool kernel_options_include(const char *option) {
    if (word_matches_any(option, WORDS("-mms-bitfields", "-gsplit-dwarf*", "-gen-*")))
        return false;
    return chooses_machine(option) ||
           word_matches_any(option, WORDS("-O*", "-g*", "-m*", "-fsanitize*", "-fno-sanitize*", "-ffast-math",
                                          "-fno-fast-math", "-ffp-contract=*", "-fwrapv", "-fno-wrapv",
                                          "-fno-strict-overflow", "-fno-strict-aliasing", "-fcf-protection*",
                                          "-fno-omit-frame-pointer", "-fdebug-prefix-map=*", "-ffile-prefix-map=*"));
}

static void read_host_option(Arena *arena, KernelOptions *options, StringList option) {
    const char *name = option.items[0];
    if (word_matches_any(name, WORDS("-g", "-g0", "-g1", "-g2", "-g3", "-ggdb*", "-gdwarf*", "-gline-tables-only")))
        options->debug = !word_matches_any(name, WORDS("-g0", "-ggdb0"));
    if (word_matches_any(name, WORDS("-march=*", "-mno-avx*", "-mno-fma", "-mno-sse*", "-mno-bmi2")))
        LIST_PUSH(arena, options->disabled, "wide-vectors");
    if (chooses_machine(name))
        words_add(arena, &options->machine_words, option);
    words_add(arena, &options->host_words, option);
}

KernelOptions kernel_options_read(Arena *arena, StringList words) {
    KernelOptions options = {.words = words, .contracts_fma = true};
    const char *level = "", *fast_math = NULL;
    for (int i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (word_matches(word, "-O*")) {
            level = word;
        } else if (word_matches_any(word, WORDS("-ffast-math", "-fno-fast-math"))) {
            fast_math = word;
        } else if (word_matches(word, "-ffp-contract=*")) {
            options.contracts_fma = !word_matches(word, "-ffp-contract=off");
        } else if (word_matches_any(word, WORDS("-fsanitize=acc", "-fno-sanitize=acc"))) {
            options.is_checked = !word_matches(word, "-fno-*");
        } else if (word_matches(word, "-fno-acc-*")) {
            LIST_PUSH(arena, options.disabled, word_after(word, "-fno-acc-"));
        } else if (word_matches(word, "-fno-strict-aliasing")) {
            LIST_PUSH(arena, options.disabled, "strict-aliasing");
        } else if (word_matches(word, "-gpu=cc*")) {
            LIST_PUSH(arena, options.gpu_architectures, (int)strtol(word_after(word, "-gpu=cc"), NULL, 10));
        } else {
            int count = option_takes_next_word(word) && i + 1 < words.count ? 2 : 1;
            read_host_option(arena, &options, (StringList){.items = words.items + i, .count = count});
            i += count - 1;
        }
    }
    options.fast_math = fast_math ? word_matches(fast_math, "-ffast-math") : word_matches(level, "-Ofast");
    /* Device code is optimised whatever the level, so the host's kernels are too, unless they are being debugged. */
    const char *kernel_level = word_matches_any(level, WORDS("-O0", "-Og", "-O3")) ? level
                               : word_matches(level, "-Ofast")                     ? "-O3"
                                                                                   : "-O2";
    if (word_matches_any(kernel_level, WORDS("-O0", "-Og")))
        LIST_PUSH(arena, options.disabled, "wide-vectors");
#ifdef __x86_64__
    /* GCC 12 can spill short vectors to the MMX registers and not clear them, which ruins later long double code. */
    LIST_PUSH(arena, options.host_words, "-mno-mmx");
#endif
    if (options.fast_math)
        LIST_PUSH(arena, options.host_words, "-ffast-math");
    words_add(arena, &options.host_words,
              WORDS(kernel_level, options.contracts_fma ? "-ffp-contract=fast" : "-ffp-contract=off"));
    return options;
}
