! Fortran's loops and array statements under kernels, against the same code on the host.
! targets: host cuda
program arrays
    implicit none
    integer, parameter :: n = 37, m = 41
    integer, target :: data(n, m, 3, 2)
    integer :: results(4, 2), i, shift
    do shift = 0, 2
        data = reshape([(mod(i * 37, 101) - 50, i=1, n * m * 3), (mod(i * 37, 101) - 50, i=1, n * m * 3)], shape(data))
        call work(data(:, :, 1, 1), data(:, :, 2, 1), data(n:1:-1, :m - shift, 3, 1), shift, results(:, 1))
        call work_on_host(data(:, :, 1, 2), data(:, :, 2, 2), data(n:1:-1, :m - shift, 3, 2), shift, results(:, 2))
        if (any(data(:, :, :, 1) /= data(:, :, :, 2)) .or. any(results(:, 1) /= results(:, 2))) error stop 1
    end do
contains
    subroutine work(a, b, c, shift, results)
        integer, target :: a(:, :)
        integer :: b(:, :), c(:, :), shift, results(4), i, j, kept, temporary, carried, column(size(a, 1)), pair(2)
        integer, pointer :: p(:), q(:)
        p => a(1:n - 2, 1)
        q => a(1 + shift:n - 2 + shift, 1)
        carried = 0
        kept = 0
        !$acc data copy(a, b)
        !$acc kernels
        include 'parts/statements.inc'
        !$acc end kernels
        !$acc end data
        results(3:4) = [kept, carried]
    end subroutine

    subroutine work_on_host(a, b, c, shift, results)
        integer, target :: a(:, :)
        integer :: b(:, :), c(:, :), shift, results(4), i, j, kept, temporary, carried, column(size(a, 1)), pair(2)
        integer, pointer :: p(:), q(:)
        p => a(1:n - 2, 1)
        q => a(1 + shift:n - 2 + shift, 1)
        carried = 0
        kept = 0
        include 'parts/statements.inc'
        results(3:4) = [kept, carried]
    end subroutine
end program
