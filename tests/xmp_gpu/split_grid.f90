! A template with two distributed dimensions, split by fixed shares and by the runtime, in a module.
! ranks: 2 4
! targets: cuda
module grids
    implicit none
    integer, parameter :: ni = 7, nj = 9
    real(8) :: share(1) = 0.5
    integer, allocatable :: u(:, :), v(:, :)
    integer :: found(nj)
    !$xmp nodes p(2, *)
    !$xmp gpunodes g(1) on p
    !$xmp template t(ni, nj), free(ni, nj)
    !$xmp distribute t(block, block) onto p
    !$xmp distribute free(block, block) onto p
    !$xmp gpudata t(share, *)
    !$xmp gpudata free(auto)
    !$xmp align (i, j) with t(i, j) :: u, v
    !$xmp align found(j) with free(*, j)
    !$xmp shadow u(1, 1)
contains
    subroutine smooth(total, all_positive)
        integer, intent(inout) :: total
        logical, intent(inout) :: all_positive
        integer :: i, j
        !$xmp reflect (u)
        !$xmp loop (i, j) on t(i, j)
        do j = 2, nj - 1
            do i = 2, ni - 1
                v(i, j) = mod(u(i - 1, j - 1) + 2 * u(i + 1, j) + 3 * u(i, j + 1) + 5 * u(i + 1, j + 1), 101)
            end do
        end do
        !$xmp loop (i, j) on t(i, j) reduction(+:total) reduction(.and.:all_positive)
        !$acc parallel loop collapse(2) reduction(+:total) reduction(.and.:all_positive)
        do j = 2, nj - 1
            do i = 2, ni - 1
                u(i, j) = v(i, j)
                total = total + v(i, j)
                all_positive = all_positive .and. v(i, j) > 0
            end do
        end do
    end subroutine

    subroutine check_source()
        integer :: i, j, total
        total = 0
        !$xmp loop (i, j) on t(i, j) reduction(+:total)
        do j = 1, nj
            do i = 1, ni
                total = total + v(i, j)
            end do
        end do
        if (total /= 5 * ni * nj) error stop 'the source of an allocation'
    end subroutine

    subroutine check_auto()
        integer :: i, j, round, whole(nj), total
        do round = 1, 40
            total = 0
            !$xmp loop (i, j) on free(i, j) reduction(+:total)
            do j = 1, nj
                do i = 1, ni
                    total = total + i
                end do
            end do
            if (total /= nj * ni * (ni + 1) / 2) error stop 'auto: sum'
            !$xmp loop (j) on free(*, j)
            do j = 1, nj
                found(j) = j + merge(0, found(j), round == 1)
            end do
        end do
        !$xmp gmove
        whole(:) = found(:)
        if (any(whole /= [(40 * j, j=1, nj)])) error stop 'auto: array'
    end subroutine
end module

program split_grid
    use grids
    implicit none
    real(8), parameter :: shares(6) = [0.5, 1.0, 0.3, 0.0, 0.75, 0.5]
    integer :: serial(ni, nj), fetched(ni, nj), inner(ni - 2, nj - 2), i, step, total, serial_total
    logical :: all_positive
    call check_auto() ! First, since it may end on the cores, and the profile names the last device.
    serial = reshape([(mod(i * i, 101), i=1, ni * nj)], [ni, nj])
    total = 3
    serial_total = 3
    do step = 1, size(shares)
        if (.not. allocated(u)) then
            allocate (u(ni, nj), v(ni, nj), source=5)
            call check_source()
            !$xmp gmove
            u(:, :) = serial(:, :)
        end if
        share = shares(step)
        all_positive = .true.
        call smooth(total, all_positive)
        inner = mod(serial(:ni - 2, :nj - 2) + 2 * serial(3:, 2:nj - 1) + 3 * serial(2:ni - 1, 3:) &
                    + 5 * serial(3:, 3:), 101)
        serial(2:ni - 1, 2:nj - 1) = inner
        serial_total = serial_total + sum(inner)
        if (total /= serial_total .or. (all_positive .neqv. all(inner > 0))) error stop 'reductions'
        if (mod(step, 3) /= 0) cycle
        !$xmp gmove
        fetched(:, :) = u(:, :)
        if (any(fetched /= serial)) error stop 'grid'
        deallocate (u, v)
    end do
end program
