! Function results and automatic arrays of another file, whose sizes follow from the arguments.
! with: parts/sized_routines.f90
include 'parts/checks.inc'

program sizes_across_files
    use checks
    use sized_results
    implicit none
    !$acc routine(rotate) seq
    type(mesh) :: grid
    integer :: a(4, 30), sums(3, 30), totals(4), n, j, calls

    grid = mesh([5, 1])
    n = 4
    a = reshape([(j * [1, 2, 4, 8], j=1, 30)], shape(a))
    totals = 0
    !$acc parallel loop private(calls) reduction(+:totals(2:n))
    do j = 1, 30
        sums(1, j) = sum(differences(a(:, j)))
        sums(2, j) = sum(padded(n - 2, a(:, j), grid))
        a(:, j) = reversed(a(:, j))
        calls = j
        call rotate(n, a(1, j), calls)
        sums(3, j) = calls
        totals(2:n) = totals(2:n) + a(2:n, j)
    end do
    call check(all(sums == reshape([(7 * j, 3 * j + 4, j + 1, j=1, 30)], shape(sums))), 'sizes of results')
    call check(all(a == reshape([(j * [4, 2, 1, 8], j=1, 30)], shape(a))), 'an automatic array')
    call check(all(totals == 465 * [0, 2, 1, 8]), 'a section in a region that is finished at link time')
end program
