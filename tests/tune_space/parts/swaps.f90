module stepping
    implicit none
    integer :: modulus = 7
    integer, allocatable :: offsets(:)
!$acc declare create(offsets)
!$acc declare create(modulus)
contains
    integer function reduced(x)
        integer, intent(in) :: x
        !$acc routine seq
        reduced = mod(x + offsets(2), modulus)
    end function

    subroutine advance(old, new)
        integer, intent(in) :: old(:)
        integer, intent(out) :: new(:)
        integer :: i
        !$acc update device(offsets, modulus)
        !$acc kernels
        do i = 1, size(old) ! choose: kernels
            new(i) = reduced(old(i) + old(size(old) + 1 - i) + i)
        end do
        !$acc end kernels
    end subroutine

    subroutine exchange(a, b)
        integer, pointer :: a(:), b(:), was(:)
        was => a
        a => b
        b => was
    end subroutine
end module

program swaps
    use stepping
    implicit none
    integer, allocatable :: u(:), v(:), spare(:)
    integer, pointer :: p(:), q(:)
    integer :: step
    allocate (u(30), v(30), p(30), q(30), offsets(2), source=1)
    !$acc data copy(u, v)
    do step = 1, 3 ! choose: data
        modulus = modulus + 10
        offsets(2) = step
        call advance(u, v)
        call move_alloc(u, spare)
        call move_alloc(v, u)
        call move_alloc(spare, v)
        !$acc update self(u(step))
        print *, u(step)
    end do
    !$acc end data
    !$acc data copy(p, q)
    do step = 1, 3 ! choose: data
        call advance(p, q)
        call exchange(p, q)
        associate (middle => p(10:20))
            !$acc update self(p, q)
            write (*, '(11i3)') middle
        end associate
    end do
    !$acc end data
    print *, sum(u), sum(v), sum(p), sum(q)
end program
