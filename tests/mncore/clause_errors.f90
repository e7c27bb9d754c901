! MN-Core's clauses are checked for every target.
subroutine wrong(n, a, line, held)
    implicit none
    integer :: n
    real(8) :: a(n, n), line(64)
    real(8), allocatable :: held(:, :, :)
    !$acc enter data copyin(a) l2(a[6]) ! expect-error: must be a power of two or MAX, but it is 6
    !$acc enter data copyin(a) l1(a[n]) ! expect-error: a number in 'l1' must be an integer constant
    !$acc enter data copyin(line) l2(line[2][2]) ! expect-error: 'line' has 1 dimension, but 'l2' gives 2
    !$acc enter data copyin(held) shadow(held[1][1]) ! expect-error: 'held' has 3 dimensions, but 'shadow' gives 2
    !$acc enter data copyin(held(:, :, 1)) l2(held[2][2][2]) ! expect-error: 'held' has 2 dimensions
    !$acc enter data copyin(a) l2(line[4]) ! expect-error: 'line' in 'l2' must be in a data clause
    !$acc enter data copyin(n) l2(n[4]) ! expect-error: 'n' is not an array
end subroutine
