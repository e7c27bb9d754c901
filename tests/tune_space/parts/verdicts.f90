subroutine kinds(n, a)
    implicit none
    integer :: n, i, j
    real :: a(n, n)
    outer: do j = 1, n                  ! loop: in order
        do i = 1, n                     ! loop: excluded: line 7 jumps out of it
            if (a(i, j) < 0) exit outer
        end do
    end do outer
    do j = 1, n; do i = 1, n            ! loop: excluded: it shares its first line
        a(i, j) = 0
    end do; end do
    do j = 1, n                         ! loop: excluded: line 14 has input or output
        read (*, *) a(1, j)
    end do
    do concurrent (j = 1:n)             ! loop: parallel
        do i = 1, n                     ! loop: excluded: it is in a do concurrent loop
            a(i, j) = twice(1.0)
        end do
    end do
    do j = 1, n                         ! loop: excluded: line 22 has a call of 'elsewhere'
        call elsewhere(a(1, j))
    end do
    include 'included_loop.inc'         ! loop: excluded: it comes from an included file
contains
    pure real function twice(x)
        real, intent(in) :: x
        integer :: k
        twice = 0
        do k = 1, 2                     ! loop: excluded: 'twice' is pure
            twice = twice + x
        end do
    end function
end subroutine
