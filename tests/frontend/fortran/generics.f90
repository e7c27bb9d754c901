! Which procedure a call means: by type, kind, rank and keyword, across modules, and in place of an operator.
! targets: host
module scalars
  implicit none
  type pair
    integer :: a, b = 100
  end type
  interface tag
    module procedure tag_integer, tag_single, tag_each
  end interface
  interface operator(+)
    module procedure add
  end interface
  interface operator(.eq.)
    module procedure same
  end interface
  interface assignment(=)
    module procedure fill
  end interface
  interface pair
    module procedure pair_of_real
  end interface
  interface abs
    module procedure abs_of_pair
  end interface
contains
  integer function tag_integer(x, extra)
    !$acc routine seq
    integer, intent(in) :: x
    integer, intent(in), optional :: extra
    tag_integer = 10 + x
    if (present(extra)) tag_integer = tag_integer + extra
  end function
  integer function tag_single(x)
    !$acc routine seq
    real, intent(in) :: x
    tag_single = 20 + int(x)
  end function
  elemental integer function tag_each(x)
    !$acc routine seq
    real(8), intent(in) :: x
    tag_each = 30 + int(x)
  end function
  type(pair) function add(x, y)
    !$acc routine seq
    type(pair), intent(in) :: x, y
    add = pair(x%a + y%a, b=x%b + y%b)
  end function
  logical function same(x, y)
    !$acc routine seq
    type(pair), intent(in) :: x, y
    same = x%a == y%a
  end function
  subroutine fill(x, n)
    !$acc routine seq
    type(pair), intent(out) :: x
    integer, intent(in) :: n
    x = pair(n, n)
  end subroutine
  type(pair) function pair_of_real(x)
    !$acc routine seq
    real, intent(in) :: x
    pair_of_real = pair(-int(x))
  end function
  integer function abs_of_pair(x)
    !$acc routine seq
    type(pair), intent(in) :: x
    abs_of_pair = abs(x%a) + abs(x%b)
  end function
end module

module vectors
  implicit none
  interface tag
    module procedure tag_vector
  end interface
contains
  integer function tag_vector(x)
    !$acc routine seq
    real(8), intent(in) :: x(2)
    tag_vector = 40 + int(x(2))
  end function
end module

program generics
  use scalars
  use vectors
  implicit none
  integer :: got(9), each(2, 2)
  real(8) :: v(2), square(2, 2)
  type(pair) :: p, q

  v = [1, 2]
  square = 3
  !$acc serial copy(p, q)
  got(1) = tag(1)
  got(2) = tag(extra=5, x=1)
  got(3) = tag(1.0)
  got(4) = tag(v(1))
  got(5) = tag(v)
  each = tag(square)
  p = 4
  q = p + pair(2.0)
  got(6) = q%a
  got(7) = q%b
  got(8) = merge(1, 0, q == pair(2, 0))
  got(9) = abs(pair(-1, -2)) + abs(-10)
  !$acc end serial
  if (any(got /= [11, 16, 21, 31, 42, 2, 104, 1, 13])) error stop 'wrong procedure'
  if (any(each /= 33)) error stop 'wrong elemental procedure'
end program
