! The directives and clauses that the other Fortran tests leave out, with conditional lines and the include file.
! options: -fopenmp
include 'parts/checks.inc'

module tables
    implicit none
    integer :: scratch(8), linked(8)
    !$acc declare device_resident(scratch) link(linked)
contains
    integer function on_host()
        !$acc routine seq bind(on_device)
        on_host = 1
    end function

    integer function on_device()
        !$acc routine seq
        on_device = 2
    end function

    subroutine fill_columns(a)
        !$acc routine gang
        integer, intent(out) :: a(:, :)
        integer :: j
        !$acc loop gang
        do j = 1, size(a, 2)
            call fill_column(a(:, j), j)
        end do
    end subroutine

    subroutine fill_column(column, j)
        !$acc routine worker
        integer, intent(out) :: column(:)
        integer, intent(in) :: j
        integer :: i
        !$acc loop worker vector
        do i = 1, size(column)
            column(i) = scratch(i) * j + linked(i)
        end do
    end subroutine
end module

program rarer_directives
    use checks
    use tables
    implicit none
    include 'openacc_lib.h'
    integer :: a(8, 20), sums(20), absent(4), version, i, j
    logical :: is_host

    !$acc init
    !$acc set default_async(3)
    call check(acc_get_default_async() == 3, 'set')
    is_host = acc_get_device_type() == acc_device_host
    linked = 100
    absent = 5

    !$acc data copyin(linked) copyout(a)
    !$acc parallel loop
    do i = 1, 8
        scratch(i) = i
    end do
    !$acc parallel num_gangs(3)
    call fill_columns(a)
    !$acc end parallel
    !$acc parallel loop no_create(a, absent) copyout(sums, version) async
    do j = 1, 20
        !$acc cache(a(:, j))
        block
            integer :: total
            total = sum(a(:, j))
            !$ total = -total
            sums(j) = total
        end block
        if (j == 1) version = on_host()
    end do
    !$acc wait(3)
    !$acc update self(absent) if_present
    call check(acc_is_present(absent) .eqv. is_host, 'no_create')
    !$acc end data
    call check(all(a == reshape([((i * j + 100, i=1, 8), j=1, 20)], shape(a))), 'gang and worker routines')
    call check(all(sums == -sum(a, 1)), 'a block with a conditional line')
    call check(version == merge(1, 2, is_host), 'bind')

    !$acc enter data copyin(absent)
    !$acc shutdown
    call check(acc_is_present(absent) .eqv. is_host, 'shutdown')
end program
