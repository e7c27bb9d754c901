! The Himeno benchmark with XcalableACC: slabs of the grid stay on the nodes' devices, and only their halos move.
!     himeno [XS|S|M|L [SWEEPS]]
include '../fortran/harness.inc'
include 'himeno_problem.inc'

module himeno_slabs
    use distributed_poisson
    implicit none
    real(real32), allocatable, dimension(:, :, :) :: p, next, source, inside
    real(real32), allocatable, dimension(:, :, :, :) :: a, b, c
    !$xmp nodes ranks(*)
    !$xmp template t(:)
    !$xmp distribute t(block) onto ranks
    !$xmp align (*, *, k) with t(k) :: p, next, source, inside
    !$xmp align (*, *, k, *) with t(k) :: a, b, c
    !$xmp shadow p(0, 0, 1)
contains
    subroutine set_up()
        integer :: i, j, k
        !$xmp template_fix t(nk)
        allocate (p(ni, nj, nk), next(ni, nj, nk), source(ni, nj, nk), inside(ni, nj, nk))
        allocate (a(ni, nj, nk, 4), b(ni, nj, nk, 3), c(ni, nj, nk, 3))
        !$xmp loop on t(k)
        do k = 1, nk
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

    subroutine sweep(residual)
        real(real64), intent(out) :: residual
        real(real32) :: around, change
        integer :: i, j, k
        !$xmp reflect (p) acc
        residual = 0
        !$xmp loop on t(k) reduction(+:residual)
        !$acc parallel loop collapse(3) reduction(+:residual) present(a, b, c, p, next, source, inside)
        do k = 2, nk - 1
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
        !$xmp loop on t(k)
        !$acc parallel loop collapse(3) present(p, next)
        do k = 2, nk - 1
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
        !$xmp loop on t(k) reduction(+:recounted_residual, wrong_points)
        do k = 1, nk
            do j = 1, nj
                do i = 1, ni
                    recounted_residual = recounted_residual + first_residual(p(i, j, k), i, j, k)
                    if (is_wrong(p(i, j, k), i, j, k)) wrong_points = wrong_points + 1
                end do
            end do
        end do
    end subroutine

    subroutine synchronise()
        !$xmp barrier
    end subroutine
end module

program himeno
    use himeno_slabs
    implicit none
    include 'himeno_main.inc'
end program
