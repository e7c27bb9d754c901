#include "frontend/tune/space/trial.h"

#include "frontend/driver/compile/kernels.h"
#include "frontend/driver/support/words.h"
#include "xcodeml/support/errand.h"

#include <stdlib.h>
#include <string.h>

typedef struct Trial {
    const Translator *translator;
    const Draft *draft;
    Diagnostics diagnostics;
} Trial;

static Unit *parse_draft(Trial *trial) {
    const Draft *draft = trial->draft;
    Edits edits = draft_edits(draft);
    Buffer text = buffer_new(draft->arena);
    edits_apply(&edits, &draft->sketch->source.expansion, &text);
    CSource c = trial->translator->c;
    FortranSource fortran = trial->translator->fortran;
    c.text = fortran.text = text.bytes;
    c.length = fortran.length = text.length;
    return c.path ? c_parse(draft->arena, &trial->diagnostics, &c)
                  : fortran_parse(draft->arena, &trial->diagnostics, &fortran);
}

static bool translate_draft(void *state, Buffer *kernel_form) {
    Trial *trial = state;
    Driver driver = *trial->translator->driver;
    driver.diagnostics = &trial->diagnostics;
    KernelOptions options = driver.options->kernels;
    options.targets = (Targets){0};
    LIST_PUSH(driver.arena, options.targets.backends, trial->translator->backend);
    Unit *unit = parse_draft(trial);
    const AccUnit *acc = unit ? acc_analyse(unit) : NULL;
    return acc && kernels_translate(
                      &driver, acc, &options,
                      (TranslateOptions){.is_check_only = acc->regions_need_import, .kernel_form_dump = kernel_form},
                      &(Kernels){0});
}

/* ":line: target: text" or ":line:column: error: text", after the path of any other file. */
static void read_message(Arena *arena, const Translator *translator, const char *message, Verdict *verdict) {
    const char *error = strstr(message, ": error: ");
    int line = *message == ':' ? (int)strtol(message + 1, NULL, 10) : 0;
    if (*message == ' ')
        return;
    if (error && !verdict->error) {
        error += strlen(": error: ");
        verdict->error = line ? arena_format(arena, "line %d: %s", line, error) : error;
    }
    const char *target = strstr(message, arena_format(arena, ": %s", translator->backend->name));
    const char *text = target && !error ? strstr(target + 1, ": ") : NULL;
    if (text)
        LIST_PUSH(arena, verdict->remarks, ((Remark){line, text + strlen(": ")}));
}

/* The file's own path goes first, since it may hold anything: a newline, or the words of a message. */
static void read_messages(Arena *arena, const Translator *translator, const char *text, Verdict *verdict) {
    while (*text) {
        const char *own = word_after(text, translator->path);
        text = own && *own == ':' ? own : text;
        size_t length = strcspn(text, "\n");
        read_message(arena, translator, arena_copy(arena, text, length), verdict);
        text += length + (text[length] == '\n');
    }
}

/* The numbers after the names of variables depend on how many were made on the way. */
static uint64_t hash_of_dump(const char *dump) {
    uint64_t hash = HASH_SEED;
    for (const char *at = dump; *at; at += 1 + (*at == '.' ? strspn(at + 1, "0123456789") : 0))
        hash = hash_bytes(hash, at, 1);
    return hash;
}

Verdict trial_run(const Translator *translator, const Draft *draft) {
    Arena *arena = draft->arena;
    Trial trial = {translator, draft, {.arena = arena, .shows_info = true, .hides_warnings = true}};
    Buffer kernel_form = buffer_new(arena), messages = buffer_new(arena);
    bool is_translated =
        errand_overhear(errand_start(&trial.diagnostics, translate_draft, &trial), &kernel_form, &messages);
    Verdict verdict = {.kernels = hash_of_dump(kernel_form.bytes)};
    read_messages(arena, translator, messages.bytes, &verdict);
    if (!is_translated && !verdict.error)
        verdict.error = "the translator did not finish";
    return verdict;
}

const char *verdict_find(const Verdict *verdict, int first_line, int last_line, const char *words) {
    LIST_FOR (remark, verdict->remarks)
        if (remark.line >= first_line && remark.line <= last_line && word_after(remark.text, words))
            return word_after(remark.text, words);
    return NULL;
}
