! List-directed printing in a region keeps its place in the host's output.
! expect-output:  before
! expect-output:  row           2 T
! expect-output:  after
program printing
    implicit none
    integer :: i
    print *, 'before'
    !$acc parallel loop
    do i = 1, 40
        if (i == 2) print *, 'row', i, i > 0
    end do
    write (*, *) 'after'
end program
