! Loops that nodes share with OpenMP and OpenACC, in either order, under default clauses that name nothing of the
! translation's.
! ranks: 1 3
! targets: host cuda
! options: -fopenmp
! env: OMP_NUM_THREADS=2
include '../../run/fortran/parts/checks.inc'

program threads
    use checks
    implicit none
    integer, parameter :: n = 11
    !$xmp nodes p(*)
    !$xmp template t(n)
    !$xmp distribute t(cyclic(2)) onto p
    integer, allocatable :: a(:, :)
    integer :: b(n), got(n), i, j, total
    !$xmp align a(*, j) with t(j)
    !$xmp align b(j) with t(j)

    !$omp parallel
    !$omp end parallel
    allocate (a(3, n))
    !$omp parallel do default(private) shared(a) collapse(2)
    !$xmp loop on t(j)
    do j = 1, n
        do i = 1, size(a, 1)
            a(i, j) = i * j
        end do
    end do
    !$omp end parallel do
    total = 0
    !$xmp loop on t(j) reduction(+:total)
    !$omp parallel do default(none) shared(a, b) &
    !$omp& reduction(+:total)
    do j = 1, n
        total = total + sum(a(:, j))
        b(j) = -1
    end do
    call check(total == 3 * n * (n + 1), 'OpenMP')

    !$acc data copyin(a(:, 1:n)) create(b)
    !$acc parallel loop default(none) present(a, b)
    !$xmp loop on t(j)
    do j = 1, n
        b(j) = a(2, j) + size(a, 2) + ubound(b, 1)
    end do
    !$acc update self(b(4:9))
    !$xmp gmove
    got = b
    call check(all(got(4:9) == [(2 * j + 2 * n, j=4, 9)]), 'OpenACC')
    !$acc end data
    deallocate (a)
end program
