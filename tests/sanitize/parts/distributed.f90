program distributed
  implicit none
  integer :: dealt(0:2, 16), i
  !$xmp nodes p(*)
  !$xmp template turns(16)
  !$xmp distribute turns(cyclic(2)) onto p
  !$xmp align dealt(*, i) with turns(i)
  !$xmp loop on turns(i)
  !$acc parallel loop create(dealt)
  do i = 11, 11
    dealt(2, i) = dealt(2, i) + 1
  end do
end program
