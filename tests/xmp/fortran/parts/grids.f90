module machine
    implicit none
    !$xmp nodes everyone(*)
end module

module grids
    use machine, only: p => everyone
    implicit none
    private
    integer, parameter :: hidden = 2
    integer, parameter, public :: n = 7
    public :: t, field, dealt, extra, fill
    !$xmp template t(n + hidden), turns(n)
    !$xmp distribute t(block) onto p
    !$xmp distribute turns(cyclic) onto p
    real :: field(n)
    integer :: dealt(n)
    integer, allocatable :: extra(:)
    !$xmp align field(i) with t(i + hidden)
    !$xmp align (i) with turns(i) :: dealt, extra
    !$xmp shadow field(1)
contains
    subroutine fill
        integer :: i
        allocate (extra(n - 1))
        !$xmp loop on turns(i)
        do i = 1, n
            dealt(i) = 10 * i
            if (i < n) extra(i) = i
        end do
    end subroutine
end module
