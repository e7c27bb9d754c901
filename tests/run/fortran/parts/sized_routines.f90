module sized_results
    implicit none
    type :: mesh
        integer :: cells(2)
    end type
contains
    pure function reversed(u)
        !$acc routine seq
        integer, intent(in) :: u(:)
        integer :: reversed(size(u))
        reversed = u(size(u):1:-1)
    end function

    ! A caller must see `u` with these bounds, not with its own.
    pure function differences(u) result(d)
        !$acc routine seq
        integer, intent(in) :: u(0:)
        integer :: d(ubound(u, 1))
        d = u(1:) - u(:ubound(u, 1) - 1)
    end function

    pure function padded(n, u, grid) result(p)
        !$acc routine seq
        integer, intent(in) :: n, u(n)
        type(mesh), intent(in) :: grid
        integer :: p(-1:max(size(u), 1) + 2 * grid%cells(2))
        p = 1
        p(1:n) = u
    end function
end module

! In the old style, nothing says which arguments are only read.
subroutine rotate(n, column, calls)
    !$acc routine seq
    implicit none
    integer :: n, column(n), calls, work(n)
    work = column
    call copy_rotated(n, work, column)
    call count_call(calls)
end subroutine

subroutine copy_rotated(n, from, to)
    !$acc routine seq
    implicit none
    integer :: n, from(n), to(n)
    to = cshift(from, 1)
end subroutine

subroutine count_call(calls)
    !$acc routine seq
    implicit none
    integer :: calls
    calls = calls + 1
end subroutine
