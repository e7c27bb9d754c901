#include "frontend/driver/host/mpi.h"

#include "frontend/driver/support/words.h"

#include <string.h>
#include <unistd.h>

#define OPEN_MPI "Open MPI (libopenmpi-dev and openmpi-bin on Debian and Ubuntu)"

const char *mpi_obstacle(Arena *arena, const Installation *installation) {
    if (access(arena_format(arena, "%s/libaccc_xmp.so", installation->library_dir), F_OK) != 0)
        return "-fxmp needs MPI, and accc was built without it: install " OPEN_MPI " or MPICH, and build accc again";
    StringList words = mpi_link_options(arena, false);
    LIST_FOR (word, words)
        if (word[0] == '/' && access(word, F_OK) != 0)
            return arena_format(arena, "-fxmp needs the MPI that accc was built with, and '%s' is missing: install %s",
                                word, strstr(word, "openmpi") ? OPEN_MPI : "that MPI");
    return NULL;
}

StringList mpi_compile_options(Arena *arena, bool is_fortran) {
    StringList words = words_split_quoted(arena, is_fortran ? ACCC_MPI_FORTRAN_INCLUDES : "");
    words_add(arena, &words, words_split_quoted(arena, ACCC_MPI_C_INCLUDES));
    return words;
}

StringList mpi_link_options(Arena *arena, bool has_fortran) {
    StringList words = words_split_quoted(arena, has_fortran ? ACCC_MPI_FORTRAN_LIBRARIES : "");
    words_add(arena, &words, words_split_quoted(arena, ACCC_MPI_C_LIBRARIES));
    return words;
}
