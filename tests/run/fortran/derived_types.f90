! Derived types have gfortran's layout, and are assigned, built and defaulted in a region.
include 'parts/checks.inc'

program derived_types
    use checks
    implicit none
    type :: vector
        real(dp) :: x = 1, y = 2
    end type
    type :: particle
        logical(1) :: alive
        type(vector) :: position
        integer(2) :: links(0:2)
        character(3) :: name
    end type
    type, extends(particle) :: ion
        real :: charge
    end type
    type(ion) :: ions(40)
    type(vector) :: shift, moved
    integer :: i

    shift = vector(y=5)
    !$acc parallel loop copyout(ions) private(moved)
    do i = 1, 40
        moved = vector(x=i)
        moved%y = moved%y + shift%y
        ions(i)%particle = particle(mod(i, 2) == 0, moved, int([1, 2, i], 2), 'ab')
        ions(i)%links(0) = ions(i)%links(2) + 1_2
        ions(i)%charge = real(ions(i)%position%x + shift%x)
    end do
    call check(all(logical(ions%alive) .eqv. [(mod(i, 2) == 0, i=1, 40)]), 'a logical component')
    call check(all(near(7.0_dp, ions%position%y)) .and. all(ions%name == 'ab '), 'nested components')
    call check(all(ions%links(0) == [(i + 1, i=1, 40)]), 'an array component')
    call check(all(near([(i + 1.0, i=1, 40)], ions%charge)), 'a component of the extension')
end program
