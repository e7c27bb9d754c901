! Which entity a name means: renames, access, hosts, constructs, implicit typing and statement functions.
! targets: host
module base
  implicit none
  private
  integer, parameter, public :: shared = 1, renamed = 2
  integer, parameter :: hidden = 3
  integer, parameter, public :: from_hidden = hidden * 100
end module

module middle
  use base, other => renamed
  implicit none
  integer, parameter :: renamed = 20, hidden = 30
end module

subroutine implicit_types(got)
  implicit double precision (d), integer (w)
  integer got(4)
  dimension table(0:2)
  parameter (whole = 7, n = 2)
  integer steps(3), unset
  real old(2, 2) /1, 2.5, 2*4/
  data steps, unset /2*4, 9, 0/
  twice(x) = 2 * x
  idiff(i, j) = i - j + nint(twice(0.5))

  table = 1.5
  !$acc serial
  d = 1d0 + 1d-12
  k = int(table(n) * 3)
  got(1) = k + whole
  got(2) = merge(1, 0, d > 1)
  got(3) = idiff(5, 3) + unset
  got(4) = sum(steps) + nint(old(n, 1) * old(1, n))
  !$acc end serial
end subroutine

program names
  use middle
  use base, only: alias => shared
  implicit none
  integer :: got(6), pair(2), i
  integer, parameter :: outer = 5, shadowed = 6

  !$acc serial
  got = [shared, alias, other, renamed, hidden, from_hidden]
  !$acc end serial
  if (any(got /= [1, 1, 2, 20, 30, 300])) error stop 'use association'

  call inner
  if (any(got(1:2) /= [5, 60])) error stop 'host association'

  pair = [3, 4]
  i = 77
  !$acc serial copy(i)
  block
    integer, parameter :: outer = 50
    associate (first => pair(1), pair => pair(2) * 2)
      got(1:3) = [outer, first, pair]
    end associate
  end block
  do concurrent (i = 4:5)
    block
      integer :: square
      square = i * i
      got(i) = square
    end block
  end do
  got(6) = outer + i
  !$acc end serial
  if (any(got /= [50, 3, 8, 16, 25, 82])) error stop 'constructs'

  call implicit_types(got)
  if (any(got(1:4) /= [11, 1, 3, 27])) error stop 'implicit typing'
contains
  subroutine inner
    integer, parameter :: shadowed = 60
    !$acc serial
    got(1) = outer
    got(2) = shadowed
    !$acc end serial
  end subroutine
end program
