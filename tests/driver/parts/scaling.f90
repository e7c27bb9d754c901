module scaling
  implicit none
  integer :: factor = 1
  !$acc declare copyin(factor)
contains
  integer function scaled(number)
    !$acc routine seq
    integer, value :: number
    scaled = factor * number
  end function scaled
end module scaling
