! Staged data gives the same results. fortran_decisions.f90 checks that these loops are staged at all.
! with: parts/sections.f90
program results
    implicit none
    call check_sections()
end program
