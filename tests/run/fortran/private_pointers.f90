! Pointers that a private clause names or that a routine declares, with new bounds and shapes.
include 'parts/checks.inc'

program private_pointers
    use checks
    implicit none
    type :: particle
        integer :: charge, cell
    end type
    type(particle), target :: particles(40)
    type(particle), pointer :: own
    integer, target :: field(6, 40)
    integer, pointer :: column(:), tile(:, :)
    logical :: answers(5, 40)
    integer :: j

    particles = [(particle(j, 0), j=1, 40)]
    field = 0
    column => field(1, :)
    !$acc parallel loop private(own, column, tile)
    do j = 1, 40
        own => particles(41 - j)
        own%cell = j
        column(0:) => field(:, j)
        column(0) = own%charge
        tile(1:2, -1:1) => column
        tile(2, 0) = size(tile)
        answers(1, j) = associated(column, field(:, j))
        answers(2, j) = .not. associated(column, field(::2, j))
        answers(3, j) = associated(own, particles(j)) .neqv. 2 * j /= 41
        nullify (own)
        tile => null()
        answers(4, j) = .not. (associated(own) .or. associated(tile))
        call mark_corner(field(:, j))
        answers(5, j) = column(5) == -1
    end do
    call check(all(particles%cell == [(41 - j, j=1, 40)]), 'a scalar pointer')
    call check(all(field == reshape([([41 - j, 0, 0, 6, 0, -1], j=1, 40)], shape(field))), 'array pointers')
    call check(all(answers), 'association')

    !$acc parallel loop
    do j = 1, 40
        column(j) = 0
    end do
    call check(all(field(1, :) == 0), 'the original of a private pointer')
contains
    subroutine mark_corner(values)
        !$acc routine seq
        integer, target, intent(inout) :: values(6)
        integer, pointer :: square(:, :)
        square(1:3, 1:2) => values
        square(3, 2) = -1
    end subroutine
end program
