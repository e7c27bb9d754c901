! Module variables and parameters in regions and routines; declare create follows allocate and deallocate.
include 'parts/checks.inc'

module state
    implicit none
    integer, parameter :: wp = selected_real_kind(12), length = 2**4 + 1
    real(wp), parameter :: weights(-1:1) = [1, 2, 1] / 4.0_wp
    real(wp) :: scale = 3
    real(wp), allocatable :: field(:)
    integer :: table(length)
    !$acc declare copyin(scale) create(field, table)
contains
    real(wp) function smoothed(i)
        !$acc routine seq
        integer, intent(in) :: i
        integer :: k
        smoothed = table(1)
        do k = -1, 1
            smoothed = smoothed + scale * weights(k) * field(i + k)
        end do
    end function
end module

program module_data
    use checks
    use state, only: wp, values => field, scale, smoothed, table
    implicit none
    real(wp) :: out(30)
    integer :: last, i

    do last = 10, 30, 20
        allocate (values(0:last + 1))
        table = last
        !$acc update device(table)
        !$acc parallel loop present(values)
        do i = 0, last + 1
            values(i) = i
        end do
        !$acc parallel loop copyout(out(:last))
        do i = 1, last
            out(i) = smoothed(i)
        end do
        call check(all(near([(last + scale * i, i=1, last)], out(:last))), 'a routine that reads its module')
        !$acc update self(values(2:3))
        call check(near(3.0_wp, values(3)), 'update of a section')
        deallocate (values)
        scale = 5
        !$acc update device(scale)
    end do
end program
