/* A file that takes the place of the old one only once it is complete. */
#ifndef ACCC_RUNTIME_CORE_PROFILE_OUTPUT_FILE_H
#define ACCC_RUNTIME_CORE_PROFILE_OUTPUT_FILE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct OutputFile {
    FILE *out;
    const char *path;
    char *draft_path; /* NULL if it is written in place: a device, a pipe, a link, or in a folder that is closed. */
} OutputFile;

/* Both return false, with errno set, if they fail. */
bool output_file_open(OutputFile *file, const char *path);
bool output_file_close(OutputFile *file);

#endif
