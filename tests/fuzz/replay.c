/* Stands in for libFuzzer: gives each file that is named to the fuzzer, once. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "fuzzer.h"

static bool replay(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    struct stat status;
    size_t size = fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0;
    /* No room to spare, so that ASan sees a read past the end. */
    uint8_t *data = malloc(size ? size : 1);
    bool was_read = data && fread(data, 1, size, file) == size;
    fclose(file);
    if (was_read)
        LLVMFuzzerTestOneInput(data, size);
    free(data);
    return was_read;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fprintf(stderr, "usage: %s INPUT...\n", argv[0]);
        return 2;
    }
    for (int i = 1; i < argc; i++) {
        fprintf(stderr, "%s\n", argv[i]);
        if (!replay(argv[i])) {
            perror(argv[i]);
            return 1;
        }
    }
    return 0;
}
