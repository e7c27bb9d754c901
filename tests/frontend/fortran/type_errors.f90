! gfortran sees a region only after it is translated, so code that it would refuse must not derail the translation.
module wrong_types
  type pair
    integer :: v(2)
  end type
  type, extends(later) :: early
  end type
  type later
    type(early) :: inner
  end type
  type vast
    real :: w(2000000000, 2000000000)
  end type
contains
  subroutine circle(n)
    !$acc routine seq
    integer :: own(own(1))
    own = n                  ! expect-error: the bounds of 'own' depend on themselves
  end subroutine
end module

subroutine type_errors(x, a, m, p, ps, text, looped, big)
  use wrong_types
  real :: x, a(3), m(3, 3), deep(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)
  type(pair) :: p, ps(2), made
  type(later) :: looped
  type(vast) :: big
  character(4) :: text
  enum, bind(c)
    enumerator :: twice
  end enum
  dimension twice(2)
  interface
    real function no_function()
    end function
  end interface
  !$acc serial
  x = p                      ! expect-error: a value of type(pair) cannot be assigned to real(4)
  text = 1                   ! expect-error: a value of integer(4) cannot be assigned to character
  real(x) = 1                ! expect-error: this is not a variable
  x = deep(1)                ! expect-error: it has more than 15 dimensions
  x = twice(1)               ! expect-error: it is declared twice
  x = looped%inner%inner     ! expect-error: type 'early' is not known
  x = big%w(1, 1)            ! expect-error: an array here is too large
  x = sum(ps%v)              ! expect-error: only one part of a variable can be an array
  x = sum(a, mask=m > 0)     ! expect-error: argument 'mask' has the wrong rank
  x = merge(x, p, .true.)    ! expect-error: argument 'fsource' must be real(4)
  x = circle                 ! expect-error: expected a value
  x = no_function()          ! expect-error: the result of 'no_function' is not what this call expects
  if (p) x = 1               ! expect-error: expected a logical scalar
  where (x > 0) a = 1        ! expect-error: expected a logical array
  select case (p)            ! expect-error: a select case needs a scalar
  end select
  select case (text)
  case (1)                   ! expect-error: a case must be a scalar of its selector's type
  end select
  do i = 1, text             ! expect-error: expected a number
  end do
  do i = 1, 2, 0             ! expect-error: a loop cannot have this step
  end do
  !$acc end serial
  !$acc update self(made(1)%v) ! expect-error: 'made(1)%v' is not a variable
end subroutine

subroutine no_function
end subroutine
