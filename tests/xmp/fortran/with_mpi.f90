! The program starts and ends MPI itself, although the main program's declarations have started it already.
! ranks: 1 3
include '../../run/fortran/parts/checks.inc'

program with_mpi
    use checks
    use mpi
    use xmp_lib
    implicit none
    !$xmp nodes p(*)
    !$xmp template t(5)
    !$xmp distribute t(block) onto p
    integer :: status, me, first, a(5), whole(5)
    !$xmp align a(i) with t(i)
    call mpi_init(status)
    call check(status == mpi_success, 'mpi_init')
    call mpi_comm_rank(mpi_comm_world, me, status)
    call check(me + 1 == xmp_node_num(), 'the rank')
    !$xmp task on p(xmp_num_nodes() / 2 + 1:)
    first = me
    call mpi_bcast(first, 1, mpi_integer, 0, xmp_get_mpi_comm(), status)
    call check(first == xmp_all_num_nodes() / 2, 'the communicator of a task')
    !$xmp end task
    a = 7
    call mpi_barrier(mpi_comm_world, status)
    !$xmp task on p(1)
    !$xmp gmove in
    whole = a
    call check(all(whole == 7), 'the owners answer while they wait in the barrier of MPI')
    !$xmp end task
    call mpi_barrier(mpi_comm_world, status)
    call check(status == mpi_success, 'mpi_barrier')
    call mpi_finalize(status)
end program
