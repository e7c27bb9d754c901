module scaling
  implicit none
  real :: factor = 2
  !$acc declare copyin(factor)
contains
  real function scaled(x)
    !$acc routine seq
    real, intent(in) :: x
    scaled = factor * x
  end function
end module

program small
  use scaling
  implicit none
  type grid
    real, allocatable :: u(:)
  end type
  type(grid) :: g
  integer :: i
  allocate(g%u(0:7))
  !$acc kernels
  g%u = 1
  !$acc end kernels
  !$acc parallel loop
  do i = 0, 7
    g%u(i) = scaled(g%u(i)) + i
  end do
  if (sum(g%u) /= 44) error stop
end program
