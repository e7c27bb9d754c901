! options: -fsanitize=acc
! messages-at-run-time
program host_pointers
    implicit none
    type field
        real, allocatable :: values(:)
    end type
    type(field) :: one, several(2)
    real :: plain(4) = 0
    integer :: i
    allocate (one%values(8), several(1)%values(4), several(2)%values(4), source=0.0)

    !$acc parallel loop copy(one) ! expect-note: as with copyin(one%values)
    do i = 2, 8
        one%values(i) = i ! expect-error: host pointer: the device writes 'one%values(2)'
    end do

    !$acc enter data copyin(one%values)
    !$acc enter data copyin(one) ! expect-note: add attach(one%values)
    !$acc parallel loop
    do i = 1, 8
        one%values(i) = i ! expect-error: host pointer: the device writes 'one%values(1)'
    end do
    !$acc enter data attach(one%values)
    !$acc parallel loop
    do i = 1, 8
        one%values(i) = i
    end do
    !$acc exit data copyout(one%values)
    !$acc exit data delete(one)

    !$acc parallel loop copy(several) ! expect-note: copy(several) mapped it here, with the host's value of the pointer
    do i = 1, 2
        several(i)%values(3) = i ! expect-error: host pointer: the device writes element 3 of 'several(i)%values'
    end do

    !$acc data copyin(plain) ! expect-note: copyin(plain) mapped it here
    !$acc host_data use_device(plain)
    plain(3) = 1 ! expect-error: device pointer: the host writes the device's copy of 'plain(3)'
    !$acc end host_data
    !$acc end data
end program
