! The data directives move what they name on a device with its own memory.
! probes: the host reads its own stale copy
! targets: cuda opencl pezy mncore
include 'parts/checks.inc'

program data_directives
    use checks
    use openacc
    implicit none
    integer, pointer :: pointed(:)
    integer :: a(0:9, 4), kept(10), i

    a = 0
    kept = 1
    !$acc data copy(a(:, 2:3)) copyin(kept)
    call check(acc_is_present(a(:, 2)), 'a section is present')
    call check(.not. acc_is_present(a(:, 1)), 'the rest is not')
    a(0, 2) = 100
    !$acc update device(a(0:0, 2))
    !$acc parallel loop
    do i = 0, 9
        a(i, 2:3) = a(i, 2:3) + i
        kept(i + 1) = 2
    end do
    !$acc update host(a(4:5, 3))
    call check(a(5, 3) == 5 .and. a(6, 3) == 0, 'update of a section')
    !$acc end data
    call check(a(0, 2) == 100 .and. a(9, 3) == 9 .and. all(a(:, 4) == 0) .and. all(kept == 1), 'copy and copyin')

    !$acc enter data copyin(kept)
    call acc_copyin(kept)
    call double_all(kept)
    !$acc exit data copyout(kept)
    call check(all(kept == 1), 'one of two references is left')
    call acc_copyout(kept)
    call check(all(kept == 2), 'the last reference is gone')

    !$acc data copy(kept)
    !$acc host_data use_device(kept)
    call add_at_device_address(kept)
    !$acc end host_data
    !$acc end data
    call check(all(kept == 7), 'host_data and deviceptr')

    allocate (pointed(10), source=1)
    !$acc data copy(pointed)
    !$acc host_data use_device(pointed)
    if (associated(pointed)) call add_at_device_address(pointed)
    !$acc end host_data
    !$acc end data
    call check(all(pointed == 6), 'a pointer in host_data')
    deallocate (pointed)
contains
    subroutine double_all(values)
        integer, intent(inout) :: values(10)
        !$acc declare present(values)
        !$acc kernels
        values = 2 * values
        !$acc end kernels
    end subroutine

    subroutine add_at_device_address(values)
        integer, intent(inout) :: values(10)
        integer :: k
        !$acc parallel loop deviceptr(values)
        do k = 1, 10
            values(k) = values(k) + 5
        end do
    end subroutine
end program
