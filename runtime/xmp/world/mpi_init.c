/* Declarations outside functions start MPI before main does. These take the place of MPI's own functions, through its
 * profiling interface, so that the program may still call them. */
#include <mpi.h>
#include <stddef.h>

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
    int is_started;
    PMPI_Initialized(&is_started);
    return is_started ? PMPI_Query_thread(provided) : PMPI_Init_thread(argc, argv, required, provided);
}

int MPI_Init(int *argc, char ***argv) {
    int is_started;
    PMPI_Initialized(&is_started);
    return is_started ? MPI_SUCCESS : PMPI_Init(argc, argv);
}

/* Fortran's bindings bypass those above. With mpi_f08 the status is optional. */
void mpi_init_thread_(const MPI_Fint *required, MPI_Fint *provided, MPI_Fint *status) {
    int result = MPI_Init_thread(NULL, NULL, *required, provided);
    if (status)
        *status = result;
}

void mpi_init_(MPI_Fint *status) {
    int result = MPI_Init(NULL, NULL);
    if (status)
        *status = result;
}

void mpi_init_thread_f08_(const MPI_Fint *required, MPI_Fint *provided, MPI_Fint *status) {
    mpi_init_thread_(required, provided, status);
}

void mpi_init_f08_(MPI_Fint *status) {
    mpi_init_(status);
}
