! An external function, which its caller declares without an interface, and a polymorphic dummy in a region.
include 'parts/checks.inc'

module counters
    implicit none
    type counter
        integer :: step
        integer, allocatable :: values(:)
    end type
contains
    subroutine advance(this)
        class(counter), intent(inout) :: this
        integer :: i
        !$acc parallel loop copyin(this) copy(this%values)
        do i = 1, size(this%values)
            this%values(i) = this%values(i) + this%step
        end do
    end subroutine
end module

program external_function
    use checks
    use counters
    implicit none
    integer, external :: cube
    !$acc routine(cube)
    integer :: cubes(6), i
    type(counter) :: tally

    !$acc parallel loop
    do i = 1, 6
        cubes(i) = cube(i)
    end do
    call check(all(cubes == [(i**3, i=1, 6)]), 'an external function of this file')

    tally%step = 3
    allocate (tally%values(5), source=1)
    call advance(tally)
    call check(all(tally%values == 4), 'components of a polymorphic dummy')
end program

integer function cube(x)
    !$acc routine
    integer, intent(in) :: x
    cube = x * x * x
end function
