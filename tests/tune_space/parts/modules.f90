module fields
    implicit none
    integer, parameter :: n = 20
    type :: mesh
        integer :: steps = 0
        integer, allocatable :: load(:)
    end type
    integer :: heat(n, n)
contains
    integer function blend(left, right)
        integer, intent(in) :: left, right
        !$acc routine seq
        blend = mod(3 * left + right + 1, 1000)
    end function

    subroutine relax(weight, change)
        integer, intent(inout) :: weight(:)
        integer, intent(out) :: change
        integer :: work(n, n), i, j
        !$acc data create(work) copyin(weight) copy(heat)
        !$acc kernels num_gangs(256)
        do j = 1, n ! choose: kernels; num_gangs(256)
            do i = 1, n
                work(i, j) = blend(heat(i, j), heat(j, i)) + weight(i)
            end do
        end do
        !$acc end kernels
        !$acc update self(heat, weight) if_present
        do i = 2, n
            weight(i) = mod(weight(i - 1) + heat(i, 2), 5)
        end do
        !$acc update device(weight) if_present
        change = 0
        !$acc kernels loop reduction(+:change)
        do j = 1, n ! choose: kernels; joined; inner loops seq
            !$acc loop seq reduction(+:change)
            do i = 1, n
                change = change + abs(work(i, j) - heat(i, j))
                heat(i, j) = work(i, j)
            end do
        end do
        !$acc end data
    end subroutine
end module

program plate
    use fields
    implicit none
    type(mesh) :: grid
    integer :: weight(n), older(n, n), change, step, i
    heat = 1
    weight = 2
    allocate (grid%load(n), source=1)
    !$acc data copyout(older) copy(heat, weight, grid%load)
    do step = 1, 6 ! choose: data
        !$acc kernels
        older = heat
        heat(1, :) = step
        !$acc end kernels
        call relax(weight, change)
        !$acc kernels
        do i = 1, n ! choose: kernels
            grid%load(i) = grid%load(i) + heat(i, i) - older(i, 3)
        end do
        grid%steps = grid%steps + 1
        do i = 1, n ! choose: kernels; joined
            weight(i) = weight(i) + mod(grid%load(i), 3) + grid%steps
        end do
        !$acc end kernels
        !$acc update self(heat(3, step)) if(mod(step, 2) == 0)
        if (mod(step, 2) == 0) write (*, '(2i8)') change, heat(3, step)
        if (step == 3) then
            !$acc update self(heat)
            write (*, '(20i4)') (heat(i, 4), i = 1, n)
            cycle
        end if
        if (step == 5) exit
    end do
    !$acc end data
    call relax(weight, change)
    print '(5i10)', change, sum(heat), sum(older), sum(weight), sum(grid%load)
end program
