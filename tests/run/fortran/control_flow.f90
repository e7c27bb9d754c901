! select case, do while, named cycle and exit, goto, block and associate.
include 'parts/checks.inc'

program control_flow
    use checks
    implicit none
    integer, parameter :: n = 40
    integer :: got(5, n), want(5, n), row
    call branch(got, .true.)
    call branch(want, .false.)
    do row = 1, 5
        call check(all(got(row, :) == want(row, :)), 'result ' // achar(iachar('0') + row))
    end do
contains
    subroutine branch(r, on_device)
        integer, intent(out) :: r(5, n)
        logical, intent(in) :: on_device
        integer :: i, j, k, last
        !$acc parallel loop copyout(r) if(on_device)
        points: do i = 1, n
            r(:, i) = 0
            select case (i - 10)
            case (:-5)
                r(1, i) = 1
            case default
                r(1, i) = 2
            case (0, 3:7, 25:)
                r(1, i) = 3
            case (9)
                cycle points
            end select

            outer: do j = 1, 9
                do k = j, 1, -2
                    if (k == 3) cycle outer
                    if (j * k > i) exit outer
                    r(2, i) = r(2, i) + k
                end do
            end do outer

            ! The trip count is fixed on entry, and the variable ends one step past the last.
            last = i
            do k = 1, last, 3
                last = last - 1
            end do
            r(3, i) = 100 * k + 10 * j + last

            do while (r(4, i) < i)
                r(4, i) = 2 * r(4, i) + 1
            end do
10          r(4, i) = r(4, i) + 1
            if (mod(r(4, i), 7) /= 0) go to 10

            scope: block
                integer :: last(2)
                last = i
                associate (cell => r(5, i), column => r(1:2, i), twice => 2 * last(1))
                    last = 0
                    cell = twice + column(2)
                    if (i > 30) exit scope
                    cell = -cell
                end associate
            end block scope
        end do points
    end subroutine
end program
