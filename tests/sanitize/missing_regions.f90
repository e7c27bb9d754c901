! options: -fsanitize=acc -w
! messages-at-run-time
program missing_regions
    implicit none
    integer :: a(8, 8), j
    call fill(a)
    call negate(a(:, 2))
    !$acc data copy(a)
    do j = 1, 2
        !$acc serial
        a(j, 1) = 0
        !$acc end serial
    end do
    !$acc end data
    print *, a(2, 2)
contains
    subroutine negate(column)
        !$acc routine vector
        integer, intent(inout) :: column(8)
        integer :: i
        !$acc loop vector
        do i = 1, 8
            column(i) = -column(i)
        end do
    end subroutine

    pure subroutine fill(a)
        integer, intent(out) :: a(8, 8)
        integer :: i, j
        ! expect-note@+1: 'fill' is not a routine
        !$acc loop gang ! expect-error: missing region: the host runs this loop itself
        do j = 1, 8
            !$acc loop vector
            do i = 1, 8
                a(i, j) = i + j
            end do
        end do
    end subroutine
end program
