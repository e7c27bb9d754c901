! The Himeno benchmark from plain OpenACC directives: Jacobi sweeps of a 19-point stencil for a pressure equation, in
! single precision. Only the residual is summed in double, since a single-precision sum stalls on the large grids.
!     himeno [XS|S|M|L [SWEEPS]]
include 'harness.inc'

module poisson
    use harness
    implicit none
    real(real32), parameter :: omega = 0.8
    integer :: ni, nj, nk
    real(real32), allocatable, dimension(:, :, :) :: p, next, source, inside
    ! The weights of the upper neighbours and the centre, of the diagonal neighbours, and of the lower neighbours.
    real(real32), allocatable, dimension(:, :, :, :) :: a, b, c
contains
    subroutine allocate_grid(edge)
        integer, intent(in) :: edge
        ni = 2 * edge
        nj = edge
        nk = edge
        allocate (p(ni, nj, nk), next(ni, nj, nk), source(ni, nj, nk), inside(ni, nj, nk))
        allocate (a(ni, nj, nk, 4), b(ni, nj, nk, 3), c(ni, nj, nk, 3))
    end subroutine

    subroutine set_standard_problem()
        integer :: k
        a(:, :, :, 1:3) = 1
        a(:, :, :, 4) = 1.0 / 6
        b = 0
        c = 1
        source = 0
        inside = 1
        do k = 1, nk
            p(:, :, k) = (real(k - 1) / (nk - 1))**2
        end do
    end subroutine

    ! The standard problem is too smooth to show a wrong subscript.
    subroutine set_random_problem()
        call random_number(a)
        call random_number(b)
        call random_number(c)
        call random_number(source)
        call random_number(inside)
        call random_number(p)
    end subroutine

    subroutine sweep(residual)
        real(real64), intent(out) :: residual
        real(real32) :: around, change
        integer :: i, j, k
        residual = 0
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
        !$acc parallel loop collapse(3) present(p, next)
        do k = 2, nk - 1
            do j = 2, nj - 1
                do i = 2, ni - 1
                    p(i, j, k) = next(i, j, k)
                end do
            end do
        end do
    end subroutine

    real(real64) function timed_sweeps(sweeps, residual) result(seconds)
        integer, intent(in) :: sweeps
        real(real64), intent(out) :: residual
        real(real64) :: start
        integer :: done
        !$acc data copyin(a, b, c, source, inside) copy(p) create(next)
        start = wall_seconds()
        do done = 1, sweeps
            call sweep(residual)
        end do
        seconds = wall_seconds() - start
        !$acc end data
    end function

    ! The stencil again, for the host and in double precision, one axis at a time.
    real(real64) function serial_change(before, i, j, k) result(change)
        real(real32), intent(in) :: before(:, :, :)
        integer, intent(in) :: i, j, k
        integer, parameter :: axes(3, 3) = reshape([1, 0, 0, 0, 1, 0, 0, 0, 1], [3, 3])
        integer :: axis, u(3), v(3)
        change = source(i, j, k)
        do axis = 1, 3
            u = axes(:, axis)
            v = axes(:, mod(axis, 3) + 1)
            change = change + a(i, j, k, axis) * at(u) + c(i, j, k, axis) * at(-u) &
                   + b(i, j, k, axis) * (at(u + v) - at(u - v) - at(v - u) + at(-u - v))
        end do
        change = (change * a(i, j, k, 4) - before(i, j, k)) * inside(i, j, k)
    contains
        real(real64) function at(offset)
            integer, intent(in) :: offset(3)
            at = before(i + offset(1), j + offset(2), k + offset(3))
        end function
    end function

    ! Sweeps once on the device, and compares every point and the residual with the host's.
    logical function next_sweep_is_right(residual_tolerance) result(right)
        real(real64), intent(in) :: residual_tolerance
        real(real32), allocatable :: before(:, :, :)
        real(real64) :: seconds, residual, serial_residual, change
        integer :: i, j, k
        allocate (before, source=p)
        seconds = timed_sweeps(1, residual)
        right = .true.
        serial_residual = 0
        do k = 2, nk - 1
            do j = 2, nj - 1
                do i = 2, ni - 1
                    change = serial_change(before, i, j, k)
                    serial_residual = serial_residual + change**2
                    right = right .and. abs(before(i, j, k) + omega * change - p(i, j, k)) <= 1e-5
                end do
            end do
        end do
        right = right .and. abs(residual - serial_residual) <= residual_tolerance * serial_residual
    end function
end module

program himeno
    use poisson
    implicit none
    character(2), parameter :: sizes(4) = ['XS', 'S ', 'M ', 'L ']
    integer, parameter :: operations_per_point = 34
    real(real64) :: seconds, residual, points
    integer :: chosen, sweeps
    logical :: random_is_right, standard_is_right

    chosen = findloc(sizes == word_argument(1, 'XS'), .true., dim=1)
    if (chosen == 0) then
        write (error_unit, '(a)') 'the size must be XS, S, M or L'
        stop 1
    end if
    sweeps = count_argument(2, 'sweeps', 1, 2)
    call allocate_grid(16 * 2**chosen)
    print '(a, 3(i0, a), i0, a)', 'Himeno: ', ni, ' x ', nj, ' x ', nk, ', ', sweeps, ' sweeps'

    call set_random_problem()
    random_is_right = next_sweep_is_right(1e-5_real64) ! Also warms up.
    call set_standard_problem()
    seconds = timed_sweeps(sweeps, residual)
    ! Here a change is a difference of nearly equal numbers, of which single precision keeps few digits.
    standard_is_right = next_sweep_is_right(0.1_real64)

    print '(a, es13.6)', 'residual', residual
    points = real(ni - 2, real64) * (nj - 2) * (nk - 2)
    call report(1e-9_real64 * operations_per_point * points * sweeps / seconds, 'GFLOP/s', &
                random_is_right .and. standard_is_right)
end program
