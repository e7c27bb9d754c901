! Array assignments under gmove and array, halos, and the bounds of distributed arrays.
! ranks: 1 2 3 4
! options: -std=f2018 -fcheck=bounds
include '../../run/fortran/parts/checks.inc'

program sections
    use checks
    implicit none
    integer, parameter :: n = 9, margin = 2
    !$xmp nodes p(*)
    !$xmp template t(-1:n + margin), turns(n)
    !$xmp distribute t(block) onto p
    !$xmp distribute turns(cyclic(2)) onto p
    integer, dimension(n) :: a, serial, dealt, got
    real(8) :: field(3, 0:n), whole(3, 0:n)
    integer :: shifted(n), everywhere(n)
    !$xmp align (i) with t(i) :: a, everywhere
    !$xmp align shifted(i) with t(i + margin)
    !$xmp align field(*, j) with t(j)
    !$xmp align dealt(:) with turns(:)
    !$xmp shadow a(1:2)
    !$xmp shadow everywhere(*)
    !$xmp shadow field(0, 1)
    integer, parameter :: last = ubound(field, 2)
    integer :: i, count

    call check(size(a) == n .and. size(field) == 3 * (n + 1) .and. last == n, 'size')
    call check(all(lbound(field) == [1, 0]) .and. all(shape(dealt(2:n:2)) == 4), 'bounds')
    call check(size(dim=2, array=field) == n + 1, 'keywords')

    serial = [(i * i, i=1, n)]
    !$xmp gmove
    a(:) = serial
    !$xmp gmove
    dealt(n:1:-1) = a
    !$xmp gmove
    got = dealt
    call check(all(got == serial(n:1:-1)), 'gmove between formats')
    !$xmp gmove
    i = dealt(2)
    call check(i == serial(n - 1), 'gmove of an element')

    !$xmp array on turns
    dealt = max(dealt, 10) + twice(serial) - size(dealt)
    !$xmp array on turns(2:n:3)
    dealt(2:n:3) = -1
    !$xmp gmove
    got = dealt
    call check(all(got == merge(-1, max(serial(n:1:-1), 10) + 2 * serial - n, [(mod(i, 3) == 2, i=1, n)])), 'cyclic')

    !$xmp reflect (a)
    !$xmp array on t(2:n)
    a(2:n) = a(1:n - 1)
    !$xmp gmove async(1)
    got = a
    !$xmp wait_async (1)
    call check(all(got == [1, serial(1:n - 1)]), 'sides that overlap')

    call shift_with_margin_hidden
    !$xmp gmove
    got = shifted
    call check(all(got == serial), 'an offset')

    !$xmp gmove
    field = 0.5d0
    !$xmp array on t(1:n)
    field(2, 1:n) = a + field(1, 1:n)
    !$xmp reflect (field) width(0, 1:0)
    !$xmp array on t(1:n)
    field(3, 1:) = field(2, :n - 1)
    !$xmp gmove
    whole = field
    call check(all(nint(2 * whole(3, 2:)) == 2 * [1, serial(1:n - 2)] + 1), 'rows')

    !$xmp array on t(1:n)
    everywhere = serial
    !$xmp reflect (everywhere)
    call check(sum(everywhere) == sum(serial), 'a full shadow')

    !$xmp array on t(1:n)
    a = serial
    !$xmp reflect (a) width(/periodic/1:1)
    count = 0
    !$xmp loop on t(i) reduction(+:count)
    do i = lbound(a, 1), ubound(a, 1)
        if (a(i - 1) == serial(modulo(i - 2, n) + 1) .and. a(i + 1) == serial(modulo(i, n) + 1)) count = count + 1
    end do
    call check(count == n, 'a periodic halo')

    a = 1
    !$xmp reduce_shadow (a) width(1:0)
    count = 0
    !$xmp loop on t(i) reduction(+:count)
    do i = 1, n
        count = count + a(i)
    end do
    call check(count >= n + merge(1, 0, xmp_num_nodes() > 1) .and. count < n + xmp_num_nodes(), 'reduce_shadow')

    got = 0
    !$xmp barrier
    !$xmp task on p(1)
    !$xmp gmove in
    got = shifted
    call check(all(got == serial), 'gmove in')
    !$xmp end task
    !$xmp barrier
    call check_other_names
contains
    subroutine check_other_names
        integer, target :: rows(3, n)
        integer, pointer :: alias(:, :)
        !$xmp align (*, j) with t(j) :: rows, alias
        alias => rows
        !$xmp array on t(1:n)
        rows(1, :) = 1
        !$xmp array on t(1:n)
        rows(2:3, :) = 2
        !$xmp array on t(1:n)
        alias(2:3, :) = rows(1:2, :)
        !$xmp gmove
        got = rows(3, :)
        call check(all(got == 2), 'a pointer to the right side')
        !$xmp array on t(1:n)
        got = got / got(1)
        call check(got(1) == 2 .or. all(got(:2) == 1), 'an element of the left side')
    end subroutine

    elemental integer function twice(x)
        integer, intent(in) :: x
        twice = 2 * x
    end function

    subroutine shift_with_margin_hidden
        integer :: margin
        margin = 0
        !$xmp array on t
        shifted = serial + margin
    end subroutine
end program
