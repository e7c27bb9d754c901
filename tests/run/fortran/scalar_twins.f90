! Operators and elemental intrinsics give on the device what gfortran makes of the same procedure on the host.
! options: -ffree-line-length-none
module scalar_cases
  implicit none
  integer, parameter :: slots = 100
contains
  subroutine on_integers(i, j, out)
    !$acc routine seq
    integer, intent(in) :: i, j
    integer(8), intent(out) :: out(slots)
    integer(1) :: small
    integer(8) :: wide
    integer :: bits, moved
    small = int(i, 1)
    wide = i * 3000000000_8
    bits = modulo(j, 33)
    moved = j
    call mvbits(i, 1, 5, moved, 20)
    out = 0
    out(1:8) = [i**0, i**3, (-1)**j, 2**modulo(j, 20), 1**j, 3**(-abs(j)), -i**2, i / j]
    out(9:16) = [mod(i, j), modulo(i, j), sign(i, j), dim(i, j), abs(i), max(i, j, 4), min(i, j, 4), merge(i, j, i < j)]
    out(17:22) = [ishft(i, bits), ishft(i, -bits), shiftl(i, bits), shiftr(i, bits), shifta(i, min(bits, 31)), not(i)]
    out(23:28) = [ishftc(i, 3), ishftc(i, -2, 7), ibits(i, 2, 9), ibset(i, 31), ibclr(i, 0), moved]
    out(29:34) = [popcnt(i), poppar(i), leadz(i), trailz(i), leadz(small), popcnt(small)]
    out(35:39) = [dshiftl(i, j, 5), dshiftr(i, j, 5), maskl(bits), maskr(bits), merge_bits(i, j, 255)]
    out(40:42) = [ishft(small, -1), ishftc(small, 1), ieor(small, 5_1)]
    out(43:46) = [ishft(wide, 64 - bits), shiftr(wide, 2 * bits), iand(wide, 1023_8), wide**1 + 2_8**(bits + 20)]
    out(47:51) = merge(1, 0, [btest(i, 31), bge(i, j), blt(i, j), (i > 0) .eqv. (j > 0), (i > 0) .neqv. (j > 0)])
  end subroutine

  subroutine on_reals(x, y, n, out)
    !$acc routine seq
    real(8), intent(in) :: x, y
    integer, intent(in) :: n
    real(8), intent(out) :: out(slots)
    complex(8) :: z, w(8)
    real :: single
    single = real(x)
    z = cmplx(x, y, 8)
    out = 0
    out(1:7) = [x**2, x**5, x**(-3), x**n, abs(x)**y, x**2.0_8, 2**y]
    out(8:15) = [mod(x, y), modulo(x, y), sign(x, y), dim(x, y), aint(x), anint(x), max(x, y, 1.0_8), dprod(single, single)]
    out(16:20) = [nint(x), floor(x), ceiling(x), int(x), exponent(x)]
    out(21:26) = [fraction(x), scale(x, n), set_exponent(x, n), spacing(x) * 2.0_8**50, rrspacing(x), (nearest(x, y) - x) * 2.0_8**50]
    out(27:33) = [atan2(x, y), hypot(x, y), erf(x), gamma(abs(y)), log10(abs(x)), asinh(x), tanh(y)]
    w = [z**2, z**n, z**y, conjg(z) / z, sqrt(z), exp(z), x - z, cmplx(n, kind=8)]
    w(8)%im = abs(z)
    out(34:41) = real(w)
    out(42:49) = aimag(w)
    out(50) = transfer(single, 1)
  end subroutine

  subroutine on_characters(word, n, out)
    !$acc routine seq
    character(8), intent(in) :: word
    integer, intent(in) :: n
    integer, intent(out) :: out(slots)
    character(12) :: line
    integer :: k
    out = 0
    line = trim(adjustl(word)) // '-' // achar(65 + n)
    line(2:) = line(:11)
    out(1:12) = [(ichar(line(k:k)), k = 1, 12)]
    line = adjustr(word)
    out(13:24) = [(iachar(line(k:k)), k = 1, 12)]
    out(25:30) = [len_trim(word), len(word(n:)), index(word, 'an'), index(word, 'an', .true.), scan(word, 'nx'), verify(word, ' b')]
    out(36) = index(repeat(word(1:2), 3), 'ab', .true.)
    out(31:35) = merge(1, 0, [word == 'banana', word < 'c', word(1:1) == ' ', lge(word, line), word(:n) /= ''])
  end subroutine
end module

program scalar_twins
  use scalar_cases
  implicit none
  integer, parameter :: cases = 4
  integer :: i(cases) = [7, -13, 0, 100], j(cases) = [3, 5, -32, -1], c
  real(8) :: x(cases) = [2.5_8, -7.25_8, 0.3_8, -1.5_8], y(cases) = [1.5_8, 2.0_8, -0.7_8, -4.0_8]
  character(8) :: words(cases) = [character(8) :: 'banana', '  an ant', '', 'x']
  integer(8) :: integers(slots, cases), want_integers(slots)
  real(8) :: reals(slots, cases), want_reals(slots)
  integer :: codes(slots, cases), want_codes(slots)

  !$acc parallel loop copyout(integers, reals, codes)
  do c = 1, cases
    call on_integers(i(c), j(c), integers(:, c))
    call on_reals(x(c), y(c), 3 - 2 * c, reals(:, c))
    call on_characters(words(c), c, codes(:, c))
  end do

  do c = 1, cases
    call on_integers(i(c), j(c), want_integers)
    call on_reals(x(c), y(c), 3 - 2 * c, want_reals)
    call on_characters(words(c), c, want_codes)
    call expect('integers', integers(:, c) == want_integers)
    call expect('reals', abs(reals(:, c) - want_reals) <= 1e-12_8 * max(1.0_8, abs(want_reals)))
    call expect('characters', codes(:, c) == want_codes)
  end do
contains
  subroutine expect(topic, agrees)
    character(*), intent(in) :: topic
    logical, intent(in) :: agrees(:)
    if (all(agrees)) return
    print *, topic, ': case', c, 'differs first in slot', findloc(agrees, .false.)
    error stop 1
  end subroutine
end program
