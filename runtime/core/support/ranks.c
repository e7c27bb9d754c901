#include "runtime/core/support/ranks.h"

#include "runtime/core/support/failure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_RANKS = 1 << 24 };

typedef struct Launcher {
    const char *number, *count, *job;
} Launcher;

/* Slurm comes last, since its variables also reach what mpirun starts. */
static const Launcher launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "PMIX_NAMESPACE"},
    {"PMI_RANK", "PMI_SIZE", "PMI_JOBID"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_JOB_ID"},
};

/* Returns -1 unless the variable holds a number that could count ranks. */
static int number_in(const char *variable) {
    const char *text = getenv(variable);
    char *end;
    long value = text && *text ? strtol(text, &end, 10) : -1;
    return value >= 0 && value <= MOST_RANKS && !*end ? (int)value : -1;
}

Rank process_rank(void) {
    for (size_t i = 0; i < sizeof launchers / sizeof *launchers; i++) {
        const char *job = getenv(launchers[i].job);
        Rank rank = {number_in(launchers[i].number), number_in(launchers[i].count), job ? job : ""};
        if (rank.number >= 0 && rank.number < rank.count)
            return rank;
    }
    return (Rank){0, 1, ""};
}

char *numbered_path(const char *path, const char *label, int number) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return copy_text(path);
    const char *ending = strrchr(path, '.');
    if (!ending || strchr(ending, '/'))
        ending = path + strlen(path);
    size_t size = strlen(path) + strlen(label) + sizeof ".-2147483648";
    char *numbered = allocate_zeroed(size, 1);
    snprintf(numbered, size, "%.*s.%s%d%s", (int)(ending - path), path, label, number, ending);
    return numbered;
}
