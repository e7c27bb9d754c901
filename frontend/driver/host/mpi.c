#include "frontend/driver/host/mpi.h"

#include "frontend/driver/support/words.h"

#include <unistd.h>

bool mpi_check_installation(Diagnostics *diagnostics, const Installation *installation) {
    if (access(arena_format(diagnostics->arena, "%s/libaccc_xmp.so", installation->library_dir), F_OK) == 0)
        return true;
    diag_error(diagnostics, (Location){0},
               "-fxmp needs MPI, and accc was built without it: install Open MPI (libopenmpi-dev and openmpi-bin on "
               "Debian and Ubuntu) or MPICH, and build accc again");
    return false;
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
