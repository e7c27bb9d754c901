! List-directed printing in a region keeps its place in the host's output.
! expect-output:  before
! expect-output:  row           2 T
! expect-output:  ab  |b           1
! expect-output:  after
! refused-by-mncore: no input or output
program printing
    implicit none
    logical, parameter :: debugging = .false.
    character(4) :: word = 'ab'
    integer :: i
    print *, 'before'
    !$acc parallel loop
    do i = 1, 40
        if (i == 2) print *, 'row', i, i > 0
        if (i == 2) print *, word, '|', word(2:2), 1
        if (debugging) write (7, '(i3)') i
    end do
    write (*, *) 'after'
end program
