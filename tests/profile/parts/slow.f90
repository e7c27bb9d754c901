! advice.sh knows the lines.
program slow
  implicit none
  real(8) :: a(4096) = 1
  integer :: i, pass
  !$acc data copy(a)
  do pass = 1, 8
    !$acc kernels
    do i = 2, size(a)
      a(i) = a(i - 1) / 2 + a(i)
    end do
    !$acc end kernels
    !$acc update self(a)
  end do
  !$acc end data
end program
