/* Asks the translator what it makes of a draft, without building anything. The answer is what -Minfo would print. Each
 * trial runs in a child process, which takes its memory away with it. */
#ifndef ACCC_FRONTEND_TUNE_SPACE_TRIAL_H
#define ACCC_FRONTEND_TUNE_SPACE_TRIAL_H

#include "backends/backend.h"
#include "frontend/c/c_frontend.h"
#include "frontend/driver/driver.h"
#include "frontend/fortran/fortran_frontend.h"
#include "frontend/tune/space/draft.h"

/* The file as one of the front ends was given it, and the target that programs will run on. */
typedef struct Translator {
    const Driver *driver;
    const char *path;
    CSource c;
    FortranSource fortran;
    const Backend *backend;
} Translator;

typedef struct Remark {
    int line; /* 0 in another file. */
    const char *text;
} Remark;

typedef struct Verdict {
    const char *error; /* The first, or NULL. */
    LIST(Remark) remarks;
    uint64_t kernels; /* A hash of them. */
} Verdict;

/* The verdict is in the draft's arena. */
Verdict trial_run(const Translator *translator, const Draft *draft);

/* What follows the words in the first remark that starts with them and is about one of these lines; or NULL. */
const char *verdict_find(const Verdict *verdict, int first_line, int last_line, const char *words);

#endif
