! The Himeno benchmark: Jacobi sweeps of a 19-point stencil for a pressure equation, in single precision. Only the
! residual is summed in double, since a single-precision sum stalls on the large grids. This is all of the benchmark but
! the sweeps.
module poisson
    use harness
    implicit none
    real(real32), parameter :: omega = 0.8
    integer :: ni, nj, nk
    real(real32), allocatable, dimension(:, :, :) :: p, next, source, inside
    ! The weights of the upper neighbours and the centre, of the diagonal neighbours, and of the lower neighbours.
    real(real32), allocatable, dimension(:, :, :, :) :: a, b, c

    abstract interface
        ! Returns the seconds that the sweeps took, with the arrays already on the device.
        real(real64) function relaxation(sweeps, residual)
            import :: real64
            integer, intent(in) :: sweeps
            real(real64), intent(out) :: residual
        end function
    end interface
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

    ! The stencil again, for the host and in double precision: the inner points of a row, one axis at a time.
    subroutine serial_changes(before, j, k, change)
        real(real32), intent(in) :: before(ni, nj, nk)
        integer, intent(in) :: j, k
        real(real64), intent(out) :: change(2:ni - 1)
        integer, parameter :: axes(3, 3) = reshape([1, 0, 0, 0, 1, 0, 0, 0, 1], [3, 3])
        integer :: axis, u(3), v(3)
        change = source(2:ni - 1, j, k)
        do axis = 1, 3
            u = axes(:, axis)
            v = axes(:, mod(axis, 3) + 1)
            call add(a, u, 1)
            call add(c, -u, 1)
            call add(b, u + v, 1)
            call add(b, u - v, -1)
            call add(b, v - u, -1)
            call add(b, -u - v, 1)
        end do
        change = (change * a(2:ni - 1, j, k, 4) - before(2:ni - 1, j, k)) * inside(2:ni - 1, j, k)
    contains
        subroutine add(weight, offset, factor)
            real(real32), intent(in) :: weight(ni, nj, nk, *)
            integer, intent(in) :: offset(3), factor
            change = change + real(factor, real64) * weight(2:ni - 1, j, k, axis) &
                            * before(2 + offset(1):ni - 1 + offset(1), j + offset(2), k + offset(3))
        end subroutine
    end subroutine

    ! Sweeps once on the device, and compares every point and the residual with the host's.
    logical function next_sweep_is_right(timed_sweeps, residual_tolerance) result(right)
        procedure(relaxation) :: timed_sweeps
        real(real64), intent(in) :: residual_tolerance
        real(real32), allocatable :: before(:, :, :)
        real(real64) :: seconds, residual, serial_residual, change(2:ni - 1)
        integer :: j, k
        allocate (before, source=p)
        seconds = timed_sweeps(1, residual)
        right = .true.
        serial_residual = 0
        do k = 2, nk - 1
            do j = 2, nj - 1
                call serial_changes(before, j, k, change)
                serial_residual = serial_residual + sum(change**2)
                right = right .and. all(abs(before(2:ni - 1, j, k) + omega * change - p(2:ni - 1, j, k)) <= 1e-5)
            end do
        end do
        right = right .and. abs(residual - serial_residual) <= residual_tolerance * serial_residual
    end function

    subroutine himeno_main(timed_sweeps)
        procedure(relaxation) :: timed_sweeps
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
        random_is_right = next_sweep_is_right(timed_sweeps, 1e-5_real64) ! Also warms up.
        call set_standard_problem()
        seconds = timed_sweeps(sweeps, residual)
        ! Here a change is a difference of nearly equal numbers, of which single precision keeps few digits.
        standard_is_right = next_sweep_is_right(timed_sweeps, 0.1_real64)

        print '(a, es13.6)', 'residual', residual
        points = real(ni - 2, real64) * (nj - 2) * (nk - 2)
        call report(1e-9_real64 * operations_per_point * points * sweeps / seconds, 'GFLOP/s', &
                    random_is_right .and. standard_is_right)
    end subroutine
end module
