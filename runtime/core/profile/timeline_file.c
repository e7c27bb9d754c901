/* Each rank locks the file as it exits, and adds its events in place of the closing brackets. The head has a digit for
 * each rank, which is 1 once it has done so. A file of another job, or that has the rank already, is from an earlier
 * run, and is replaced. */
#include "runtime/core/profile/timeline_file.h"

#include "runtime/core/profile/json.h"
#include "runtime/core/profile/output_file.h"
#include "runtime/core/profile/timeline_events.h"
#include "runtime/core/support/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define BEFORE_ORIGIN "{\"otherData\": {\"accc_trace_version\": 1, \"origin_unix_ns\": \""

enum { ORIGIN_DIGITS = 19 };

static const char after_ranks[] = "\"},\n\"displayTimeUnit\": \"ns\", \"traceEvents\": [\n", closing[] = "\n]}\n";

/* Other ranks may have started before the one that writes the head, and times must not be negative. */
static const double seconds_of_head_start = 60;

typedef struct Head {
    char *text;
    size_t length, first_rank;      /* The offset of its digit. */
    long long origin, clock_offset; /* In nanoseconds. */
} Head;

/* What must be added to the wall clock's seconds to count from 1970, which all nodes agree on. */
static long long clock_offset_in_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec - (long long)(wall_seconds() * 1e9);
}

static bool make_head(Head *head, const Timeline *timeline, Rank rank) {
    head->clock_offset = clock_offset_in_nanoseconds();
    head->origin =
        head->clock_offset + (long long)((timeline->origin - (rank.count > 1) * seconds_of_head_start) * 1e9);
    FILE *out = open_memstream(&head->text, &head->length);
    if (!out)
        return false;
    fprintf(out, BEFORE_ORIGIN "%0*lld\", \"job\": ", ORIGIN_DIGITS, head->origin);
    print_json_string(out, rank.job);
    fputs(", \"ranks_written\": \"", out);
    head->first_rank = (size_t)ftell(out);
    for (int i = 0; i < rank.count; i++)
        fputc('0' + (i == rank.number), out);
    fputs(after_ranks, out);
    return fclose(out) == 0;
}

static bool has_text_at(int file, off_t offset, const char *text, size_t length) {
    char *found = allocate_zeroed(length, 1);
    bool has = pread(file, found, length, offset) == (ssize_t)length && memcmp(found, text, length) == 0;
    free(found);
    return has;
}

/* If the file is one that other ranks of this run have written, takes its origin and returns where its events end.
 * Otherwise returns 0. */
static off_t join_other_ranks(int file, Head *head, Rank rank) {
    const size_t origin_at = strlen(BEFORE_ORIGIN), job_at = origin_at + ORIGIN_DIGITS;
    char origin[ORIGIN_DIGITS + 1] = "";
    off_t end = lseek(file, -(off_t)strlen(closing), SEEK_END);
    if (end <= 0 || !has_text_at(file, end, closing, strlen(closing)) || !has_text_at(file, 0, head->text, origin_at) ||
        !has_text_at(file, (off_t)job_at, head->text + job_at, head->first_rank - job_at) ||
        !has_text_at(file, (off_t)head->first_rank + rank.number, "0", 1) ||
        !has_text_at(file, (off_t)head->first_rank + rank.count, after_ranks, strlen(after_ranks)) ||
        pread(file, origin, ORIGIN_DIGITS, (off_t)origin_at) != ORIGIN_DIGITS)
        return 0;
    head->origin = strtoll(origin, NULL, 10);
    return end;
}

/* `lead` comes before the events. */
static void print_events(FILE *out, const char *lead, const Head *head, const Timeline *timeline, Rank rank) {
    fputs(lead, out);
    print_timeline_events(out, timeline, rank, (double)(head->origin - head->clock_offset) / 1e9);
    fputs(closing, out);
}

/* After the other ranks' events, which stop at `end`, or with 0 as the first. */
static bool write_events(int file, off_t end, const Head *head, const Timeline *timeline, Rank rank) {
    FILE *out = fdopen(dup(file), "w");
    if (!out)
        return false;
    print_events(out, end ? ",\n" : head->text, head, timeline, rank);
    bool has_failed = ferror(out);
    return fclose(out) == 0 && !has_failed;
}

/* Leaves the file as the other ranks wrote it, or removes it if there were none. */
static void take_back(int file, const char *path, off_t end) {
    int cause = errno;
    if (end == 0 || ftruncate(file, end) != 0 || pwrite(file, closing, strlen(closing), end) < 0)
        unlink(path);
    errno = cause;
}

static bool add_to_file(int file, const char *path, const Timeline *timeline, Rank rank) {
    Head head;
    struct stat status;
    if (fstat(file, &status) != 0 || !make_head(&head, timeline, rank))
        return false;
    bool is_regular = S_ISREG(status.st_mode);
    off_t end = is_regular ? join_other_ranks(file, &head, rank) : 0;
    bool is_written = (!is_regular || (ftruncate(file, end) == 0 && lseek(file, end, SEEK_SET) == end)) &&
                      write_events(file, end, &head, timeline, rank) &&
                      (!end || pwrite(file, "1", 1, (off_t)head.first_rank + rank.number) == 1);
    if (!is_written && is_regular)
        take_back(file, path, end);
    free(head.text);
    return is_written;
}

static bool lock_file(int file) {
    while (flock(file, LOCK_EX) != 0)
        if (errno != EINTR)
            return false;
    return true;
}

static bool close_after(int file, bool is_written) {
    int cause = errno;
    close(file);
    errno = cause;
    return is_written;
}

/* For a process that is alone or does not know its job, or whose file system has no locks. */
static bool write_own_file(const char *shared_path, const Timeline *timeline, Rank rank) {
    Head head;
    if (!make_head(&head, timeline, rank))
        return false;
    char *path = rank.number ? numbered_path(shared_path, "", rank.number) : copy_text(shared_path);
    OutputFile file;
    if (output_file_open(&file, path))
        print_events(file.out, head.text, &head, timeline, rank);
    bool is_written = file.out && output_file_close(&file);
    free(path);
    free(head.text);
    return is_written;
}

bool write_timeline(const char *path, const Timeline *timeline, Rank rank) {
    if (rank.count == 1)
        return write_own_file(path, timeline, rank);
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0)
        return false;
    return close_after(file, lock_file(file) ? add_to_file(file, path, timeline, rank)
                                             : write_own_file(path, timeline, (Rank){rank.number, 1, ""}));
}
