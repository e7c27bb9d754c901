! What has no meaning is an error where a region uses it. Declarations that go round in circles must not hang.
module circular
  implicit none
  integer, parameter :: hen = egg, egg = hen
  real(kind(own)) :: own
  type, extends(second) :: first
  end type
  type, extends(first) :: second
  end type
  type(first) :: looped
  interface pick
    module procedure pick_integer
  end interface
contains
  integer function pick_integer(n)
    !$acc routine seq
    integer, intent(in) :: n
    pick_integer = n
  end function
end module

subroutine meaning_errors(x, a, m)
  use circular
  use absent_module, only: lost
  implicit none
  real :: x, a(3), m(3, 3)
  !$acc serial
  x = hen                   ! expect-error: cannot use 'hen'
  x = own                   ! expect-error: the declaration of 'own' depends on itself
  x = looped%part           ! expect-error: type 'first' is not known
  x = lost                  ! expect-error: 'absent_module.mod' was not found
  x = undeclared            ! expect-error: 'undeclared' is not declared
  x = m(1)                  ! expect-error: 'm' has rank 2, not 1
  x = x%part                ! expect-error: real(4) has no component 'part'
  x = x + .true.            ! expect-error: operator + is not defined for real(4) and logical(4)
  a = a + m                 ! expect-error: operator + is not defined for arrays of ranks 1 and 2
  x = pick(x)               ! expect-error: no procedure of the generic 'pick' takes these arguments
  x = pick_integer(k=1)     ! expect-error: there is no argument 'k'
  x = pick_integer(x)       ! expect-error: argument 'n' must be integer(4), not real(4)
  x = sqrt(1)               ! expect-error: argument 'x' cannot be integer(4)
  x = sum(a, 2)             ! expect-error: argument 'dim' is not a dimension of the array
  x = real(1, 3)            ! expect-error: '3' is not a kind of the result of 'real'
  !$acc end serial
end subroutine
