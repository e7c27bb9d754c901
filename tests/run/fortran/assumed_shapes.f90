! Assumed-shape arguments, also with strides and lower bounds of their own, and optional ones.
include 'parts/checks.inc'

program assumed_shapes
    use checks
    implicit none
    integer :: got(8, 6), want(8, 6), extra(8), i
    got = 0
    want = 0
    extra = [(1000 * i, i=1, 8)]

    call compare(got, want)
    call compare(got(2:7, 2:5), want(2:7, 2:5))
    call compare(got(8:1:-2, ::3), want(8:1:-2, ::3))
    call compare(got(3:2, :), want(3:2, :))
    !$acc data copy(got)
    call add(got(::2, 2:), .true., extra, 7)
    call add(got(:, 3:3), .true., scale=2)
    !$acc end data
    call add(want(::2, 2:), .false., extra, 7)
    call add(want(:, 3:3), .false., scale=2)
    call check(all(got == want), 'sections of a present array, and optional arguments')
contains
    subroutine add(a, on_device, extra, scale)
        integer, intent(inout) :: a(0:, -1:)
        logical, intent(in) :: on_device
        integer, intent(in), optional :: extra(:), scale
        integer :: i, j
        !$acc parallel loop collapse(2) if(on_device)
        do j = -1, ubound(a, 2)
            do i = 0, size(a, 1) - 1
                a(i, j) = a(i, j) + i + 10 * j + 20
                if (present(extra)) a(i, j) = a(i, j) + extra(i + 1)
                if (present(scale)) a(i, j) = a(i, j) * scale
            end do
        end do
    end subroutine

    subroutine compare(on_device, on_host)
        integer, intent(inout) :: on_device(:, :), on_host(:, :)
        call add(on_device, .true.)
        call add(on_host, .false.)
        call check(all(on_device == on_host), 'a section')
    end subroutine
end program
