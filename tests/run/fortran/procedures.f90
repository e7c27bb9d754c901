! Calls to module, internal, generic and elemental procedures and to operators, with every kind of argument.
include 'parts/checks.inc'

module toolbox
    implicit none
    type :: pair
        integer :: left, right
    end type
    interface twice
        module procedure twice_whole, twice_real
    end interface
    interface operator(+)
        module procedure add_pairs
    end interface
    interface operator(.dot.)
        module procedure dot_pairs
    end interface
contains
    elemental integer function twice_whole(x)
        !$acc routine seq
        integer, intent(in) :: x
        twice_whole = 2 * x
    end function

    pure real function twice_real(x) result(doubled)
        !$acc routine seq
        real, value :: x
        x = x + 0.25
        doubled = 2 * x
    end function

    pure type(pair) function add_pairs(a, b)
        !$acc routine
        type(pair), intent(in) :: a, b
        add_pairs = pair(a%left + b%left, a%right + b%right)
    end function

    pure integer function dot_pairs(a, b)
        type(pair), intent(in) :: a, b
        dot_pairs = a%left * b%left + a%right * b%right
    end function

    subroutine swap(a, b, offset)
        !$acc routine seq
        integer, intent(inout) :: a, b
        integer, intent(in), optional :: offset
        integer :: kept
        kept = a
        a = b
        b = kept
        if (.not. present(offset)) return
        b = b + offset
    end subroutine
end module

program procedures
    use checks
    use toolbox, exchange => swap
    implicit none
    integer, parameter :: n = 30
    integer :: got(4, n), want(4, n), bias
    bias = 3
    call compute(got, .true.)
    call compute(want, .false.)
    call check(all(got == want), 'calls')
contains
    integer function biased(x)
        integer, intent(in) :: x
        biased = x + bias
    end function

    subroutine compute(r, on_device)
        integer, intent(out) :: r(4, n)
        logical, intent(in) :: on_device
        integer :: i, mine
        !$acc parallel loop copyout(r) private(mine) if(on_device)
        do i = 1, n
            r(1:2, i) = twice([i, biased(i + 1)])
            r(3, i) = int(10 * twice(real(i)))
            r(4, i) = (pair(i, 1) + pair(2, i)) .dot. pair(3, 4)
            mine = -i
            call exchange(r(1, i), mine)
            call exchange(offset=mine, b=r(2, i), a=r(3, i))
        end do
    end subroutine
end program
