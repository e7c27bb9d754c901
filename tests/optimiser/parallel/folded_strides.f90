! Scalar code that runs at the end of a reduction finds elements whose strides only the launcher knows.
! targets: cuda
program folded_strides
    implicit none
    integer, pointer :: a(:, :), b(:)
    integer :: i, results(1)
    allocate (a(2000, 3), b(0:4))
    a = reshape([(i, i=1, 6000)], shape(a))
    b = [5, 6, 7, 8, 9]
    !$acc kernels
    results(1) = minval(a(:, 2)) + b(2)
    !$acc end kernels
    if (results(1) /= 2008) error stop 1
end program
