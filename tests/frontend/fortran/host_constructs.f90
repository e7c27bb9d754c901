! Regions stand inside and after host constructs of every kind, most of which no region could hold.
! targets: host
! options: -fcoarray=single
module shapes
    implicit none
    enum, bind(c)
        enumerator :: first = 1, second
    end enum
    type, abstract :: shape
    contains
        procedure(measure), deferred :: area
        generic :: operator(.of.) => area
    end type
    abstract interface
        pure integer function measure(self)
            import :: shape
            class(shape), intent(in) :: self
        end
    end interface
    type :: matrix(k)
        integer, kind :: k = 4
        real(k) :: corner
    end type matrix
    interface
        module subroutine bump(n)
            integer, intent(inout) :: n
        end subroutine
    end interface
end module

submodule (shapes) bodies
contains
    module procedure bump
        n = n + 1
    end procedure
end submodule

subroutine twice(n)
    integer n
    n = n + 1
entry once(n)
    !$acc serial copy(n)
    n = n + 1
    !$acc end serial
end

program host_constructs
    use shapes, only: bump, second
    implicit none
    integer :: n, i, a(4), shared[*]
    class(*), allocatable :: anything
    namelist /settings/ n

    n = 0
    anything = 1.0
    kinds: select type (anything)
    type is (integer) kinds
        stop 1
    class default kinds
        !$acc serial copy(n)
        n = n + second
        !$acc end serial
    end select kinds
    critical
        shared[1] = 1
    end critical
    sync all
    where (([(i, i=1, 4)]) > 2)
        a = 1
    else where
        a = 0
    endwhere
    data: block
        forall (i=1:2)
            a(i) = 2
        end forall
        !$acc kernels do reduction(+:n)
        do i = 1, 4
            n = n + a(i)
        end do
        !$acc end kernels
    end block data
    call by_rank(a)
    call twice(n)
    call bump(n)
    if (n /= 111) stop 2
contains
    subroutine by_rank(x)
        integer :: x(..)
        select rank (x)
        rank (1)
            !$acc serial copy(n)
            n = n + 100
            !$acc end serial
        rank default
            stop 3
        end select
    end subroutine
end program
