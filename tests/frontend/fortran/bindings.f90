! Extended types, calls through bindings whose procedure is known, and separate module procedures.
! targets: host
module shapes
  implicit none
  type box
    integer :: width = 2, height = 3
  contains
    procedure, nopass :: corners
    procedure, nopass :: of_integer, of_real
    generic :: doubled => of_integer, of_real
  end type
  type, extends(box) :: crate
    integer :: depth = 4
  contains
    procedure, nopass :: corners => solid_corners
  end type
  interface
    module integer function area(b)
      !$acc routine seq
      type(box), intent(in) :: b
    end function
  end interface
contains
  integer function corners()
    !$acc routine seq
    corners = 4
  end function
  integer function solid_corners()
    !$acc routine seq
    solid_corners = 8
  end function
  integer function of_integer(n)
    !$acc routine seq
    integer, intent(in) :: n
    of_integer = 2 * n
  end function
  integer function of_real(x)
    !$acc routine seq
    real, intent(in) :: x
    of_real = nint(2 * x)
  end function
end module

submodule (shapes) measures
contains
  module procedure area
    !$acc routine seq
    area = b%width * b%height
  end procedure
end submodule

program bindings
  use shapes
  implicit none
  type(box) :: b
  type(crate) :: c
  class(*), allocatable :: anything(:)
  integer :: got(7)

  !$acc serial
  c = crate(width=5, depth=6)
  got(1) = b%corners()
  got(2) = c%corners()
  got(3) = c%box%corners()
  got(4) = c%doubled(4) + c%doubled(1.5)
  got(5) = c%width * c%box%height * c%depth
  got(6) = area(c%box)
  got(7) = area(b)
  !$acc end serial
  if (any(got /= [4, 8, 4, 11, 90, 15, 6])) error stop 'bindings'

  allocate (anything, source=[1, 2, 3])
  select type (numbers => anything)
  type is (integer)
    !$acc serial
    got(1) = sum(numbers)
    !$acc end serial
  end select
  if (got(1) /= 6) error stop 'select type'
end program
