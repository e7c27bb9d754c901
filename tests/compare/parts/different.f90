! Regions that tell the device from the host, and so differ in a known element. fortran.sh knows the lines.
program different
  use openacc
  implicit none
  type block
    real(8), allocatable :: u(:, :)
    integer :: marks(0:3) = 0
  end type
  real :: fixed(0:7, -2:2) = 0
  real(8), allocatable :: heap(:, :)
  type(block) :: blocks(2)
  real(8) :: total = 0
  integer :: i, j
  allocate (heap(-1:9, 3:8), blocks(1)%u(2:6, 0:3), blocks(2)%u(2:6, 0:3), source=0d0)
  !$acc parallel loop
  do i = 0, 7
    fixed(i, -1) = merge(1, 2, i /= 5 .or. acc_on_device(acc_device_host))
  end do
  !$acc parallel loop async(2)
  do i = -1, 9
    heap(i, 7) = merge(1, 2, i /= 0 .or. acc_on_device(acc_device_host))
  end do
  !$acc wait
  call strided(heap(::2, :))
  !$acc parallel loop copy(blocks, blocks(1)%u, blocks(2)%u)
  do j = 1, 2
    blocks(j)%u(4, 3) = merge(1, 2, j == 1 .or. acc_on_device(acc_device_host))
  end do
  !$acc serial copy(blocks)
  blocks(2)%marks(0) = merge(1, 2, acc_on_device(acc_device_host))
  !$acc end serial
  !$acc parallel loop reduction(+:total)
  do i = -1, 9
    total = total + heap(i, 7) / 3
  end do
  print *, total, fixed(5, -1), blocks(2)%u(4, 3)
contains
  subroutine strided(part)
    real(8) :: part(0:, :)
    !$acc parallel loop
    do i = 0, 5
      part(i, 2) = merge(1, 2, i /= 3 .or. acc_on_device(acc_device_host))
    end do
  end subroutine
end program
