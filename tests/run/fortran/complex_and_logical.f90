! Complex arithmetic and logical values of several kinds.
include 'parts/checks.inc'

program complex_and_logical
    use checks
    implicit none
    integer, parameter :: n = 20
    complex(dp) :: got(3, n), want(3, n)
    logical :: flags(n)
    logical(1) :: small(n)
    integer :: i

    call evaluate(got, .true.)
    call evaluate(want, .false.)
    call check(all(near(want, got)), 'complex')

    flags = [(mod(i, 3) == 0, i=1, n)]
    !$acc parallel loop copyout(small)
    do i = 1, n
        small(i) = logical(.not. flags(i) .and. i > 4 .or. i == 3, 1)
        flags(i) = flags(i) .neqv. i <= 10
    end do
    call check(all(logical(small) .eqv. [(mod(i, 3) /= 0 .and. i > 4 .or. i == 3, i=1, n)]), 'precedence')
    call check(all(flags .eqv. [(mod(i, 3) == 0 .neqv. i <= 10, i=1, n)]), 'neqv')
contains
    subroutine evaluate(r, on_device)
        complex(dp), intent(out) :: r(3, n)
        logical, intent(in) :: on_device
        complex(dp), parameter :: unit = (0, 1)
        complex(dp) :: z
        complex :: narrow
        integer :: i
        !$acc parallel loop copyout(r) if(on_device)
        do i = 1, n
            z = cmplx(i / 8.0_dp - 1, 0.5_dp, dp)
            narrow = cmplx(i, -2)
            r(1, i) = z * narrow / (z + unit) - 2 * conjg(z) + z**3 + z**(-1)
            r(2, i) = exp(z) + log(z) + sqrt(z) + sin(z) + z**1.5_dp
            r(3, i) = abs(z) + real(z) * aimag(narrow)
            r(3, i)%im = z%re
        end do
    end subroutine
end program
