! Loops over every format, tasks, reductions and broadcasts, and the jumps that leave them. With 5 elements on 4 nodes
! the last node owns nothing of a block.
! ranks: 1 2 3 4
! options: -std=f2018 -fcheck=bounds
include '../../run/fortran/parts/checks.inc'

program loops
    use checks
    use xmp_lib
    implicit none
    integer, parameter :: n = 13
    !$XMP Template t(n), few(0:4), turns(n), runs(-2:n), plane(n, 5)
    !$xmp nodes p(*)
    !$xmp distribute (block) onto p :: t, few
    !$xmp distribute turns(cyclic) onto p
    !$xmp distribute runs(cyclic(2)) &
    !$xmp& onto p
    !$xmp distribute plane(*, cyclic(2)) onto p
    integer :: a(n), small(0:4), dealt(n), paired(n), grid(n, 5)
    !$xmp align a(i) with t(i)
    !$xmp align small(i) with few(i)
    !$xmp align dealt(i) with turns(i)
    !$xmp align paired(i) with runs(i - 2)
    !$xmp align grid(i, j) with plane(i, j)
    integer :: nodes, me

    nodes = xmp_num_nodes()
    me = xmp_node_num()
    call check_owners
    call check_steps
    call check_nests
    call check_reductions
    call check_tasks
    call check_node_numbers
    call check_jumps
contains
    function executing_count() result(members)
        integer :: members
        members = 1
        !$xmp reduction (+:members)
    end function

    subroutine check_owners
        integer :: i, all(n), five(5)
        character(40) :: text
        !$xmp loop on t(i)
        do i = 1, n; a(i) = me; end do
        !$xmp gmove
        all = a
        call check(all_equal(all, [((i - 1) / ((n + nodes - 1) / nodes) + 1, i=1, n)]), 'block')
        !$xmp loop (i) on few(i)
        do i = 0, 4
            small(i) = me * executing_count()
        end do
        !$xmp gmove
        five = small
        call check(all_equal(five, [(i / ((4 + nodes) / nodes) + 1, i=0, 4)]), 'a loop executes on one node')
        !$xmp loop on turns(i)
        do i = 1, n
            write (text, '(i4)') me + 10 * i
            read (text, *) dealt(i)
        end do
        !$xmp gmove
        all = dealt
        call check(all_equal(all, [(mod(i - 1, nodes) + 1 + 10 * i, i=1, n)]), 'cyclic')
        !$xmp loop on runs(i - 2)
        do concurrent(i=1:n)
            paired(i) = me
        end do
        !$xmp gmove
        all = paired
        call check(all_equal(all, [(mod((i - mod(i, 2)) / 2, nodes) + 1, i=1, n)]), 'block-cyclic')
    end subroutine

    logical function all_equal(got, wanted)
        integer, intent(in) :: got(:), wanted(:)
        all_equal = all(got == wanted)
    end function

    subroutine check_steps
        integer(8) :: i
        integer :: total, step, k
        do step = -5, 5
            if (step == 0) cycle
            total = 0
            !$xmp loop on turns(i) reduction(+:total)
            do i = merge(2, n, step > 0), merge(n, 2, step > 0), step
                total = total + dealt(i) / 10
            end do
            call check(total == sum([(k, k=merge(2, n, step > 0), merge(n, 2, step > 0), step)]), 'steps')
        end do
    end subroutine

    subroutine check_nests
        integer :: i, j, total, size, max
        !$xmp loop on plane(i, j)
        do j = 1, 5
            do i = 1, n
                grid(i, j) = i * j
            end do
        end do
        total = 1000
        size = n
        max = 5
        !$xmp loop (i, j) on plane(i, j) reduction(+:total)
        rows: do i = 1, size
            do j = i, max
                if (grid(i, j) == 4) cycle
                total = total + grid(i, j)
            end do
        end do rows
        call check(total == 1132, 'a triangle')
    end subroutine

    subroutine check_reductions
        type :: totals
            real(8) :: weights(3)
        end type
        type(totals) :: sums
        integer :: i, top, at, table(3, 4)
        logical :: found
        complex :: phase
        character(5) :: word
        top = -1
        at = 0
        found = .false.
        !$xmp loop on turns(i) reduction(lastmax:top/at/) reduction(.or.:found)
        do i = 1, n
            found = found .or. i == 11
            if (mod(i, 5) < top) cycle
            top = mod(i, 5)
            at = i
        end do
        call check(top == 4 .and. at == 9 .and. found, 'a maximum with its place')
        sums%weights = me
        phase = (0, 1)
        table = me
        !$xmp reduction (+:sums%weights, table(2:3, 2)) async(7)
        !$xmp wait_async (7)
        call check(all(nint(sums%weights) == nodes * (nodes + 1) / 2), 'a component')
        call check(sum(table) == 10 * me + nodes * (nodes + 1), 'a section')
        !$xmp reduction (*:phase)
        call check(abs(phase - (0, 1)**nodes) < 1e-6, 'a complex product')
        write (word, '(a,i1)') 'node', me
        table = me
        !$xmp bcast (word, table(1, :)) from p(nodes)
        call check(word == 'node'//achar(48 + nodes) .and. sum(table) == 4 * nodes + 8 * me, 'bcast')
    end subroutine

    subroutine check_tasks
        integer :: ran
        ran = 0
        !$xmp tasks
        !$xmp task on p(1:nodes:2)
        ran = xmp_num_nodes()
        !$xmp barrier
        !$xmp end task
        !$xmp task on t(n)
        ran = ran + 100
        !$xmp endtask
        !$xmp end tasks
        !$xmp reduction (+:ran)
        call check(ran == ((nodes + 1) / 2)**2 + 100, 'tasks')
    end subroutine

    integer function nodes_of_callee()
        nodes_of_callee = xmp_num_nodes()
    end function

    subroutine check_node_numbers
        integer :: i, iterations
        !$xmp loop on turns(i)
        do i = xmp_num_nodes(), n
            call check(XMP_Node_Num( ) == me .and. max(xmp_num_nodes(), 0) == nodes, 'xmp_node_num() in a loop')
            call check(nodes_of_callee() == 1, 'a procedure counts the owners of the iteration')
        end do
        iterations = 0
        !$xmp loop on p(i) reduction(+:iterations)
        do i = 1, xmp_num_nodes()
            iterations = iterations + xmp_num_nodes()
        end do
        call check(iterations == nodes, 'the bounds of a loop on nodes')
    end subroutine

    subroutine return_from_task
        !$xmp task on p(1)
        if (xmp_num_nodes() == 1) return
        error stop 'the task has one node'
        !$xmp end task
    end subroutine

    subroutine check_jumps
        integer :: round, i
        call return_from_task
        call check(xmp_num_nodes() == nodes, 'return')
        rounds: do round = 1, 2
            !$xmp task on p(nodes)
            if (round == 1) cycle rounds
            goto 10
            !$xmp end task
10          call check(xmp_num_nodes() == nodes, 'cycle and goto')
        end do rounds
        outer: do
            !$xmp loop on t(i)
            do i = 1, n
                exit outer
            end do
            exit
        end do outer
        call check(executing_count() == nodes, 'exit')
    end subroutine
end program
