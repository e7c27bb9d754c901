! DO loops of any direction, step and kind, with labels, names and collapse, visit each point once.
include 'parts/checks.inc'

program do_loops
    use checks
    implicit none
    call stepped(1, 50, 1)
    call stepped(-9, 50, 7)
    call stepped(50, -9, -4)
    call stepped(5, 4, 1)
    call stepped(4, 5, -1)
    call collapsed(5, 7)
    call other_kinds()
contains
    subroutine stepped(first, last, step)
        integer, intent(in) :: first, last, step
        integer :: got(-10:50), want(-10:50), i
        got = 0
        want = 0
        want(first:last:step) = 1
        !$acc parallel loop
        do i = first, last, step
            got(i) = got(i) + 1
        end do
        call check(all(got == want), 'a step of unknown sign')
    end subroutine

    subroutine collapsed(m, n)
        integer, intent(in) :: m, n
        integer :: visits(m, n), i, j
        visits = 0
        !$acc parallel loop collapse(2)
        columns: do j = n, 1, -1
            do i = 1, m
                if (i == 2) cycle
                visits(i, j) = visits(i, j) + 1
            end do
        end do columns
        !$acc end parallel loop
        !$acc parallel loop tile(2, 4)
        do 20 j = 1, n
            do 10 i = 1, m
                visits(i, j) = visits(i, j) + 10 * j
10          continue
20      continue
        call check(all(visits == reshape([((10 * j + merge(0, 1, i == 2), i=1, m), j=1, n)], [m, n])), 'nests')
    end subroutine

    subroutine other_kinds()
        integer(8) :: wide, total
        integer(1) :: narrow
        total = 0
        !$acc parallel loop reduction(+:total)
        do wide = 5000000000_8, 5000000009_8
            total = total + wide
        end do
        !$acc parallel loop reduction(+:total)
        do narrow = -100_1, 101_1
            total = total + narrow
        end do
        call check(total == 50000000045_8 + 101, 'loop variables of other kinds')
    end subroutine
end program
