! Runs in Fortran, and what the host finds afterwards.
module state
  implicit none
  type grid
    real(8) :: time = 0, step = 0.5d0
    integer, allocatable :: cells(:)
  end type
  integer :: sweeps = 0
contains
  ! Each element comes from another gang's.
  subroutine settle(a, b, rounds, round, root, term)
    integer, intent(inout) :: a(:), b(0:)
    integer, intent(in) :: rounds
    integer, intent(out) :: round
    real(8), intent(inout) :: root
    integer, intent(in), optional :: term
    integer :: i, n, total
    n = size(a)
    outer: do round = rounds, 1, -2 ! launches: 2
      !$acc parallel loop present(a, b)
      do i = 1, n
        b(i - 1) = a(n + 1 - i) + term
      end do
      !$acc kernels present(a(1:n), b) async(1)
      a = b
      !$acc end kernels
      !$acc wait
      sweeps = sweeps + 1
      if (round == 7) cycle
      total = 0
      !$acc parallel loop reduction(+:total) present(a)
      do i = 1, n
        total = total + a(i)
      end do
      if (total > 900) then
        exit outer
      else if (total > 0) then
        root = max(root, sqrt(dble(total + 40)))**2
      end if
    end do outer
  end subroutine

  subroutine advance(g, is_on)
    type(grid), intent(inout) :: g
    logical, intent(in) :: is_on
    real(8) :: time
    time = g%time
    do while (time < 1) ! launches: 1
      !$acc kernels present(g%cells) if(is_on)
      g%cells = g%cells + int(4 * time)
      !$acc end kernels
      time = time + g%step
    end do
    g%time = time
  end subroutine
end module

program joined
  use state
  implicit none
  integer :: a(40), b(40), i, k, round, seen
  real(8) :: root
  type(grid) :: g

  a = [(i, i = 1, 40)]
  root = -1
  !$acc data copy(a) create(b)
  call settle(a, b, 0, round, root, 1)
  if (round /= 0 .or. root /= -1) stop 1
  call settle(a, b, 9, round, root, 1)
  !$acc end data
  if (round /= 5 .or. root /= 900 .or. sweeps /= 3 .or. a(1) /= 43) stop 2

  allocate(g%cells(5), source=1)
  !$acc data copy(g%cells)
  call advance(g, .true.)
  g%time = 0.25d0
  call advance(g, .false.)
  if (any(g%cells /= 5)) stop 3
  !$acc end data
  if (any(g%cells /= 3) .or. g%time /= 1.25d0) stop 4

  ! The data is absent, and then a section changes.
  seen = 0
  do 10 k = 1, 2
    !$acc serial copy(b) ! launches: 2
    b(1) = k
    !$acc end serial
    seen = seen + k
10 continue
  !$acc data copy(b)
  do k = 2, 3
    !$acc serial present(b(k:k)) ! launches: 2
    b(k) = k
    !$acc end serial
  end do
  !$acc end data
  if (seen /= 3 .or. any(b(1:3) /= [2, 2, 3])) stop 5
end program
