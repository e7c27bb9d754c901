! What is staged is marked in parts/sections.f90, which fortran_results.f90 runs.
! targets: cuda
! with: parts/sections.f90
program decisions
    implicit none
    integer :: a(100), b(100), picks(2), i
    a = 1
    picks = 1
    !$acc parallel loop
    do i = 1, 100
        !$acc cache(a(picks)) ! expect-info: not cached: it is a constant, or no regular section
        !$acc cache(b(i)) ! expect-info: 'b(i)' is not cached: it is written here
        b(i) = a(picks(1))
    end do
    print *, b
end program
