! Data clauses with global sections, regions and the acc clause, on a grid of nodes.
! ranks: 2 4
! targets: cuda
program device_copies
    implicit none
    integer, parameter :: ni = 5, nj = 7, stale = -7
    integer :: u(ni, nj), v(ni, nj), whole(ni, nj), i, j, total
    !$xmp nodes p(2, *)
    !$xmp template t(ni, nj)
    !$xmp distribute t(block, block) onto p
    !$xmp align (i, j) with t(i, j) :: u, v
    !$xmp shadow u(1, 1)

    !$xmp array on t
    u = stale
    !$xmp array on t
    v = stale
    total = 1000
    !$acc data create(u(1:ni, :)) copyin(v) copy(total)
    !$acc parallel loop collapse(2)
    !$xmp loop (i, j) on t(i, j)
    do j = 1, nj
        do i = 1, ni
            u(i, j) = i + 10 * j
        end do
    end do
    !$xmp reflect (u) width(/periodic/1, 1) acc
    !$xmp loop (i, j) on t(i, j) reduction(+:total) acc
    !$acc parallel loop collapse(2) reduction(+:total)
    do j = 2, nj - 1
        do i = 2, ni - 1
            v(i, j) = u(i - 1, j - 1) + u(i + 1, j + 1) + u(i - 1, j + 1)
            total = total + 1
        end do
    end do
    !$acc end parallel loop
    !$acc update self(v(3:4, 3:5))
    !$xmp gmove acc(u)
    whole(:, :) = u(:, :)
    !$acc end data

    if (total /= 1000 + (ni - 2) * (nj - 2)) error stop 'reduction'
    if (any(whole /= reshape([((i + 10 * j, i=1, ni), j=1, nj)], [ni, nj]))) error stop 'gmove'
    !$xmp loop (i, j) on t(i, j)
    do j = 1, nj
        do i = 1, ni
            if (u(i, j) /= stale) error stop 'the host copy has changed'
            if (v(i, j) /= merge(3 * (i + 10 * j) + 9, stale, i >= 3 .and. i <= 4 .and. j >= 3 .and. j <= 5)) &
                error stop 'update'
        end do
    end do
end program
