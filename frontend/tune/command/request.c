#include "frontend/tune/command/request.h"

#include "frontend/driver/support/files.h"
#include "frontend/driver/support/words.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void check_source(Diagnostics *diagnostics, const Input *input) {
    struct stat status;
    if (input->kind != INPUT_C && input->kind != INPUT_FORTRAN)
        diag_error(diagnostics, (Location){0}, "the first file is the one to tune, and '%s' is not C or Fortran source",
                   input->path);
    else if (stat(input->path, &status) != 0)
        diag_error(diagnostics, (Location){0}, "cannot read '%s': %s", input->path, strerror(errno));
    else if (!S_ISREG(status.st_mode))
        diag_error(diagnostics, (Location){0}, "'%s' is not a regular file", input->path);
}

static void protect_input(Diagnostics *diagnostics, const char *input, const char *destination) {
    if (file_is_same(input, destination))
        diag_error(diagnostics, (Location){0}, "'%s' is an input file, and is never overwritten", destination);
}

/* A search takes long, so what would go wrong at its end is found now. */
static void check_destination(Diagnostics *diagnostics, const Options *options, const char *path) {
    LIST_FOR (input, options->inputs)
        protect_input(diagnostics, input->path, path);
    struct stat status;
    const char *changed = file_is_replaceable(path) ? path_folder(diagnostics->arena, path) : path;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        diag_error(diagnostics, (Location){0}, "cannot write '%s': %s", path, strerror(EISDIR));
    else if (strcmp(path, "-") != 0 && access(changed, W_OK) != 0)
        diag_error(diagnostics, (Location){0}, "cannot write '%s': %s", path, strerror(errno));
}

/* They need not exist yet. */
static bool are_one_file(Arena *arena, const char *path, const char *other_path) {
    char folder[PATH_MAX], other_folder[PATH_MAX];
    return file_is_same(path, other_path) ||
           (file_is_replaceable(path) && strcmp(path_base_name(path), path_base_name(other_path)) == 0 &&
            realpath(path_folder(arena, path), folder) && realpath(path_folder(arena, other_path), other_folder) &&
            strcmp(folder, other_folder) == 0);
}

static void check_destinations(Diagnostics *diagnostics, const Options *options, Settings *settings) {
    Arena *arena = diagnostics->arena;
    struct stat status;
    bool is_stream = strcmp(settings->output, "-") == 0 || word_matches(settings->output, "/dev/*") ||
                     (stat(settings->output, &status) == 0 && !S_ISREG(status.st_mode));
    const char *stem = is_stream ? path_base_name(options->inputs.items[0]->path) : settings->output;
    settings->log = settings->log ? settings->log : arena_format(arena, "%s.log", stem);
    settings->report = settings->report ? settings->report : arena_format(arena, "%s.html", stem);
    const char *paths[] = {settings->output, settings->log, settings->report};
    for (int i = 0; i < COUNT_OF(paths) && diagnostics->error_count == 0; i++) {
        check_destination(diagnostics, options, paths[i]);
        if (are_one_file(arena, paths[i], paths[(i + 1) % COUNT_OF(paths)]))
            diag_error(diagnostics, (Location){0}, "'%s': the result, the log and the report need a file each",
                       paths[i]);
    }
}

bool request_check(Diagnostics *diagnostics, const Options *options, Settings *settings) {
    if (options->inputs.count == 0) {
        diag_error(diagnostics, (Location){0}, "no file to tune; see accc-tune --help");
        return false;
    }
    check_source(diagnostics, options->inputs.items[0]);
    if (settings->counts_only || diagnostics->error_count > 0)
        return diagnostics->error_count == 0;
    if (options->stage != STAGE_LINK)
        diag_error(diagnostics, (Location){0},
                   "candidates must be linked and run, so options such as -c cannot be used");
    else if (options->ignores_directives)
        diag_error(diagnostics, (Location){0}, "under -fno-openacc there is nothing to tune");
    else if (!settings->output)
        diag_error(diagnostics, (Location){0}, "name the file for the result with -o");
    else
        check_destinations(diagnostics, options, settings);
    if (diagnostics->error_count == 0 && !settings->build && !options_find(options, WORDS("-O*")))
        diag_warning(diagnostics, (Location){0}, "with no -O option, only kernels are optimised, which flatters them");
    return diagnostics->error_count == 0;
}

bool request_check_includes(Diagnostics *diagnostics, const Settings *settings, const Space *space) {
    StringList destinations = WORDS(settings->output, settings->log, settings->report);
    LIST_FOR (file, space->files)
        LIST_FOR (destination, destinations)
            protect_input(diagnostics, file, destination);
    return diagnostics->error_count == 0;
}

static void add_words(Buffer *facts, StringList words) {
    buffer_printf(facts, "%d words", words.count);
    LIST_FOR (word, words)
        buffer_append(facts, word ? word : "", word ? strlen(word) + 1 : 1);
}

/* A sum, since the order of the variables means nothing. */
static uint64_t hash_environment(void) {
    uint64_t sum = 0;
    for (char **setting = environ; *setting; setting++)
        if (word_matches_any(*setting, WORDS("ACC_*", "ACCC_*", "CUDA_VISIBLE_DEVICES=*", "OMP_NUM_THREADS=*")))
            sum += hash_bytes(HASH_SEED, *setting, strlen(*setting));
    return sum;
}

uint64_t request_fingerprint(const Driver *driver, const Settings *settings, const Space *space) {
    Arena scratch = {0};
    Buffer facts = buffer_new(&scratch);
    buffer_printf(&facts, "%s %a %a", ACCC_VERSION, settings->tolerance, settings->absolute_tolerance);
    add_words(&facts, settings->compiler_words);
    add_words(&facts, settings->program_arguments);
    add_words(&facts, settings->ignored_patterns);
    add_words(&facts, WORDS(settings->build, settings->run, settings->time_pattern));
    LIST_FOR (input, driver->options->inputs)
        buffer_read_file(&facts, input->path);
    uint64_t hashes[] = {space->digest, hash_environment(), hash_bytes(HASH_SEED, facts.bytes, facts.length)};
    arena_free(&scratch);
    return hash_bytes(HASH_SEED, hashes, sizeof hashes);
}
