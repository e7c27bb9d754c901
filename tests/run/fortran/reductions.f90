! Every reduction operator of Fortran, on scalars, arrays and inner loops.
include 'parts/checks.inc'

program reductions
    use checks
    implicit none
    integer, parameter :: n = 151
    integer :: values(n), i
    values = [(mod(i * 37, 101) - 50, i=1, n)]
    call numbers()
    call logicals()
    call arrays()
    call inner_loop()
contains
    subroutine numbers()
        integer :: common, either, parity, most
        real(dp) :: total, least
        real :: factors
        complex(dp) :: wave
        common = -1
        either = 0
        parity = 5
        most = -huge(most)
        total = 0.5_dp
        least = 1000
        factors = 3
        wave = (0, 1)
        !$acc parallel loop reduction(iand:common) reduction(ior:either) reduction(ieor:parity) reduction(max:most) &
        !$acc& reduction(+:total, wave) reduction(min:least) reduction(*:factors)
        do i = 1, n
            common = iand(common, not(2**mod(i, 5)))
            either = ior(either, 2**mod(i, 7))
            parity = ieor(parity, values(i))
            most = max(most, values(i) - 100)
            total = total + values(i)
            least = min(least, values(i) + 100.0_dp)
            if (mod(i, 50) == 0) factors = factors * 2
            wave = wave + cmplx(1, 2, dp)
        end do
        call check(common == not(31) .and. either == 127 .and. parity == ieor(5, iparity(values)), 'bit operators')
        call check(most == maxval(values) - 100 .and. near(minval(values) + 100.0_dp, least), 'max and min')
        call check(near(0.5_dp + sum(values), total) .and. near(24.0, factors), 'sum and product')
        call check(near(cmplx(n, 2 * n + 1, dp), wave), 'a complex sum')
    end subroutine

    subroutine logicals()
        logical :: every, some, same, odd
        every = .true.
        some = .false.
        same = .true.
        odd = .false.
        !$acc parallel loop reduction(.and.:every) reduction(.or.:some) reduction(.eqv.:same) reduction(.neqv.:odd)
        do i = 1, n
            every = every .and. i > 0
            some = some .or. i == n
            same = same .eqv. i > 3
            odd = odd .neqv. i > 2
        end do
        call check(every .and. some .and. .not. same .and. odd, 'logical operators')
    end subroutine

    subroutine arrays()
        integer :: counts(0:4)
        counts = 1
        !$acc parallel loop reduction(+:counts)
        do i = 1, n - 1
            counts(mod(i, 5)) = counts(mod(i, 5)) + 1
        end do
        call check(all(counts == 31), 'a whole array')
    end subroutine

    subroutine inner_loop()
        integer :: sums(9), partial, j
        !$acc parallel loop copyout(sums)
        do j = 1, 9
            partial = j
            !$acc loop reduction(+:partial)
            do i = 1, 15 * j
                partial = partial + values(i)
            end do
            sums(j) = partial
        end do
        call check(all(sums == [(j + sum(values(:15 * j)), j=1, 9)]), 'an inner loop')
    end subroutine
end program
