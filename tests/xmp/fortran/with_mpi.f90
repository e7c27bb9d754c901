! The program starts and ends MPI itself, although the main program's declarations have started it already.
! ranks: 1 3
include '../../run/fortran/parts/checks.inc'

program with_mpi
    use checks
    use mpi
    use xmp_lib
    implicit none
    !$xmp nodes p(*)
    integer :: status, me, first
    call mpi_init(status)
    call check(status == mpi_success, 'mpi_init')
    call mpi_comm_rank(mpi_comm_world, me, status)
    call check(me + 1 == xmp_node_num(), 'the rank')
    !$xmp task on p(xmp_num_nodes() / 2 + 1:)
    first = me
    call mpi_bcast(first, 1, mpi_integer, 0, xmp_get_mpi_comm(), status)
    call check(first == xmp_all_num_nodes() / 2, 'the communicator of a task')
    !$xmp end task
    call mpi_finalize(status)
end program
