! A module's common block and generic in another file, procedures that two hosts include, dead output, constants that
! are not folded, and the rarer intrinsics.
! targets: host cuda
! options: -w
! with: parts/shared_block.f90
include 'parts/checks.inc'

module idioms
    use shared_block
    implicit none
    logical, parameter :: debug = .false.
    integer, parameter :: turned(0:2) = cshift([5, 9, 7], 1), peak = maxloc(turned, 1) + sum(turned, turned > 5)
    ! The oldest type points to its grandchild.
    type root
        integer :: first = 1
        type(leaf), pointer :: newest => null()
    end type
    type, extends(root) :: branch
        integer :: second = 2
    end type
    type, extends(branch) :: leaf
        integer :: third = 3
    end type
contains
    real(8) function reach(i)
        !$acc routine seq
        integer, intent(in) :: i
        reach = span(1) * i + cutoff
        if (debug .and. i == 1) write (0, '(i0)') i
        if (.not. debug .or. i == 2) then
            return
        else
            write (0, '(i0)') i
        end if
    end function

    subroutine copy_row(a)
        integer :: a(..)
        select rank (a)
        rank (2)
            !$acc kernels
            a(1, :) = a(2, :)
            !$acc end kernels
        end select
    end subroutine

    integer function doubled(n)
        integer, intent(in) :: n
        integer, parameter :: factor = 2
        !$acc serial copyout(doubled)
        doubled = scaled(n)
        !$acc end serial
    contains
        include 'parts/scaled.inc'
    end function

    integer function tripled(n)
        integer, intent(in) :: n
        integer, parameter :: factor = 3
        !$acc serial copyout(tripled)
        tripled = scaled(n)
        !$acc end serial
    contains
        include 'parts/scaled.inc'
    end function
end module

subroutine with_hidden_intrinsics(a, n, word)
    integer a(n)
    character(*) word
    lbound = 2
    len = 10
    !$acc parallel loop
    do i = lbound, n
        if (word == 'add') a(i) = a(i) + len
    end do
end subroutine

program rarer_idioms
    use, intrinsic :: ieee_arithmetic
    use checks
    use idioms
    implicit none
    type(branch) :: middle
    type(leaf) :: last
    real(dp) :: got(4), half, odd(4)
    integer :: numbers(4), matrix(2, 2), i
    logical :: normal(4), negative(4), converted

    span = [10, 3]
    cutoff = 0.25
    half = 0.5
    !$acc update device(span, cutoff)
    !$acc serial copyout(got, numbers, normal, negative, converted)
    numbers(1) = middle%second + 10 * last%first + 100 * last%second + 1000 * last%third
    numbers(2) = limited(7) + 10 * peak + 1000 * turned(middle%second)
    numbers(3) = storage_size(last) + sizeof(middle)
    numbers(4) = int2(3 * half) + int8(5 * half)
    got(1) = reach(2) + limited(half)
    got(2) = asind(half) + 2 * acosd(half)
    got(3) = atand(2 * half) + 2 * atan2d(half, -half)
    got(4) = cotan(half)
    odd = [ieee_value(half, ieee_negative_inf), ieee_value(half, ieee_quiet_nan), 0 * half, -half]
    normal = ieee_is_normal(odd)
    negative = ieee_is_negative(odd)
    i = 4 * half
    converted = i
    !$acc end serial
    call check(all(numbers == [3212, 5173, int(storage_size(last) + sizeof(middle)), 3]), 'integers')
    call check(all(near([20.5_dp, 150.0_dp, 315.0_dp, 1 / tan(half)], got)), 'reals')
    call check(all(normal .eqv. [.false., .false., .true., .true.]), 'ieee_is_normal')
    call check(all(negative .eqv. [.true., .false., .false., .true.]), 'ieee_is_negative')
    call check(transfer(converted, 0) == 1, 'an integer as a logical')
    call check(doubled(5) + tripled(100) == 310, 'each host has its own procedure')
    numbers = [1, 2, 3, 4]
    call with_hidden_intrinsics(numbers, 3, 'add ')
    call check(all(numbers == [1, 12, 13, 4]), 'variables with the names of intrinsics')
    matrix = reshape(numbers, shape(matrix))
    call copy_row(matrix)
    call check(all(matrix(1, :) == [12, 4]), 'select rank')
end program
