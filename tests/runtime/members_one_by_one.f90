! The components of a derived type are mapped one by one, and a region uses several of them.
! probes: it reads a stale value to see what was copied
! targets: cuda
program members_one_by_one
    implicit none
    type fields
        integer :: n
        real :: a(8), unused(100), b(8)
        real, allocatable :: c(:)
    end type
    type(fields) :: s
    type(fields), allocatable :: other
    allocate (other)
    call use_components(s)
    call use_components(other)
    !$acc data copyin(other%a) copy(other%b)
    !$acc kernels
    other%b = other%a + other%b
    !$acc end kernels
    !$acc end data
    if (any(s%b /= 6) .or. any(other%b /= 7)) error stop 'wrong sums'
contains
    subroutine use_components(f)
        type(fields) :: f
        integer :: i
        allocate (f%c(8))
        f%n = 8
        f%a = 1
        f%b = 2
        f%c = 3
        !$acc enter data copyin(f%a, f%c)
        !$acc enter data copyin(f%b)
        !$acc parallel loop present(f%a, f%b, f%c)
        do i = 1, f%n
            f%b(i) = f%a(i) + f%b(i) + f%c(i)
        end do
        if (any(f%b /= 2)) error stop 'copied back too early'
        !$acc exit data copyout(f%b) delete(f%a, f%c)
    end subroutine
end program
