! As queues.c, line for line.
program queues
  implicit none
  integer, parameter :: n = 1000
  real(8) :: a(n) = 0, b(n), total = 0
  integer :: i
  !$acc enter data copyin(a) create(b) async(1)
  !$acc parallel loop present(a) async(1)
  do i = 1, n; a(i) = i - 1
  end do
  !$acc parallel loop present(a, b) wait(1) async(70)
  do i = 1, n; b(i) = 2 * a(i)
  end do
  !$acc update self(b) async(70)
  !$acc wait(70)
  !$acc parallel loop present(b) reduction(+:total)
  do i = 1, n
    total = total + b(i)
  end do
  if (total /= n * (n - 1)) stop 1
end program
