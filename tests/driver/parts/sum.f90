! Prints 4950. It is Fortran 95, so that every dialect can take it.
program add_up
  implicit none
  integer :: i, total, numbers(100)
  do i = 1, 100
    numbers(i) = i - 1
  end do
  total = 0
  !$acc parallel loop copyin(numbers) reduction(+:total)
  do i = 1, 100
    total = total + numbers(i)
  end do
  print '(i0)', total
end program add_up
