! Array statements give the same in a kernels region, and in one thread, as gfortran makes of them on the host.
! It has about a hundred kernels, which take NVRTC and PoCL too long to build.
! targets: host pezy mncore
! refused-by-mncore: cannot scatter stores
module array_cases
  implicit none
  integer, parameter :: n = 9, table(0:2) = [5, 6, 8]
  type cell
    real(8) :: mass, place(2)
  end type
contains
  subroutine run(place, results)
    character(*), intent(in) :: place
    real(8), allocatable, intent(out) :: results(:)
    real(8), allocatable :: v(:), w(:), m(:, :)
    type(cell) :: cells(n)
    integer :: order(n), found(12), pick, k, l
    allocate (v(n), w(0:n - 1), m(n, n))
    order = [4, 9, 1, 7, 2, 8, 3, 6, 5]
    v = sin(real(order, 8))
    w = 0
    m = reshape([(cos(real(k, 8)), k = 1, n * n)], [n, n])
    cells = cell(1, [2, 3])
    pick = 4
    select case (place)
    case ('kernels')
      !$acc kernels
      include 'parts/array_statements.inc'
      !$acc end kernels
    case ('serial')
      !$acc serial
      include 'parts/array_statements.inc'
      !$acc end serial
    case default
      include 'parts/array_statements.inc'
    end select
    results = [v, w, reshape(m, [n * n]), real(found, 8), cells%mass, cells%place(1), cells%place(2)]
  end subroutine
end module

program array_twins
  use array_cases
  implicit none
  real(8), allocatable :: want(:)
  call run('host', want)
  call compare('serial')
  call compare('kernels')
contains
  subroutine compare(place)
    character(*), intent(in) :: place
    real(8), allocatable :: got(:)
    logical :: agrees(size(want))
    call run(place, got)
    agrees = abs(got - want) <= 1e-9_8 * max(1.0_8, abs(want))
    if (all(agrees)) return
    print *, place, ' differs first in result', findloc(agrees, .false.)
    error stop 1
  end subroutine
end program
