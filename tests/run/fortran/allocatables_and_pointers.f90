! Allocatable and pointer arrays and scalars, with the bounds and targets that they have at each launch.
include 'parts/checks.inc'

program allocatables_and_pointers
    use checks
    implicit none
    integer, allocatable :: a(:, :), never(:), scalar
    integer, target :: first(20), second(20)
    integer, pointer :: from(:), to(:), swap(:), view(:, :)
    integer :: pass, i

    do pass = 1, 2
        allocate (a(-pass:5 * pass, pass:3), scalar)
        scalar = pass
        !$acc parallel loop copyout(a)
        do i = lbound(a, 1), ubound(a, 1)
            a(i, :) = i * scalar
            if (allocated(never)) a(i, 3) = never(1)
        end do
        call check(all(a(:, 3) == [(i * pass, i=-pass, 5 * pass)]), 'an allocatable array')
        deallocate (a, scalar)
    end do

    first = 0
    from => first
    to => second
    !$acc data copy(first) copyout(second)
    do pass = 1, 3
        !$acc parallel loop present(from, to)
        do i = 1, 20
            to(i) = from(21 - i) + 1
        end do
        swap => from
        from => to
        to => swap
    end do
    view(0:3, 1:5) => first
    to => second(2::3)
    !$acc parallel loop
    do i = 1, 5
        view(0, i) = -i
        to(i) = 0
    end do
    !$acc end data
    call check(all(first(::4) == [(-i, i=1, 5)]) .and. count(first == 2) == 15, 'a remapped pointer')
    call check(all(second(2:14:3) == 0) .and. count(second == 3) == 15, 'a strided pointer')
end program
