! Explicit-shape, automatic and assumed-size arrays with any bounds.
include 'parts/checks.inc'

program explicit_shapes
    use checks
    implicit none
    integer :: grid(-2:3, 0:4, 2), flat(60), i
    call number(grid, -2, 3, 5)
    call check(all(reshape(grid, [60]) == [(i, i=1, 60)]), 'bounds from arguments')
    flat = 0
    call mark_rows(flat(11), 10, 4)
    call check(all(flat == [(merge(1, 0, i > 10 .and. i <= 50 .and. mod(i, 10) == 3), i=1, 60)]), 'assumed size')
    call automatic(7)
contains
    subroutine number(a, low, high, columns)
        integer, intent(in) :: low, high, columns
        integer, intent(out) :: a(low:high, 0:columns - 1, 2)
        integer :: i, j, k
        !$acc parallel loop collapse(3) copyout(a)
        do k = 1, 2
            do j = 0, columns - 1
                do i = lbound(a, 1), ubound(a, 1)
                    a(i, j, k) = i - low + 1 + size(a, 1) * (j + columns * (k - 1))
                end do
            end do
        end do
    end subroutine

    subroutine mark_rows(a, leading, columns)
        integer, intent(in) :: leading, columns
        integer, intent(inout) :: a(leading, *)
        integer :: j
        !$acc parallel loop copy(a(:, 1:columns))
        do j = 1, columns
            a(3, j) = 1
        end do
    end subroutine

    subroutine automatic(length)
        integer, value :: length
        integer :: work(length, 2), i, declared
        declared = length
        length = 1
        !$acc parallel loop
        do i = 1, declared
            work(i, 1) = i
            work(i, 2) = size(work)
        end do
        call check(all(work(:, 1) == [(i, i=1, 7)]) .and. all(work(:, 2) == 14), 'bounds are fixed on entry')
    end subroutine
end program
