module base
  implicit none
  integer, parameter :: wp = kind(1d0), nx = 64, table(2, 0:1) = reshape([1, 2, 3, -4], [2, 2])
  real(wp), parameter :: cold = -300.1_wp
  complex, parameter :: z = (1.5, -2.)
  logical, parameter :: yes = .true.
  character(*), parameter :: words = "it's (a) \" // achar(10)

  type, abstract :: figure
    integer :: id = 3
    real, allocatable :: u(:, :)
    type(box), pointer :: first => null()
  contains
    procedure :: area => figure_area
    procedure, nopass :: count_up
    generic :: measure => count_up
  end type

  type, extends(figure) :: box
    real :: w(0:2) = 1
    character(4) :: tag = 'none'
    class(figure), allocatable :: inner
    procedure(count_up), pointer, nopass :: hook => null()
  contains
    procedure :: area => box_area
    procedure, pass(right) :: is_wider
    generic :: measure => area
    generic :: operator(.gt.) => is_wider
  end type

  type point
    real :: x, y
  end type
  type, extends(point) :: marked_point
    integer :: mark
  end type
  type(marked_point), parameter :: origin = marked_point(1, 2, 3)

  real, allocatable, target :: field(:)
  real, bind(c, name='c_name') :: shared
  procedure(same) :: alike
  real :: c1, c2(3), e1, e2
  integer, private :: hidden = 2
  common /block/ c1, c2
  equivalence (e1, e2)

  interface operator(+)
    module procedure add
  end interface
  interface operator(.eq.)
    module procedure same
  end interface
  interface operator(.plus.)
    module procedure add
  end interface
  interface assignment(=)
    module procedure set
  end interface
  interface point
    module procedure add
  end interface
  interface
    subroutine elsewhere(x, anything, rankless)
      real :: x(*)
      class(*), pointer :: anything(:)
      type(*) :: rankless(..)
    end subroutine
  end interface

contains

  real function figure_area(this)
    class(figure), intent(in) :: this
    figure_area = this%id
  end function

  real function box_area(this)
    class(box), intent(in) :: this
    box_area = this%w(0)
  end function

  logical function is_wider(left, right)
    real, intent(in) :: left
    class(box), intent(in) :: right
    is_wider = left > right%w(0)
  end function

  integer function count_up(n, x, y, extra, name)
    integer, value :: n
    real, intent(inout) :: x(n, 2:n + 1), y(0:, :)
    real, optional :: extra
    character(*) :: name
    count_up = hidden
  end function

  elemental function add(p, q) result(total)
    type(point), intent(in) :: p, q
    type(point) :: total
    total%x = p%x + q%x
  end function

  pure logical function same(p, q)
    type(point), intent(in) :: p, q
    same = p%x == q%x
  end function

  subroutine set(p, x)
    type(point), intent(out) :: p
    real, intent(in) :: x
    p%x = x
  end subroutine
end module

module top
  use base, only: size_x => nx, marked => marked_point, operator(+)
  use iso_c_binding, only: c_ptr
  type(marked) :: here
  type(c_ptr) :: address
end module

module standard
  use iso_c_binding
  use iso_fortran_env
end module
