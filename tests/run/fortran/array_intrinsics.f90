! The intrinsics that reduce or rearrange arrays.
include 'parts/checks.inc'

program array_intrinsics
    use checks
    implicit none
    integer, parameter :: n = 9
    integer :: a(3, 4, n), got(14, n), want(14, n), total, i
    a = reshape([(mod(i * 37, 101) - 50, i=1, size(a))], shape(a))
    call each_plane(got, .true.)
    call each_plane(want, .false.)
    do i = 1, size(got, 1)
        call check(all(got(i, :) == want(i, :)), 'in a loop, result ' // achar(iachar('a') + i - 1))
    end do

    !$acc kernels
    total = sum(a) + maxval(abs(a(2, :, :)))
    !$acc end kernels
    call check(total == sum(a) + maxval(abs(a(2, :, :))), 'under kernels')
contains
    subroutine each_plane(r, on_device)
        integer, intent(out) :: r(14, n)
        logical, intent(in) :: on_device
        integer :: square(3, 3), folded(2, 6), k
        !$acc parallel loop private(square, folded) copyout(r) if(on_device)
        do k = 1, n
            r(1, k) = sum(a(:, :, k), mask=a(:, :, k) > 0)
            r(2, k) = maxval(a(:, 2, k)) - minval(a(1, :, k) * 2)
            r(3, k) = dot_product(a(:, 1, k), a(3:1:-1, 4, k))
            r(4, k) = count(a(:, :, k) < 0) + merge(100, 0, any(a(:, 1, k) > 30)) + merge(200, 0, all(a(:, 1, k) < 45))
            r(5:7, k) = sum(a(:, :, k), dim=2)
            square = matmul(a(:, :, k), transpose(a(:, :, k)))
            square = matmul(square, a(:, 1:3, k))
            r(8:10, k) = matmul(square, [1, 2, 3])
            folded = reshape(a(:, :, k), [2, 6])
            r(11:12, k) = folded(:, 5)
            r(13, k) = product(a(1:2, 1, k)) + sum(a(1, k:1, k))
            r(14, k) = size(a(:, 2:, k)) + sum(shape(folded))
        end do
    end subroutine
end program
