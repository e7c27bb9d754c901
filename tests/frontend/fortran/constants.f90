! The routine runs once as gfortran built it and once in a region, so the two compilers must fold to the same bits.
! targets: host
module folding
  use iso_fortran_env, only: int8, int64, real64
  implicit none
  integer, parameter :: dp = selected_real_kind(15, 307), wp = dp
  integer, parameter :: a(-1:3) = [-1, 0, 1, 2, 3], m(2, 3) = reshape([1, 2, 3, 4, 5, 6], [2, 3])
  integer, parameter :: implied(*) = [4, 5]
  real(wp), parameter :: pi = 4 * atan(1.0_wp), third = 1 / 3.0
  complex(dp), parameter :: z = (1, 2)
  character(8), parameter :: word = 'hello'
  character(*), parameter :: names(2) = ['ab', 'cd']
  type point
    real :: x = 1.5
    integer :: v(0:2) = 7
  end type
  type(point), parameter :: p = point(v=[1, 2, 3]), points(2) = [point(), point(x=2)]
  enum, bind(c)
    enumerator :: red, green, big = 10, blue
  end enum
  real(dp) :: w(-2:2, 3)

  integer :: i, j
  integer, parameter :: arithmetic(*) = [1 + 2 * 3, 2**10, mod(-7, 3), modulo(-7, 3), sign(3, -1), dim(3, 5), &
    nint(2.5), floor(-1.5), ceiling(1.2), int(3.9), max1(1.5, 2.5), min0(3, 2, 5), merge(a, -a, a > 1)]
  integer, parameter :: kinds(*) = [dp, real64, huge(1), int(huge(1_int8)), digits(w), precision(z), range(1_int64), &
    storage_size(z), maxexponent(1d0), selected_int_kind(10), selected_real_kind(r=38), selected_real_kind(50), &
    kind(1 + 1.0_dp), kind(1_int64 * 1.0), kind(cmplx(1, 2, dp)), kind(real(z)), kind(abs(z))]
  integer, parameter :: shapes(*) = [size(w), shape(w), lbound(w), ubound(w, 1), lbound(w(:, :)), size(w(::2, 1)), &
    lbound(a), size(implied)]
  integer, parameter :: arrays(*) = [a(0), a(3:-1:-2), a([1, 3]), sum(a), product(a(1:)), maxval(a), count(a > 0), &
    dot_product(a, a), m(2, :), transpose(m), matmul(m, transpose(m)), spread([1, 2], 1, 3), &
    reshape([1, 2, 3], [2, 3], pad=[8, 9], order=[2, 1]), ((i + 10 * j, i = 1, j), j = 1, 3), p%v(2), green, blue]
  integer, parameter :: bits(*) = [iand(12, 10), ior(12, z'3'), not(5), ishft(-1, -28), shifta(-16, 2), ibset(0, 3), &
    ibits(255, 2, 3), popcnt(-1), leadz(1), trailz(8), maskl(3), transfer(1.0, 1)]
  integer, parameter :: text(*) = [len(word // 'x'), len_trim(word), len(trim(word)), index(word, 'l', back=.true.), &
    scan(word, 'ol'), verify(word, 'he'), ichar(word(2:2)), iachar(names(2)(1:1)), merge(1, 0, 'a' == 'a ')]
  integer, parameter :: integers(*) = [arithmetic, kinds, shapes, arrays, bits, text]

  real(dp), parameter :: reals(*) = [real(dp) :: pi, third, 0.1 + 0.2, 0.1 * 3d0, 1.1d0**7, 10.0**(-3), 2.0**0.5, &
    acos(-1.0), dsqrt(2d0), log(10d0), atan(1.0, 2.0), amax0(1, 2), modulo(-7.5d0, 2d0), aint(-1.7), huge(1.0), &
    tiny(w), epsilon(1.0), spacing(1.0), nearest(1d0, -1d0), z%im, aimag(z**3), abs((3.0, 4.0)), real(z / (3, 4)), &
    real(z'3f800000'), points%x, (sin(0.1d0 * i), i = 1, 3)]
contains
  subroutine copy_constants(whole, fractional)
    !$acc routine seq
    integer, intent(out) :: whole(size(integers))
    real(dp), intent(out) :: fractional(size(reals))
    integer :: k
    do k = 1, size(integers)
      whole(k) = integers(k)
    end do
    do k = 1, size(reals)
      fractional(k) = reals(k)
    end do
  end subroutine
end module

program constants
  use folding
  implicit none
  integer :: want_whole(size(integers)), got_whole(size(integers)), picked(5), k
  real(dp) :: want_fractional(size(reals)), got_fractional(size(reals))

  call copy_constants(want_whole, want_fractional)
  !$acc serial copyout(got_whole, got_fractional)
  call copy_constants(got_whole, got_fractional)
  !$acc end serial
  if (any(got_whole /= want_whole)) error stop 'an integer differs'
  if (any(got_fractional /= want_fractional)) error stop 'a real differs'

  ! Subscripts that are known only at run time count from the declared bounds.
  k = 1
  !$acc serial copyout(picked)
  picked = [a(k), p%v(k), points(k + 1)%v(k - 1), m(k + 1, k), ichar(names(k + 1)(k:k))]
  !$acc end serial
  if (any(picked /= [1, 2, 7, 2, ichar('c')])) error stop 'the wrong element'
end program
