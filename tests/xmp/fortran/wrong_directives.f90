! options: -fxmp -fopenmp
module clash
    integer :: p
    !$xmp nodes p(*) ! expect-error: 'p' is already the name of something in this module
end module

function declarations(maybe)
    type :: box
        real :: values(4)
    end type
    type(box) :: held
    real :: declarations(4), shared(4), twin(4), other(4), given(4)
    real, optional :: maybe(:)
    common /block/ shared
    equivalence(twin, other)
    data given/4*0.0/
    !$xmp nodes p(*)
    !$xmp template t(4)
    !$xmp distribute t(block) onto p
    !$xmp align shared(i) with t(i) ! expect-error: it is in a common block
    !$xmp align twin(i) with t(i) ! expect-error: it is equivalenced
    !$xmp align given(i) with t(i) ! expect-error: a data statement gives it a value
    !$xmp align declarations(i) with t(i) ! expect-error: it is the result of a function
    !$xmp align maybe(i) with t(i) ! expect-error: it is optional
    !$xmp align held%values(i) with t(i) ! expect-error: a component cannot be aligned
    declarations = 0
    !$xmp template late(4) ! expect-error: after the first executable statement
    return
    entry second() ! expect-error: can have no entry
contains
    subroutine inner
        !$xmp align other(i) with t(i) ! expect-error: it is declared in another program unit
    end subroutine
end function

pure subroutine quiet
    !$xmp barrier ! expect-error: cannot stand in a pure procedure
end subroutine

subroutine statements(k)
    implicit none
    type :: list
        integer, allocatable :: items(:)
    end type
    type(list) :: mine, yours
    integer :: k, i, total, a(4), b(4)
    !$xmp nodes p(*)
    !$xmp template t(4)
    !$xmp distribute t(block) onto p
    !$xmp align a(i) with t(i)
    !$xmp bcast (missing) ! expect-error: 'missing' is not declared
    !$xmp bcast (mine) ! expect-error: 'mine' has an allocatable component
    !$xmp gmove
    yours = mine ! expect-error: 'yours' has an allocatable component
    if (k == 0) goto 10 ! expect-error: this jumps into a 'task' construct
    !$xmp task on p(1)
10  goto(20, 20), k ! expect-error: only 'go to', 'exit', 'cycle' and 'return' can leave a 'task' construct
    read (*, *, end=20) k ! expect-error: can leave a 'task' construct
    !$xmp end task
20  continue
    !$xmp loop on t(i) reduction(+:total)
    do i = 1, 4
        if (a(i) < 0) return ! expect-error: this leaves a loop with a reduction
    end do
    !$xmp loop on t(i) ! expect-error: but not with its 'do'
    !$omp do
    do i = 1, 4
    end do
    !$xmp array on t
    a = sum(a) ! expect-error: only elemental functions can take it here
    !$xmp array on t
    a = cshift(b, 1) ! expect-error: an array here must be a section, or elemental in sections
    !$xmp gmove
    b = a(b) ! expect-error: a vector subscript cannot stand
    !$xmp tasks
    k = 1 ! expect-error: 'tasks' can hold only 'task' constructs
    !$xmp end tasks
end subroutine
