/* The process's place in an MPI job, as the launcher's environment variables give it. */
#ifndef ACCC_RUNTIME_CORE_SUPPORT_RANKS_H
#define ACCC_RUNTIME_CORE_SUPPORT_RANKS_H

typedef struct Rank {
    int number, count; /* 0 and 1 outside a job. The count is also 1 if it is not known. */
    const char *job;   /* The same for all ranks of a job. Empty if the launcher does not say. */
} Rank;

Rank process_rank(void);

/* "run.json" becomes "run.LABELNUMBER.json". A device or a pipe keeps its name. The caller frees the result. */
char *numbered_path(const char *path, const char *label, int number);

#endif
