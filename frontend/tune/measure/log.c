#include "frontend/tune/measure/log.h"

#include "frontend/driver/support/words.h"
#include "frontend/tune/command/messages.h"
#include "xcodeml/support/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAGIC "accc-tune log "
enum { VERSION = 1 };
enum { KEY, OUTCOME, WALL_SECONDS, CPU_SECONDS, SECONDS, CLOCK, DEVICE, TEXT, FIELD_COUNT };

typedef struct Backlog {
    RunList runs;
    int taken;
} Backlog;

struct Log {
    Diagnostics *diagnostics;
    const char *path;
    int file;
    Map backlogs;
};

static const char special[] = "\\\t\n", escaped[] = "\\tn";

static void put_field(Buffer *line, const char *text) {
    buffer_putc(line, '\t');
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found)
            buffer_printf(line, "\\%c", escaped[found - special]);
        else
            buffer_putc(line, *text);
    }
}

static const char *unescape(char *field) {
    char *to = field;
    for (const char *from = field; *from; from++) {
        const char *found = from[0] == '\\' && from[1] ? strchr(escaped, *++from) : NULL;
        *to++ = found ? special[found - escaped] : *from;
    }
    *to = '\0';
    return field;
}

static bool read_seconds(const char *field, double *seconds) {
    char *end;
    *seconds = strtod(field, &end);
    return end != field && *end == '\0' && isfinite(*seconds) && *seconds >= 0;
}

static bool read_run(Log *log, char *line) {
    const char *fields[FIELD_COUNT];
    for (int i = 0; i < FIELD_COUNT; i++) {
        if (!line)
            return false;
        fields[i] = unescape(strsep(&line, "\t"));
    }
    Run run = {.is_modelled = strcmp(fields[CLOCK], "modelled") == 0, .device = fields[DEVICE], .text = fields[TEXT]};
    while (run.outcome < OUTCOME_COUNT && strcmp(fields[OUTCOME], outcome_names[run.outcome]) != 0)
        run.outcome++;
    if (run.outcome == OUTCOME_COUNT || !read_seconds(fields[WALL_SECONDS], &run.wall_seconds) ||
        !read_seconds(fields[CPU_SECONDS], &run.cpu_seconds) || !read_seconds(fields[SECONDS], &run.seconds))
        return false;
    Arena *arena = log->diagnostics->arena;
    Backlog *backlog = map_get_name(&log->backlogs, fields[KEY]);
    if (!backlog)
        map_put_name(arena, &log->backlogs, fields[KEY], backlog = ARENA_NEW(arena, Backlog));
    LIST_PUSH(arena, backlog->runs, run);
    return true;
}

/* Returns the length of the part that is sound. A kill may have cut the last line short. */
static size_t read_runs(Log *log, const Buffer *text, size_t start) {
    int count = 0;
    for (char *end; (end = memchr(text->bytes + start, '\n', text->length - start));
         start = (size_t)(end + 1 - text->bytes), count++) {
        *end = '\0';
        if (!read_run(log, text->bytes + start)) {
            diag_warning(log->diagnostics, (Location){log->path, count + 2, 1},
                         "the log is damaged here, so the runs from here on will be repeated");
            break;
        }
    }
    if (count > 0)
        tell("resuming from the %d run%s in %s", count, plural(count), log->path);
    return start;
}

static bool refuse(const Log *log, const char *reason) {
    diag_error(log->diagnostics, (Location){0}, "cannot use '%s' as the log: %s", log->path, reason);
    return false;
}

/* A full disk may take only the start of a line. */
static bool undo_line(const Log *log, off_t start) {
    refuse(log, strerror(errno));
    if (start >= 0 && ftruncate(log->file, start) != 0)
        diag_note(log->diagnostics, (Location){0}, "its last line may be cut short");
    return false;
}

static bool append(const Log *log, const char *text) {
    struct stat status;
    off_t start = fstat(log->file, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
    for (size_t left = strlen(text); left > 0;) {
        ssize_t written = write(log->file, text, left);
        if (written < 0)
            return undo_line(log, start);
        text += written;
        left -= (size_t)written;
    }
    return true;
}

/* The processes of a search that was just killed take a moment to end. */
static bool lock(const Log *log) {
    enum { ATTEMPTS = 20, PAUSE_MICROSECONDS = 100000 };
    for (int i = 0; i < ATTEMPTS; i++) {
        if (flock(log->file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return true;
        usleep(PAUSE_MICROSECONDS);
    }
    return refuse(log, "another search is using it");
}

static bool load(Log *log, const char *heading, bool restarts) {
    Buffer text = buffer_new(log->diagnostics->arena);
    if (!buffer_read_file(&text, log->path))
        return refuse(log, strerror(errno));
    const char *version = word_after(text.bytes, MAGIC);
    bool is_cut_short = text.length < strlen(MAGIC) && memcmp(text.bytes, MAGIC, text.length) == 0;
    if (!version && !is_cut_short)
        return refuse(log, "it is another kind of file; name a new one with --log");
    if (version && strtol(version, NULL, 10) > VERSION && !restarts)
        return refuse(log, "a newer accc-tune wrote it; --restart replaces it");
    bool resumes = !restarts && word_after(text.bytes, heading);
    if (version && !resumes && !restarts)
        tell("starting afresh, since %s is of another program or other options", log->path);
    if (ftruncate(log->file, resumes ? (off_t)read_runs(log, &text, strlen(heading)) : 0) != 0)
        return refuse(log, strerror(errno));
    return resumes || append(log, heading);
}

Log *log_open(Diagnostics *diagnostics, const char *path, uint64_t fingerprint, bool restarts) {
    Log *log = ARENA_NEW(diagnostics->arena, Log);
    *log = (Log){.diagnostics = diagnostics, .path = path};
    log->file = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    const char *heading = arena_format(diagnostics->arena, MAGIC "%d %016" PRIx64 "\n", VERSION, fingerprint);
    struct stat status;
    bool is_open = log->file < 0 || fstat(log->file, &status) != 0 ? refuse(log, strerror(errno))
                   : S_ISREG(status.st_mode)                       ? lock(log) && load(log, heading, restarts)
                                                                   : append(log, heading);
    return is_open ? log : NULL;
}

bool log_has(const Log *log, const char *key) {
    const Backlog *backlog = map_get_name(&log->backlogs, key);
    return backlog && backlog->taken < backlog->runs.count;
}

bool log_take(Log *log, const char *key, Run *run) {
    if (!log_has(log, key))
        return false;
    Backlog *backlog = map_get_name(&log->backlogs, key);
    *run = backlog->runs.items[backlog->taken++];
    return true;
}

bool log_add(Log *log, const char *key, const Run *run) {
    Arena arena = {0};
    Buffer line = buffer_new(&arena);
    buffer_printf(&line, "%s\t%s\t%.17g\t%.17g\t%.17g\t%s", key, outcome_names[run->outcome], run->wall_seconds,
                  run->cpu_seconds, run->seconds, run->is_modelled ? "modelled" : "measured");
    put_field(&line, run->device);
    put_field(&line, run->text);
    buffer_putc(&line, '\n');
    bool is_added = append(log, line.bytes);
    arena_free(&arena);
    return is_added;
}
