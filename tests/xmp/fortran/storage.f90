! Aligned arrays of every kind of storage: saved, automatic, allocatable, pointer and dummy.
! ranks: 1 2 3 4
! options: -std=f2018 -fcheck=all
include '../../run/fortran/parts/checks.inc'

module procedures
    use checks
    implicit none
    !$xmp nodes p(*)
    !$xmp template later(:), turns(11)
    !$xmp distribute later(gblock(*)) onto p
    !$xmp distribute turns(cyclic(2)) onto p
contains
    integer function calls_so_far()
        integer, save :: seen(5)
        logical, save :: is_first = .true.
        integer :: i
        !$xmp template t(5)
        !$xmp distribute t(block) onto p
        !$xmp align seen(i) with t(i)
        calls_so_far = 0
        !$xmp loop on t(i) reduction(+:calls_so_far)
        do i = 1, 5
            if (is_first) seen(i) = 0
            seen(i) = seen(i) + 1
            calls_so_far = calls_so_far + seen(i)
        end do
        is_first = .false.
    end function

    recursive integer function triangles(n) result(total)
        integer, intent(in) :: n
        integer :: numbers(n), i, smaller
        !$xmp template t(n)
        !$xmp distribute t(cyclic) onto p
        !$xmp align numbers(i) with t(i)
        total = 1
        if (n == 1) return
        !$xmp loop on t(i)
        do i = 1, size(numbers)
            numbers(i) = i
        end do
        smaller = triangles(n - 1)
        total = smaller
        !$xmp loop on t(i) reduction(+:total)
        do i = 1, n
            total = total + numbers(i)
        end do
    end function

    subroutine fill_explicit(rows, n, u, first, extra)
        integer, intent(in) :: rows, n, first
        integer, dimension(rows, 0:n), intent(out) :: u
        integer, optional, intent(inout) :: extra(0:n)
        integer :: j
        !$xmp template t(0:n)
        !$xmp distribute t(block) onto p
        !$xmp align u(*, j) with t(j)
        !$xmp align extra(j) with t(j)
        !$xmp shadow u(0, 1)
        !$xmp loop on t(j)
        do j = 0, n
            u(:, j) = first + j
            if (present(extra)) extra(j) = -j
        end do
        !$xmp reflect (u)
    end subroutine

    integer function rises_of_assumed_shape(u) result(total)
        !$xmp template t(0:6)
        !$xmp distribute t(block) onto p
        !$xmp align u(*, j) with t(j)
        !$xmp shadow u(0, 1)
        integer, intent(in) :: u(:, 0:)
        integer :: copy(size(u, 1), 0:ubound(u, 2)), j
        !$xmp gmove
        copy = u
        total = 1000 * sum(copy(1, :))
        !$xmp loop on t(j) reduction(+:total)
        do j = 1, ubound(u, 2)
            total = total + sum(u(:, j) - u(:, j - 1))
        end do
    end function

    subroutine number_assumed_shape(v)
        integer, intent(out) :: v(:)
        integer :: i
        !$xmp align v(i) with turns(i)
        !$xmp loop on turns(i)
        do i = 1, size(v)
            v(i) = i
        end do
    end subroutine

    subroutine make(v, n)
        integer, allocatable, intent(out) :: v(:)
        integer, intent(in) :: n
        !$xmp align v(i) with turns(i)
        if (n > 0) allocate (v(n))
        call number_assumed_shape(v)
    end subroutine

    integer function total_of_allocatable(v) result(total)
        integer, allocatable, intent(in) :: v(:)
        integer :: i
        !$xmp align v(i) with turns(i)
        total = 0
        !$xmp loop on turns(i) reduction(+:total)
        do i = lbound(v, 1), ubound(v, 1)
            total = total + v(i)
        end do
    end function
end module

integer function total_of_assumed_size(v, n) result(total)
    implicit none
    integer :: n, v(*), i
    !$xmp nodes q(*)
    !$xmp template t(11)
    !$xmp distribute t(cyclic(2)) onto q
    !$xmp align v(i) with t(i)
    total = 0
    !$xmp loop on t(i) reduction(+:total)
    do i = 1, n
        total = total + v(i)
    end do
end function

program storage
    use procedures
    implicit none
    integer, external :: total_of_assumed_size
    integer :: u(2, 0:6), extra(0:6), got(0:6), i, first, second
    !$xmp template t(0:6)
    !$xmp distribute t(block) onto p
    !$xmp align u(*, j) with t(j)
    !$xmp align extra(j) with t(j)
    !$xmp shadow u(0, 1)
    integer, allocatable :: v(:), w(:)
    !$xmp align (i) with turns(i) :: v, w

    first = calls_so_far()
    second = calls_so_far()
    call check(first == 5 .and. second == 10, 'saved')
    call check(triangles(4) == 20, 'automatic')

    call fill_explicit(2, 6, u, 0)
    call fill_explicit(u=u, rows=2, n=6, first=10, extra=extra)
    !$xmp gmove
    got = extra
    call check(all(got == [(-i, i=0, 6)]), 'explicit shape')
    call check(rises_of_assumed_shape(u) == 91012, 'assumed shape')

    call make(v, 2)
    call check(total_of_allocatable(v) == 3, 'most nodes hold nothing')
    call make(v, 7)
    call check(size(v) == 7, 'allocated by a procedure')
    call check(total_of_assumed_size(v, 7) == 28, 'assumed size')
    call move_alloc(v, w)
    call check(total_of_allocatable(w) == 28 .and. size(w) == 7 .and. .not. allocated(v), 'move_alloc')
    deallocate (w)
    allocate (w(3:11), v(2), source=2)
    call check(total_of_allocatable(w) == 18 .and. lbound(w, 1) == 3, 'allocated again')
    deallocate (v, w)
    call check_pointers
contains
    subroutine check_pointers
        real, pointer :: old(:), new(:), kept(:)
        integer, allocatable :: sizes(:)
        real :: values(6)
        integer :: step
        !$xmp align (i) with later(i) :: old, new, kept
        !$xmp shadow (1) :: old, new, kept
        allocate (sizes(xmp_num_nodes()), source=0)
        sizes(1) = 2
        sizes(size(sizes)) = sizes(size(sizes)) + 4
        !$xmp template_fix (gblock(sizes)) later(6)
        allocate (old(6), new(6))
        values = [1, 2, 3, 4, 5, 6]
        !$xmp gmove
        old = values
        do step = 1, 2
            !$xmp reflect (old) width(/periodic/1)
            !$xmp loop on later(i)
            do i = 1, size(old)
                new(i) = old(i - 1)
            end do
            kept => old; old => new; new => kept
        end do
        !$xmp gmove
        values = old
        call check(all(nint(values) == [5, 6, 1, 2, 3, 4]), 'pointers that are swapped')
        deallocate (old, new)
    end subroutine
end program
