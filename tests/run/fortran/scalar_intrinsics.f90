! Fortran's arithmetic, and its numeric, bit and inquiry intrinsics, give what they give on the host.
include 'parts/checks.inc'

program scalar_intrinsics
    use checks
    implicit none
    integer, parameter :: n = 20
    integer :: got_whole(12, n), want_whole(12, n), row
    real(dp) :: got_real(9, n), want_real(9, n)
    call evaluate(got_whole, got_real, .true.)
    call evaluate(want_whole, want_real, .false.)
    do row = 1, size(got_whole, 1)
        call check(all(got_whole(row, :) == want_whole(row, :)), 'integer result ' // achar(iachar('a') + row - 1))
    end do
    do row = 1, size(got_real, 1)
        call check(all(near(want_real(row, :), got_real(row, :))), 'real result ' // achar(iachar('a') + row - 1))
    end do
contains
    subroutine evaluate(whole, reals, on_device)
        integer, intent(out) :: whole(12, n)
        real(dp), intent(out) :: reals(9, n)
        logical, intent(in) :: on_device
        real(dp) :: x, y
        integer :: i, m
        !$acc parallel loop copyout(whole, reals) if(on_device)
        do i = 1, n
            m = i - 11
            x = m * 0.75_dp
            y = i / 32.0_dp
            whole(1, i) = mod(m, 4) + 10 * modulo(m, 4) + 100 * modulo(m, -4) + 1000 * (m / 4)
            whole(2, i) = nint(x) + 20 * int(x) + 400 * floor(x) + 8000 * ceiling(x)
            whole(3, i) = sign(3, m) + 10 * dim(m, 2) + 100 * abs(m) + max(m, 1, -m) * min(m, 2, 3)
            whole(4, i) = -m**2 + 2**m + (-1)**m + 2**2**3
            whole(5, i) = ieor(ishft(m, 3), ishft(m, -3))
            whole(6, i) = ieor(ishftc(m, 5), ishftc(i, -1, 4))
            whole(7, i) = ibits(m, 2, 5) + ibset(0, i) + ibclr(i, 1) + merge(1, 0, btest(m, 2))
            whole(8, i) = popcnt(m) + 100 * leadz(i) + 10000 * trailz(i)
            whole(9, i) = shifta(m, 1) + shiftl(i, 2) + shiftr(m, 28) + not(m)
            whole(10, i) = kind(x) + bit_size(m) + digits(x) + huge(1_2) + exponent(y)
            whole(11, i) = int(int(i, 8) * 3000000000_8 / 1000000007_8)
            whole(12, i) = transfer(real(i), 0)
            reals(1, i) = mod(x, 2.0_dp) + 10 * modulo(x, 2.0_dp) + 100 * sign(y, x)
            reals(2, i) = aint(x) + 20 * anint(x) + dim(x, y) + max(x, y, 0.5_dp)
            reals(3, i) = sin(x) + cos(x) + tan(y) + asin(y) + acos(y) + atan(x) + atan2(x, y)
            reals(4, i) = exp(y) + log(y) + log10(y) + sqrt(y) + sinh(y) + cosh(y) + tanh(x)
            reals(5, i) = erf(x) + gamma(y) + hypot(x, y)
            reals(6, i) = y**m * 1e-9_dp + x**3 + y**1.5_dp + y**(-2)
            reals(7, i) = 0.1 + i / 3 + dble(real(y / 3))
            reals(8, i) = dsqrt(y) + dabs(x) + dmax1(x, y) + float(i) + amax1(1.0, real(x))
            reals(9, i) = epsilon(x) * 1e15_dp + tiny(1.0) * 1e38_dp + huge(x) / 1e308_dp + scale(x, 2) + fraction(y)
        end do
    end subroutine
end program
