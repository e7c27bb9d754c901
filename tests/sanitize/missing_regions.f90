! options: -fsanitize=acc -w
! messages-at-run-time
program missing_regions
    implicit none
    integer :: a(8, 8)
    call fill(a)
    print *, a(2, 2)
contains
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
