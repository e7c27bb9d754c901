! The Himeno benchmark with plain MPI between the ranks, and the loops of ../himeno.f90 on each rank's device.
!     himeno [XS|S|M|L [SWEEPS]]
include '../../fortran/harness.inc'
include '../himeno_problem.inc'

module himeno_slabs
    use distributed_poisson
    use mpi
    implicit none
    real(real32), allocatable, dimension(:, :, :) :: p, next, source, inside
    real(real32), allocatable, dimension(:, :, :, :) :: a, b, c
    integer :: first_k, last_k, below, above, status
contains
    subroutine set_up()
        integer :: i, j, k, rank, rank_count
        call mpi_init(status)
        call mpi_comm_rank(mpi_comm_world, rank, status)
        call mpi_comm_size(mpi_comm_world, rank_count, status)
        if (rank_count > nk) error stop 'there are more ranks than planes'
        first_k = nk * rank / rank_count + 1
        last_k = nk * (rank + 1) / rank_count
        below = merge(rank - 1, mpi_proc_null, rank > 0)
        above = merge(rank + 1, mpi_proc_null, rank < rank_count - 1)
        allocate (p(ni, nj, first_k - 1:last_k + 1), next(ni, nj, first_k:last_k))
        allocate (source, inside, mold=next)
        allocate (a(ni, nj, first_k:last_k, 4), b(ni, nj, first_k:last_k, 3), c(ni, nj, first_k:last_k, 3))
        do k = first_k, last_k
            do j = 1, nj
                do i = 1, ni
                    a(i, j, k, :) = starting(field_a + [1, 2, 3, 4], i, j, k)
                    b(i, j, k, :) = starting(field_b + [1, 2, 3], i, j, k)
                    c(i, j, k, :) = starting(field_c + [1, 2, 3], i, j, k)
                    source(i, j, k) = starting(field_source, i, j, k)
                    inside(i, j, k) = starting(field_inside, i, j, k)
                    p(i, j, k) = starting(field_p, i, j, k)
                end do
            end do
        end do
        !$acc enter data copyin(a, b, c, source, inside, p) create(next)
    end subroutine

    subroutine exchange_halos()
        integer :: requests(4)
        call mpi_irecv(p(1, 1, first_k - 1), ni * nj, mpi_real, below, 0, mpi_comm_world, requests(1), status)
        call mpi_irecv(p(1, 1, last_k + 1), ni * nj, mpi_real, above, 0, mpi_comm_world, requests(2), status)
        !$acc update self(p(:, :, first_k)) if(below /= mpi_proc_null)
        call mpi_isend(p(1, 1, first_k), ni * nj, mpi_real, below, 0, mpi_comm_world, requests(3), status)
        !$acc update self(p(:, :, last_k)) if(above /= mpi_proc_null)
        call mpi_isend(p(1, 1, last_k), ni * nj, mpi_real, above, 0, mpi_comm_world, requests(4), status)
        call mpi_waitall(4, requests, mpi_statuses_ignore, status)
        !$acc update device(p(:, :, first_k - 1)) if(below /= mpi_proc_null)
        !$acc update device(p(:, :, last_k + 1)) if(above /= mpi_proc_null)
    end subroutine

    subroutine sweep(residual)
        real(real64), intent(out) :: residual
        real(real32) :: around, change
        integer :: i, j, k
        call exchange_halos()
        residual = 0
        !$acc parallel loop collapse(3) reduction(+:residual) present(a, b, c, p, next, source, inside)
        do k = max(first_k, 2), min(last_k, nk - 1)
            do j = 2, nj - 1
                do i = 2, ni - 1
                    around = a(i, j, k, 1) * p(i+1, j, k) + a(i, j, k, 2) * p(i, j+1, k) &
                           + a(i, j, k, 3) * p(i, j, k+1) &
                           + b(i, j, k, 1) * (p(i+1, j+1, k) - p(i+1, j-1, k) - p(i-1, j+1, k) + p(i-1, j-1, k)) &
                           + b(i, j, k, 2) * (p(i, j+1, k+1) - p(i, j-1, k+1) - p(i, j+1, k-1) + p(i, j-1, k-1)) &
                           + b(i, j, k, 3) * (p(i+1, j, k+1) - p(i-1, j, k+1) - p(i+1, j, k-1) + p(i-1, j, k-1)) &
                           + c(i, j, k, 1) * p(i-1, j, k) + c(i, j, k, 2) * p(i, j-1, k) &
                           + c(i, j, k, 3) * p(i, j, k-1) + source(i, j, k)
                    change = (around * a(i, j, k, 4) - p(i, j, k)) * inside(i, j, k)
                    residual = residual + change * change
                    next(i, j, k) = p(i, j, k) + omega * change
                end do
            end do
        end do
        call mpi_allreduce(mpi_in_place, residual, 1, mpi_double_precision, mpi_sum, mpi_comm_world, status)
        !$acc parallel loop collapse(3) present(p, next)
        do k = max(first_k, 2), min(last_k, nk - 1)
            do j = 2, nj - 1
                do i = 2, ni - 1
                    p(i, j, k) = next(i, j, k)
                end do
            end do
        end do
    end subroutine

    subroutine inspect(recounted_residual, wrong_points)
        real(real64), intent(out) :: recounted_residual
        integer, intent(out) :: wrong_points
        integer :: i, j, k
        recounted_residual = 0
        wrong_points = 0
        !$acc update self(p)
        do k = first_k, last_k
            do j = 1, nj
                do i = 1, ni
                    recounted_residual = recounted_residual + first_residual(p(i, j, k), i, j, k)
                    if (is_wrong(p(i, j, k), i, j, k)) wrong_points = wrong_points + 1
                end do
            end do
        end do
        call mpi_allreduce(mpi_in_place, recounted_residual, 1, mpi_double_precision, mpi_sum, mpi_comm_world, status)
        call mpi_allreduce(mpi_in_place, wrong_points, 1, mpi_integer, mpi_sum, mpi_comm_world, status)
    end subroutine

    subroutine synchronise()
        call mpi_barrier(mpi_comm_world, status)
    end subroutine
end module

program himeno
    use himeno_slabs
    implicit none
    include '../himeno_main.inc'
    call mpi_finalize(status)
end program
