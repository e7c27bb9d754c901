! A pointer that the host or other threads can see is not assigned in a region, and a copy needs a size.
subroutine point(a, rest)
  implicit none
  real, target :: a(4), rest(*)
  real, pointer :: shared(:), own(:)
  integer :: i
  !$acc parallel loop private(own)
  do i = 1, 4
    own => a(i:)
    shared => own ! expect-error: can assign only to a pointer that it declares itself or that a private clause names
  end do
  !$acc serial
  nullify (own) ! expect-error: can assign only to a pointer that it declares itself
  !$acc end serial
  !$acc serial private(rest) ! expect-error: a copy of the assumed-size array 'rest' needs a section
  rest(1) = 0
  !$acc end serial
end subroutine
