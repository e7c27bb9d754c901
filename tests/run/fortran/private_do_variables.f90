! The variable of a DO loop in a region is private, also if the region uses it earlier or it is present on the device.
include 'parts/checks.inc'

module counters
    integer :: shared_k = -7
end module

program private_do_variables
    use checks
    use counters
    implicit none
    integer, parameter :: n = 40
    integer :: a(n), seen(3), i, j, k
    integer, allocatable :: allocated_i
    integer, pointer :: pointed_i
    i = -7
    j = -7
    k = 3
    !$acc kernels copyout(a, seen)
    seen(1) = k
    do k = 1, n
        a(k) = k
    end do
    seen(2) = k
    j = 5
    !$acc loop seq
    do j = 2, n
        a(j) = a(j) + a(j - 1)
    end do
    seen(3) = j
    !$acc end kernels
    call check(a(n) == n * (n + 1) / 2 .and. all(seen == [3, n + 1, 5]), 'what the region sees')
    call check(k == 3 .and. j == -7, 'used before the loop')

    !$acc data copy(i, shared_k)
    !$acc parallel loop gang present(i) copyout(a)
    do j = 1, n
        a(j) = 0
        do i = 1, j
            a(j) = a(j) + i
        end do
        do shared_k = j, 1, -1
            if (shared_k * shared_k <= j) exit
        end do
        a(j) = a(j) + 1000 * shared_k
    end do
    !$acc end data
    call check(a(n) == n * (n + 1) / 2 + 6000, 'loops in a gang loop')
    call check(i == -7 .and. j == -7 .and. shared_k == -7, 'present on the device')

    allocate(allocated_i, pointed_i, source=-7)
    !$acc parallel loop gang copyout(a)
    do j = 1, n
        a(j) = 0
        do allocated_i = 1, j
            do pointed_i = 1, allocated_i
                a(j) = a(j) + 1
            end do
        end do
    end do
    !$acc kernels
    !$acc loop independent
    do allocated_i = 1, n
        a(allocated_i) = a(allocated_i) - allocated_i
    end do
    !$acc end kernels
    call check(a(n) == n * (n - 1) / 2 .and. allocated_i == -7 .and. pointed_i == -7, 'allocatable and pointer')
    deallocate(allocated_i, pointed_i)
end program
