! What the host hands over: operands that may not exist, types with bound procedures, components, device addresses.
! options: -std=f2008
module shapes
  implicit none
  type body
    real :: mass = 1
    integer, allocatable :: cells(:)
  contains
    procedure :: weight
  end type
contains
  real function weight(this)
    class(body), intent(in) :: this
    weight = this%mass
  end function

  subroutine grow(this)
    class(body), intent(inout) :: this
    !$acc serial copy(this)
    this%mass = 2 * this%mass
    !$acc end serial
  end subroutine

  subroutine add(a, b); integer :: a(:), i
    integer, optional :: b(:)
    !$acc parallel loop copy(a) copyin(b(1:size(a)))
    do i = 1, size(a)
      if (present(b)) a(i) = a(i) + b(i)
    end do; a(1) = -a(1)
  end subroutine

  subroutine sum_to(n, total)
    integer :: n, total, i
    integer, allocatable :: work(:)
    !$acc declare create(work)
    allocate(work(n))
    total = 0
    !$acc parallel loop present(work) reduction(+:total)
    do i = 1, n
      work(i) = i
      total = total + work(i)
    end do
    if (n > 0) return ! The device's copy must go on this way out too.
    total = -1
  end subroutine

  subroutine increment(n, on_device)
    integer :: n, on_device(n), i
    !$acc parallel loop deviceptr(on_device)
    do i = 1, n
      on_device(i) = on_device(i) + 1
    end do
  end subroutine
end module

program operands
  use shapes
  implicit none
  type(body) :: one, many(2)
  integer :: a(0:3), i, size
  integer, allocatable :: unallocated(:)
  logical :: wanted = .false.

  a = 1
  call add(a)
  call add(a, (/ 1, 2, 3, 4 /))
  if (any(a /= (/ 0, 3, 4, 5 /))) stop 1

  call sum_to(3, i)
  call sum_to(4, i)
  if (i /= 10) stop 6

  allocate(one%cells(4))
  !$acc enter data copyin(one) create(one%cells)
  !$acc parallel loop default(none) present(one) copy(many)
  do i = 1, 4
    one%cells(i) = i * nint(one%mass)
    if (i == 1) many(2)%mass = 7
  end do
  size = 2
  !$acc host_data use_device(one%cells, unallocated)
  call increment(size, One % cells(3))
  !$acc end host_data
  !$acc exit data copyout(one%cells) delete(one)
  call grow(many(2))
  if (one%cells(4) /= 5 .or. nint(many(2)%weight()) /= 14) stop 2

  !$acc data copy(a(1:3))
  !$acc serial
  a(2) = 10
  !$acc end serial
  !$acc end data
  !$acc data copy(a)
  !$acc host_data use_device(a)
  call increment(2, a(2))
  !$acc end host_data
  !$acc end data
  if (any(a /= (/ 0, 3, 11, 6 /))) stop 3

  !$acc host_data use_device(a) if(wanted)
  a(3) = 7
  !$acc end host_data
  if (a(3) /= 7) stop 5

  !$acc kernels if(wanted) copyin(a) device_type(nvidia) async(1) device_type(*) wait
  a = 8
  !$acc end kernels
  if (any(a /= 8)) stop 4
end program
