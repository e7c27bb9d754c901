! The restrictions hold in Fortran too, and messages use the user's names.
subroutine nests(n, a)
  implicit none
  integer :: n, i, j
  real :: a(n, n)
  !$acc parallel loop collapse(2) ! expect-error: collapse(2) needs 2 nested loops
  do i = 1, n
    a(i, 1) = 0
  end do
  !$acc parallel loop vector
  do i = 1, n
    !$acc loop gang ! expect-error: a 'gang' loop cannot be inside a 'vector' loop
    do j = 1, n
      a(j, i) = 0
    end do
  end do
  !$acc parallel
  !$acc update self(a) ! expect-error: 'update' cannot appear inside a compute construct
  !$acc end parallel
end subroutine

subroutine clauses(n, a, scale)
  implicit none
  integer :: n, i
  real :: a(n), scale, total
  real, parameter :: weights(2) = (/ 1.0, 2.0 /)
  !$acc parallel loop default(none) copy(a) firstprivate(n)
  do i = 1, n
    a(i) = scale * weights(mod(i, 2) + 1) ! expect-error: 'scale' needs a data clause under default(none)
  end do
  !$acc parallel reduction(iand:total) ! expect-error: cannot reduce 'total'
  total = 1
  !$acc end parallel
  !$acc enter data attach(n) ! expect-error: 'n' in 'attach' must be a pointer
  !$acc serial copy(a)
  !$acc atomic update
  a(1) = a(2) ! expect-error: 'atomic update' needs
  !$acc end serial
end subroutine

subroutine narrow(n, a)
  !$acc routine seq
  implicit none
  integer :: n, i
  real :: a(n)
  !$acc loop vector ! expect-error: a 'vector' loop cannot be in a 'seq' routine
  do i = 1, n
    a(i) = 0
  end do
end subroutine
